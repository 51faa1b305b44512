import os

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"  # The same pixels with or without a display.
os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Where the app keeps its settings and recovery files, in place of the user's own."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SEARCHLAB_STATE", str(folder))
    return folder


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
