"""Puts into words what the remembered fleets have in common."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from searchlab.battleship.bots.memory import Memory
from searchlab.battleship.candidates import Flags, Floats
from searchlab.battleship.rules import Layout, Rules
from searchlab.core.i18n import N_, _, ngettext

CLEAR = 3.0  # Standard errors from chance. Many areas are tried, so less would often be luck.
REPEATED = 0.5  # The share of a fleet that lies where it lay before, from which that is a habit.

_IN_THE_AREA = N_("{found:.0%} of your fleet lay there. Chance would give {usual:.0%}.")


class Habit(NamedTuple):
    """Where an opponent puts ships."""

    shares: list[list[float]]  # [row][col]: how often a ship is to be expected there.
    sentence: str
    evidence: str


class _Finding(NamedTuple):
    strength: float  # How far it is from chance, in standard errors.
    sentence: str
    evidence: str


def habit_of(rules: Rules, memory: Memory) -> Habit | None:
    """The clearest habit. None before the first game."""
    if not memory.fleets:
        return None
    games = len(memory.fleets)
    shares = np.mean([_covered(rules, fleet) for fleet in memory.fleets], axis=0)
    seen = ngettext("It remembers {n} fleet.", "It remembers {n} fleets.", games).format(n=games)
    findings = [*_liked_areas(rules, memory, shares), *_liked_directions(rules, memory)]
    finding = _repeating(memory) or max(findings, default=None)
    if memory.baseline:  # A few fleets say little, so chance counts as two more.
        shares = (games * shares + 2 * np.reshape(memory.baseline, shares.shape)) / (games + 2)
    if finding is None or finding.strength < CLEAR:
        return Habit(shares.tolist(), _("No clear habit shows yet."), seen)
    return Habit(shares.tolist(), finding.sentence, f"{seen} {finding.evidence}")


def _covered(rules: Rules, fleet: Layout) -> Flags:
    covered = np.zeros((rules.rows, rules.cols), np.bool_)
    for ship in fleet:
        for cell in ship.cells():
            covered[cell] = True
    return covered


def _repeating(memory: Memory) -> _Finding | None:
    """The latest fleet is set against the earlier one that it is most like."""
    *earlier, latest = ({ship.cells() for ship in fleet} for fleet in memory.fleets)
    same = max((len(latest & fleet) for fleet in earlier), default=0)
    if same < max(2, REPEATED * len(latest)):
        return None
    evidence = _("Ships that lay just where they had lain before: {same} of {ships}.")
    sentence = _("You use the same places again.")
    return _Finding(CLEAR, sentence, evidence.format(same=same, ships=len(latest)))


def _liked_areas(rules: Rules, memory: Memory, shares: Floats) -> list[_Finding]:
    if not memory.baseline:
        return []
    baseline = np.reshape(memory.baseline, shares.shape)
    lengths = np.array(rules.fleet)
    # A ship's cells go together, so a fleet tells as much as this many separate cells.
    samples = len(memory.fleets) * lengths.sum() ** 2 / (lengths**2).sum()
    findings = []
    for sentence, area in _areas(rules).items():
        found, usual = shares[area].sum() / lengths.sum(), baseline[area].sum() / lengths.sum()
        evidence = _(_IN_THE_AREA).format(found=found, usual=usual)
        findings.append(_Finding(_strength(found, usual, samples), sentence, evidence))
    return findings


def _areas(rules: Rules) -> dict[str, Flags]:
    top, left = np.indices((rules.rows, rules.cols))  # How far each cell is from each side.
    bottom, right = rules.rows - 1 - top, rules.cols - 1 - left
    down, across = np.minimum(top, bottom), np.minimum(left, right)
    return {
        _("You like the edges."): (down == 0) | (across == 0),
        _("You keep away from the edges."): (down > 0) & (across > 0),
        _("You like the corners."): (down < 2) & (across < 2),
        _("You like the middle."): (down >= 2) & (across >= 2),
        _("You like the top half."): top < bottom,
        _("You like the bottom half."): bottom < top,
        _("You like the left half."): left < right,
        _("You like the right half."): right < left,
    }


def _liked_directions(rules: Rules, memory: Memory) -> list[_Finding]:
    """Only on a square board does chance lay half of the ships each way."""
    upright = [ship.vertical for fleet in memory.fleets for ship in fleet if ship.length > 1]
    if rules.rows != rules.cols or not upright:
        return []
    share = sum(upright) / len(upright)
    shares = {
        _("You like to place ships vertically."): share,
        _("You like to place ships horizontally."): 1 - share,
    }
    evidence = _("{found:.0%} of your ships lay that way.")
    return [
        _Finding(_strength(found, 0.5, len(upright)), sentence, evidence.format(found=found))
        for sentence, found in shares.items()
    ]


def _strength(found: float, usual: float, samples: float) -> float:
    spread = usual * (1 - usual)
    return (found - usual) / sqrt(spread / samples) if spread > 0 else 0.0
