"""Where the icons, samples and other shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the files inside the package; a checkout keeps them at its top.
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parents[1]


def resource(name: str) -> Path:
    """The shipped file or folder, named as in the checkout: `mazes/simple.txt`."""
    return _ROOT / name


def installed_version(package: str = "searchlab") -> str:
    from importlib.metadata import version  # It is slow to import, and seldom needed.

    return version(package)
