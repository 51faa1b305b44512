"""PyInstaller's recipe for the folder bundle: `python3 packaging/bootstrap.py bundle`."""

import compileall
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from platform import machine
from py_compile import PycInvalidationMode
from runpy import run_path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE as APP
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_submodules, copy_metadata
from PySide6.QtGui import QImageReader

from searchlab.core.resources import resource

HERE, BUNDLE = Path(CONF["specpath"]), Path(CONF["distpath"], "SearchLab")
SVG, ICON = resource("resources/icons/searchlab.svg"), Path(CONF["workpath"], "searchlab.png")

# A student's code may import any of the standard library, but for these.
PYTHONS_OWN_TOOLS = ["antigravity", "ensurepip", "idlelib", "lib2to3", "test", "this", "turtledemo"]
COPYLEFT = ["readline", "_gdbm", "_dbm", "pillow_heif"]
UNUSED = ["PySide6.QtNetwork", "PySide6.QtDBus", "PIL.ImageQt", "PIL.ImageTk", "PIL._avif"]
UNUSED += ["numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "setuptools", "pkg_resources"]
UNUSED_FILES = re.compile(
    r"""PySide6/.*(
        translations/(?!qtbase_ru\.qm) | opengl32sw
        | plugins/(egldevice|generic|xcbgl|wayland-graphics)
        | q(eglfs|linuxfb|minimal|vkkhr|vnc|gtk3|pdf|tvirtualkeyboard)
    ) | matplotlib/mpl-data/(sample_data|images|fonts/(afm|pdfcorefonts))
    | opencv_videoio_ffmpeg""",
    re.VERBOSE,
)
# Every Linux desktop has these. Older copies would break the browser that we start for a report.
SYSTEMS_OWN = re.compile(
    r"lib(stdc\+\+|gcc_s|z|g(lib|thread)-2.0|fontconfig|freetype|X11|dbus-1)\.so"
)


def standard_library():
    for name in sorted(sys.stdlib_module_names - {*PYTHONS_OWN_TOOLS, *COPYLEFT}):
        if found := find_spec(name):
            is_package = found.submodule_search_locations
            yield from collect_submodules(name, is_no_test) if is_package else [name]


def is_no_test(module):
    return not re.search(r"\.(tests?|__main__)\b", module)


def pruned(analysis):
    """The files that are used, less the libraries that only the others needed."""
    files = [
        entry
        for entry in analysis.binaries + analysis.datas
        if not (UNUSED_FILES.search(Path(entry[0]).as_posix()) or SYSTEMS_OWN.match(entry[0]))
    ]
    if sys.platform != "linux":
        return files
    from PyInstaller.depend.bindepend import get_imports

    libraries = {
        Path(name).name: source
        for name, source, kind in files
        if kind == "BINARY" and re.match(r"(PySide6/Qt/lib/)?lib(?!python)[^/]+$", name)
    }
    spare = set(libraries)
    users = [
        s for name, s, k in files if k in ("BINARY", "EXTENSION") and Path(name).name not in spare
    ]
    for user in users:  # It grows as we go.
        needed = spare & {Path(name).name for name, _place in get_imports(user)}
        spare -= needed
        users += [libraries[name] for name in needed]
    return [entry for entry in files if Path(entry[0]).name not in spare]


def program(name, script, console=True):
    hooks = [entry for entry in analysis.scripts if entry[0].startswith("pyi_rth")]
    own = [entry for entry in analysis.scripts if Path(entry[1]).name == script]
    icon = str(ICON) if sys.platform == "win32" else None
    return EXE(modules, hooks + own, name=name, console=console, icon=icon, exclude_binaries=True)


def complete(code, papers):
    """Compile our code, since the bundle may be read-only, and add the licences."""
    compileall.compile_dir(
        (code / "searchlab").resolve(),
        stripdir=code.parent,
        quiet=1,
        invalidation_mode=PycInvalidationMode.CHECKED_HASH,  # Unpacking may change the dates.
    )
    shutil.copy(HERE.parent / "LICENSE", papers)
    run_path(HERE / "licences.py")["collect"](filter(None, sources), papers / "licences")


def make_app(folder):
    """For the Mac. Finder starts the windowed program, and the others lie beside it."""
    app = BUNDLE.with_suffix(".app")
    APP(
        folder,
        name=app.name,
        icon=str(ICON),
        bundle_identifier="org.searchlab.SearchLab",
        version=version("searchlab"),
        info_plist={"CFBundleExecutable": "searchlab-gui", "LSBackgroundOnly": False},
    )
    complete(code=app / "Contents/Resources", papers=app / "Contents/Resources")
    # The added files have broken PyInstaller's signature. "-" signs with no developer's name.
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], check=True)
    return app


reader = QImageReader(str(SVG))
reader.setScaledSize(reader.size() * 4)
assert reader.read().save(str(ICON)), reader.errorString()

analysis = Analysis(
    [find_spec("searchlab.__main__").origin, str(HERE / "smoke.py")],
    hiddenimports=[*collect_submodules("searchlab"), *standard_library()],
    datas=[(resource(name), f"searchlab/{name}") for name in ("resources", "mazes", "docs")]
    + [(resource(name), "searchlab") for name in ("README.md", "LICENSE")]
    + [entry for name in ("searchlab", "numpy", "numba") for entry in copy_metadata(name)],
    excludes=PYTHONS_OWN_TOOLS + COPYLEFT + UNUSED,
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    # The Inspector shows our source, and numba finds a kernel's cache by it.
    module_collection_mode={"searchlab": "py"},
    noarchive=True,  # Or each of the three programs would hold a copy of every module.
)
modules, files = PYZ(analysis.pure), pruned(analysis)
folder = COLLECT(
    program("searchlab", "__main__.py"),
    program("searchlab-check", "smoke.py"),
    program("searchlab-gui", "__main__.py", console=False),
    files,
    name=BUNDLE.name,
)
sources = [source for _name, source, _kind in files + analysis.pure + analysis.scripts]
sources += [getattr(node, "filename", None) for node in analysis.graph.iter_graph()]
if sys.platform == "darwin":
    result = make_app(folder)
else:
    result = BUNDLE
    complete(code=BUNDLE / "_internal", papers=BUNDLE)
if sys.platform == "linux":
    for extra in (HERE / "searchlab.desktop", SVG):
        shutil.copy(extra, BUNDLE)

archive = BUNDLE.with_name(f"SearchLab-{version('searchlab')}-{sys.platform}-{machine()}")
form = "zip" if sys.platform == "win32" else "gztar"  # A zip would lose the links.
print("Built", result, "and", shutil.make_archive(archive, form, result.parent, result.name))
