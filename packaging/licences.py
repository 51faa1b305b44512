"""Collects the licence of everything that went into a bundle, from where it was installed."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

_IS_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice")
_QT = ("pyside6", "shiboken6")  # Their wheels carry no licence text.

Part = tuple[str, dict[str, Path]]  # A name, and its licence files by their new names.


def collect(bundled: Iterable[str], folder: Path) -> None:
    """`bundled` says where each of the bundle's files came from."""
    files = {Path(file).resolve() for file in bundled}
    parts = dict([_python(), *_packages(files), *_system_libraries(files)])
    for name, licences in parts.items():
        if not (licences or name.lower().startswith(_QT)):
            raise FileNotFoundError(f"{name} is bundled, but its licence was not found")
        for new_name, licence in licences.items():
            (folder / name / new_name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(licence, folder / name / new_name)
    shutil.copytree(Path(__file__).with_name("qt-licence"), folder / "Qt")
    (folder / "INDEX.txt").write_text("\n".join(sorted(parts, key=str.lower)) + "\n", "utf-8")


def _python() -> Part:
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    # conda calls it LICENSE_PYTHON.txt.
    licences = {file.name: file for each in folders for file in Path(each).glob("LICENSE*.txt")}
    return f"Python-{platform.python_version()}", licences


def _packages(bundled: set[Path]) -> Iterator[Part]:
    for package in distributions():
        files = {str(file): Path(file.locate()).resolve() for file in package.files or ()}
        if not bundled.isdisjoint(files.values()):
            licences = {
                re.sub(r".*\.dist-info/(licenses/)?", "", name): file
                for name, file in files.items()
                if _IS_LICENCE.search(name) and file.suffix not in (".py", ".pyc")
            }
            yield f"{package.name}-{package.version}", licences


def _system_libraries(bundled: set[Path]) -> Iterator[Part]:
    """Only a Linux bundle takes any, and only Debian's family can say whose they are."""
    libraries = [f"*/{file.name}" for file in bundled if file.is_relative_to("/usr/lib")]
    if libraries := [name for name in libraries if ".so" in name and shutil.which("dpkg")]:
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True)
        for name in re.findall(r"^([\w.+-]+):", owners.stdout, re.MULTILINE):
            yield name, {"copyright": Path("/usr/share/doc", name, "copyright")}
