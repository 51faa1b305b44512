"""The Battleship commands' `--rules`: a preset's name, or a file."""

import os
from pathlib import Path

from searchlab.battleship.rules import NAMED_RULES, Rules
from searchlab.battleship.saved import load_rules, one_of
from searchlab.core.errors import naming
from searchlab.core.files import read_bytes


def rules_of(text: str) -> Rules:
    file = Path(text)
    if text.lower() in NAMED_RULES or not (file.suffix or os.path.lexists(text)):
        return NAMED_RULES[one_of(text, NAMED_RULES)]
    with naming(file):
        return load_rules(read_bytes(file))
