import runpy
import site
import sys
from pathlib import Path

BOOTSTRAP = runpy.run_path(str(Path(__file__).parents[1] / "packaging" / "bootstrap.py"))


def test_the_link_to_the_source_reads_the_same_in_any_encoding(tmp_path, monkeypatch):
    clone = tmp_path / "Пётр Иванов"
    source, libraries = clone / "app", clone / ".venv" / "Lib" / "site-packages"
    source.mkdir(parents=True)
    libraries.mkdir(parents=True)
    link = libraries / "_editable_impl_searchlab.pth"
    link.write_text(str(source), encoding="utf-8")

    BOOTSTRAP["link_by_relative_path"](clone / ".venv", source)

    assert link.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(libraries))
    assert str(source) in sys.path
