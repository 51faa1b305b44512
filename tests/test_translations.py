import ast
import csv
import gettext
import json
import plistlib
import re
import runpy
import sys
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest

from searchlab.core.i18n import _, language, ngettext, set_language, translated
from searchlab.core.resources import resource

tool = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "packaging/translate.py")))
RUN_IT = "run `python packaging/translate.py`"
SIMPLE = resource("mazes/simple.txt")
each_language = pytest.mark.parametrize("code", tool.TRANSLATED)


@each_language
def test_the_catalogue_has_every_string_and_no_other(code):
    catalogue = tool.read(code)
    wanted, listed = (
        {tuple(tool.forms(m.id)) for m in c} for c in (tool.source_messages(), catalogue)
    )
    assert wanted == listed, RUN_IT
    assert [message.id for message in tool.untranslated(catalogue)] == []
    assert not catalogue.obsolete


@each_language
def test_the_compiled_catalogue_is_up_to_date(code):
    compiled = gettext.translation("searchlab", resource("resources/translations"), [code])
    for message in list(tool.read(code))[1:]:
        if message.pluralizable:
            assert {compiled.ngettext(*message.id, n) for n in range(9)} == {*message.string}, (
                RUN_IT
            )
        else:
            assert compiled.gettext(message.id) == message.string, RUN_IT


def skeleton(text):
    """What a translation must keep: placeholders, markup, a mnemonic, flags and file patterns."""
    fields = {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}
    return fields, re.findall(r"</?\w+>|&", text), set(re.findall(r"--[a-z-]+|\*\.\w+", text))


@each_language
def test_translations_keep_placeholders_and_markup(code):
    for message in list(tool.read(code))[1:]:
        for form in filter(None, tool.forms(message.string)):
            assert skeleton(form) == skeleton(tool.forms(message.id)[-1]), form


def run_on_import(node):
    for child in ast.iter_child_nodes(node):
        yield child
        if isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from ast.walk(child.args)
        else:
            yield from run_on_import(child)


def test_nothing_that_the_window_uses_is_translated_on_import():
    early = [
        f"{file.name}:{node.lineno}"
        for file in tool.SOURCE.rglob("*.py")
        if file.parent.name != "cli"  # A command never changes its language.
        for node in run_on_import(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "ngettext", "number_text")
    ]
    assert early == []


def test_the_russian_template_is_the_same_program(russian):
    def program(file):
        return re.sub('(?s)""".*?"""|#[^\n]*', "", file.read_text(encoding="utf-8"))

    assert "поиск в ширину" in translated("template.py").read_text(encoding="utf-8")
    assert "Свой бот" in translated("bot_template.py").read_text(encoding="utf-8")
    for name in ("template.py", "bot_template.py"):
        assert program(translated(name)) == program(resource(f"resources/{name}"))


@pytest.fixture
def bare_system(russian, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    yield
    monkeypatch.undo()


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANGUAGE": "de:ru:en", "LANG": "de_DE"}, "ru"),
        ({"LANGUAGE": "en_GB:ru", "LANG": "ru_RU"}, "en"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_language_follows_the_environment(bare_system, monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    set_language(None)
    assert language() == code


def test_windows_and_macos_are_asked_for_their_language(bare_system, monkeypatch, tmp_path):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x419)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    settings = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    settings.parent.mkdir(parents=True)
    settings.write_bytes(plistlib.dumps({"AppleLanguages": ["ru-RU", "en-RU"]}))
    for platform, code in (("linux", "en"), ("win32", "ru"), ("darwin", "ru")):
        monkeypatch.setattr(sys, "platform", platform)
        set_language(None)
        assert language() == code


def test_plurals_and_numbers_are_russian(russian):
    games = [ngettext("{:,} game", "{:,} games", n).format(n) for n in (1, 3, 11, 1021)]
    assert games == ["1 партия", "3 партии", "11 партий", "1\xa0021 партия"]
    assert _("{ms:,.1f} at {x}").format(ms=1234.56, x=1000) == "1\xa0234,6 at 1000"


def test_people_read_russian_and_scripts_read_json(russian, cli):
    assert re.search(r": 14 ходов, стоимость 14\.\n.* \d+,\d\d мс", cli("solve", SIMPLE)[1])
    result = json.loads(cli("solve", SIMPLE, "--algorithm=astar", "--weight=1.5", "--json")[1])
    assert result["path_length"] == 14
    assert result["warnings"] == ["С весом больше 1 A* может не найти кратчайший путь."]


def test_help_and_mistyped_options_are_russian(russian, cli):
    assert re.search(r"Номер страницы PDF\. \[по умолчанию: 1]", cli("solve", "--help")[1])
    status, _output, message = cli("solve", SIMPLE, "--jsn")
    assert (status, message) == (2, "searchlab: параметра --jsn нет. Может быть, --json?\n")


def test_the_students_process_speaks_the_chosen_language(russian, cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class A:\n    def find_path(self, m, s, e):\n        input()"
    )
    assert "mine.py, строка 3" in cli("solve", SIMPLE, "--strategy", tmp_path / "mine.py")[2]


def test_a_russian_report_has_a_sheet_for_russian_excel(russian, cli, tmp_path):
    assert cli("compare", SIMPLE, "--repeat=1", "--report", tmp_path)[0] == 0
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    assert [row["algorithm"] for row in rows] == ["bfs", "dfs", "dijkstra", "astar"]
    assert all(re.fullmatch(r"\d+,\d+", row["time_ms"]) for row in rows)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert '<html lang="ru">' in page
    assert "<h2>Выводы</h2>" in page
