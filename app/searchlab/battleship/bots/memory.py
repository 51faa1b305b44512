"""What the Expert keeps between games. It is saved as JSON, so it holds only plain values."""

from dataclasses import dataclass

from searchlab.battleship.rules import Layout, Rules

FADING = 0.9  # What a game still counts for, after each later game.
MAX_FLEETS = 20  # An older one has faded to an eighth.
MAX_CREDIT = 100.0  # Far more than games can earn.


@dataclass(frozen=True)
class Memory:
    """One opponent's past games under one set of rules."""

    fleets: tuple[Layout, ...] = ()  # The latest ones, oldest first.
    credits: tuple[tuple[str, float], ...] = ()  # For each prior: how well it foretold them.
    # The chance of a ship at each cell in a uniform fleet, in reading order. A habit is a
    # difference from this. It is kept here because it can take seconds to count.
    baseline: tuple[float, ...] = ()

    def with_game(
        self, layout: Layout, posterior: dict[str, float], baseline: list[float]
    ) -> "Memory":
        """Each prior earns as much credit as it is likely to have made this fleet."""
        earlier = dict(self.credits)
        credits = (
            (name, round(FADING * earlier.get(name, 0) + chance, 3))
            for name, chance in posterior.items()
        )
        return Memory(
            (*self.fleets, tuple(layout))[-MAX_FLEETS:],
            tuple((name, credit) for name, credit in credits if credit),
            tuple(round(min(chance, 1), 3) for chance in baseline),
        )

    def fits(self, rules: Rules) -> bool:
        """Whether games under these rules could have left this memory."""
        return (
            len(self.fleets) <= MAX_FLEETS
            and all(rules.allows(fleet) for fleet in self.fleets)
            and all(0 <= credit <= MAX_CREDIT for _name, credit in self.credits)
            and len(self.baseline) in (0, len(rules.cells()))
            and all(0 <= chance <= 1 for chance in self.baseline)
        )
