"""Names that tell the compared algorithms apart. A student's BFS is often called BFS too."""

from collections import Counter
from collections.abc import Sequence

from searchlab.battleship.bots.base import Bot
from searchlab.battleship.student import OwnBot
from searchlab.core.i18n import _
from searchlab.experiments.subjects import printable, short_names
from searchlab.maze.strategies import STRATEGIES
from searchlab.maze.student import OwnAlgorithm


def own_names(owns: Sequence[OwnAlgorithm], keys: Sequence[str]) -> list[str]:
    """A name for each of `owns`. If another of them or of `keys` has it too, the file is added."""
    ours = {name.casefold() for key in keys for name in (key, _(STRATEGIES[key].label))}
    uses = Counter([*ours, *(own.label.casefold() for own in owns)])
    paths = list(dict.fromkeys(own.path for own in owns))
    files = dict(zip(paths, short_names(paths), strict=True))

    def name(own: OwnAlgorithm) -> str:
        label, file = printable(own.label), files[own.path]
        if uses[own.label.casefold()] == 1:
            return label
        return file if own.label == own.path.stem else f"{label} ({file})"

    return [name(own) for own in owns]


def algorithm_names(owns: Sequence[OwnAlgorithm], keys: Sequence[str]) -> list[str]:
    """Ours, and then the student's."""
    return [_(STRATEGIES[key].label) for key in keys] + own_names(owns, keys)


def bot_names(bots: Sequence[Bot]) -> list[str]:
    """If a student's bot has the same title as another bot, its file is added."""
    titles = [printable(bot.title) if isinstance(bot, OwnBot) else _(bot.title) for bot in bots]
    uses = Counter(title.casefold() for title in titles)
    paths = list(dict.fromkeys(bot.path for bot in bots if isinstance(bot, OwnBot)))
    files = dict(zip(paths, short_names(paths), strict=True))

    def name(bot: Bot, title: str) -> str:
        if not isinstance(bot, OwnBot) or uses[title.casefold()] == 1:
            return title
        return files[bot.path] if bot.title == bot.path.stem else f"{title} ({files[bot.path]})"

    return list(map(name, bots, titles))
