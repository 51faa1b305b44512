import gc
import os
import sys

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

os.environ["QT_QPA_PLATFORM"] = "offscreen"  # The same pixels with or without a display.
os.environ["LANGUAGE"] = "en"
os.environ["COLUMNS"], os.environ["LINES"] = "130", "66"  # The same in any terminal.
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the app.
os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # The other cores run other tests.
if sys.platform == "win32":  # Offscreen, Qt does not look for the system's fonts.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")
# Hypothesis would mix in the constants of whatever modules are loaded, and those vary between runs.
providers.is_local_module_file = lambda _path: False


def pytest_sessionstart():
    """Python looks for garbage as seldom as it does in the app."""
    from searchlab.ui.pauses import spare_libraries_from_gc

    gc.set_threshold(20_000)
    spare_libraries_from_gc()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where the app keeps its settings and recovery files, in place of the user's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SEARCHLAB_STATE", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _no_region(monkeypatch):
    """Then a sheet follows the language, wherever the tests run."""
    monkeypatch.setattr("searchlab.core.region._windows_setting", lambda _name: "")
    monkeypatch.setattr("searchlab.core.region._unix_region", lambda: "")


@pytest.fixture(autouse=True)
def _usual_encoding(monkeypatch):
    """A program that a test starts gets the system's encoding, as it does for a user."""
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


@pytest.fixture
def cli(capsys):
    """Run a command line in this process; gives (exit status, output, messages)."""
    from searchlab.cli.main import execute

    def run(*arguments):
        status = execute([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def russian():
    from searchlab.core.i18n import set_language

    set_language("ru")
    yield
    set_language(None)
