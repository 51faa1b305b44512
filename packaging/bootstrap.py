"""Set SearchLab up in .venv, with nothing but Python, and run it.

python3 packaging/bootstrap.py run [ARGS]    open the app, or run a command
python3 packaging/bootstrap.py test [ARGS]   run the tests
python3 packaging/bootstrap.py bundle        build dist/SearchLab, which needs no Python
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
IN_VENV = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = VENV / IN_VENV

QT_LIBRARIES = {  # What Qt loads on Linux: the Debian package, and its library.
    "libegl1": "libEGL.so.1",
    "libgl1": "libGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libfontconfig1": "libfontconfig.so.1",
    "libdbus-1-3": "libdbus-1.so.3",
    "libxkbcommon0": "libxkbcommon.so.0",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-image0": "libxcb-image.so.0",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-render-util0": "libxcb-render-util.so.0",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxcb-xkb1": "libxcb-xkb.so.1",
}


def loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


def install_system_packages() -> None:
    missing = [package for package, library in QT_LIBRARIES.items() if not loads(library)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing.append("fonts-dejavu-core")
    if not (PYTHON.exists() or importlib.util.find_spec("ensurepip")):
        missing.append("python3-venv")
    if not missing:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update"], check=True, stdout=sys.stderr)
        subprocess.run(install, check=True, stdout=sys.stderr)
    else:  # Go on: the commands that open no window work without them.
        print("The window needs system packages. On Debian or Ubuntu, run:", file=sys.stderr)
        print("    sudo", *install, file=sys.stderr)


def install_into(venv: Path, *what: str) -> None:
    python = venv / IN_VENV
    if not any(python.parent.glob("pip*")):
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    # The newest version of a library may have no wheel for an older system, and would be compiled.
    pip = [str(python), "-m", "pip", "install", "--prefer-binary", "--disable-pip-version-check"]
    subprocess.run([*pip, *what], cwd=ROOT, check=True, stdout=sys.stderr)


def link_by_relative_path(venv: Path, source: Path) -> None:
    """pip links to the source by its whole path, which may hold a user's name in any letters.

    On Windows, Python 3.11 reads that link in the wrong encoding, and does not find SearchLab.
    """
    for link in venv.rglob("*searchlab.pth"):
        link.write_text(os.path.relpath(source, link.parent), encoding="ascii")


def install_project(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This happens once, and takes a minute.", file=sys.stderr)
    install_into(VENV, "--editable", f".{extras}")
    link_by_relative_path(VENV, ROOT / "app")
    # pip does this for all but an editable package. Later, the folder may be read-only.
    subprocess.run([PYTHON, "-m", "compileall", "-q", "app"], cwd=ROOT, check=True)
    stamp.write_text(wanted)


def test(arguments: tuple[str, ...]) -> int:
    """On every core, unless some tests are named."""
    cores = ["-n", "logical", "--maxprocesses=4", "--dist=worksteal"]
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",  # Many tests start Python again.
        "PYTHONIOENCODING": "utf-8",  # On Windows, xdist would misread a path that is not ASCII.
    }
    command = [str(PYTHON), "-m", "pytest", *(arguments or cores)]
    return subprocess.call(command, cwd=ROOT, env=environment)


def bundle() -> int:
    venv = ROOT / "build" / "venv"  # Its own, so that nothing else installed can slip in.
    install_into(venv, ".[bundle]")
    build = ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "packaging/searchlab.spec"]
    return subprocess.call([venv / IN_VENV, *build], cwd=ROOT)


def main(command: str = "", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an old Python meets first.
        sys.exit("SearchLab needs Python 3.11 or later.")
    if command not in ("run", "test", "bundle"):
        sys.exit(__doc__)
    try:
        if sys.platform == "linux":
            install_system_packages()
        if command == "bundle":
            return bundle()
        install_project("[dev]" if command == "test" else "")
        if command == "test":
            return test(arguments)
        return subprocess.call([PYTHON, "-m", "searchlab", *arguments])
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the lines above say why.")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
