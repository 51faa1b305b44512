"""Takes off what a maze comes wrapped in: source code, frames, labels and legends."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_QUOTED_ROW = re.compile(r"""[^"']*+(["'])([^"']{2,})\1[\s,;\]})]*""")
_FRAMED_ROW = re.compile(r"\s*[|│║](.*)[|│║]\s*")  # Or a row of a Markdown table.
_NUMPY_ROW = re.compile(r"\d\.0+(e\+00)?[ ,;\t]+\d\.0")  # Whole numbers, as numpy writes them.
_WORD = re.compile(r"[^\W\d_]{3,}")
_MARK_BESIDE = re.compile(r"\s*+[A-Za-z]?\s*")


def unwrapped(lines: Sequence[str]) -> list[str]:
    lines = [line.replace("\N{VARIATION SELECTOR-16}", "") for line in lines]
    if any("]" in line or '"""' in line for line in lines):
        lines = _out_of_source_code("\n".join(lines)).split("\n")
    if any(_NUMPY_ROW.search(line[:2000]) for line in lines[:50]):
        lines = [re.sub(r"(?<![\d.])(\d)\.0+(e\+00)?(?![\d.])", r"\1", line) for line in lines]
    quoted = [row[2] for line in lines if (row := _QUOTED_ROW.fullmatch(line))]
    if len(quoted) > max(2, len(lines) / 2 - 2):
        lines = quoted
    framed = [row[1] for line in lines if (row := _FRAMED_ROW.fullmatch(line))]
    if len(framed) > max(2, len(lines) / 2) and sum(map("".join(framed).count, "#█%")) > 3:
        lines = [row for row in framed if not re.fullmatch("[-:| ]*-[-:| ]*", row)]
    middle = lines[len(lines) // 2][:200]
    has_emoji = sum(unicodedata.east_asian_width(glyph) == "W" for glyph in middle) > 1
    if has_emoji and any("  " in line for line in lines):
        lines = [re.sub("([ -~]) ", r"\1", line) for line in lines]  # An emoji is two spaces wide.
    return lines


def _out_of_source_code(text: str) -> str:
    text = re.sub(r"\]\s*+,? *\[", "]\n[", re.sub(r"\]\].*", "]]", text))  # Lists on one line.
    parts = text.split('"""')
    return parts[1].removeprefix("\\") if len(parts) == 3 else text


def has_word(line: str) -> bool:
    """A run of one or two letters, like XXX or XOX, is drawing."""
    return any(len(set(word.upper())) > 2 for word in _WORD.findall(line))


def trimmed(rows: list[str], ink: str) -> list[str]:
    """Without the common indent, trailing spaces, and whatever stands beyond a side wall."""
    inked = re.compile(f"(?i)[{re.escape(ink)}]")
    lefts = [found.start() for row in rows if (found := inked.search(row))]
    rights = [len(row) - found.start() for row in rows if (found := inked.search(row[::-1]))]

    def wall_at(edges: list[int], outermost: int) -> int | None:
        """The column in which most rows end, if they do."""
        counts = Counter(edges)
        usual = max(counts, key=lambda edge: (counts[edge], edge == outermost))
        return usual if counts[usual] >= 0.6 * len(rows) else None

    def cleared(margin: str) -> str:
        return margin if _MARK_BESIDE.fullmatch(margin) else " " * len(margin)

    if lefts:
        left, right = wall_at(lefts, min(lefts)) or 0, wall_at(rights, max(rights))
        # Walls beyond that column mean that it is not the side after all, unless a word goes too.
        is_cut = [
            inked.search(row[:left] + row[right or len(row) :]) and not has_word(row)
            for row in rows
        ]
        if not any(is_cut):
            rows = [
                cleared(row[:left]) + row[left:right] + cleared(row[right or len(row) :])
                for row in rows
            ]
    rows = [row.rstrip() for row in rows]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    return [row[indent:] for row in rows]
