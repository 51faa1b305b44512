"""Tries an installed SearchLab from end to end: the commands, and then the window.

Run it with the Python that SearchLab is installed in. A bundle carries it as `searchlab-check`.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from multiprocessing import freeze_support
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

import searchlab
from searchlab.cli.surroundings import supply_streams
from searchlab.core.resources import resource

PICTURE, PDF, STRATEGY = Path("круглый лабиринт.png"), Path("лист.pdf"), Path("мой поиск.py")


def run(*arguments: object, program: str = "searchlab", language: str = "en") -> str:
    print(program, *arguments, flush=True)
    command = [str(each) for each in (Path(sys.executable).with_name(program), *arguments)]
    return subprocess.check_output(
        command, encoding="utf-8", env=os.environ | {"LANGUAGE": language}
    )


def ask(*arguments: object) -> Any:
    return json.loads(run(*arguments, "--json"))


def check_files() -> None:
    package = Path(searchlab.__file__).resolve().parent
    assert resource("mazes").parent == package, f"{package} is a checkout, not an install"
    shutil.copy(resource("mazes/round.png"), PICTURE)
    with Image.open(PICTURE) as picture:
        picture.save(PDF)
    # SearchLab itself uses none of these.
    imports = b"import colorsys, graphlib, sched, sqlite3, tomllib, xml.dom.minidom\n"
    STRATEGY.write_bytes(imports + resource("resources/template.py").read_bytes())


def check_commands() -> None:
    simple = resource("mazes/simple.txt")
    assert ask("solve", PICTURE, "--output", "ответ.png")["found"]
    assert Path("ответ.png").exists()
    assert "лабиринт" in run("solve", "--help", language="ru")
    assert ask("solve", simple, "--strategy", STRATEGY)["path_length"] == 14
    assert len(ask("compare", simple, "--repeat", 1)) == 4
    run("generate", "--size", "21x21", "--seed", 1, "--output", "new.png", program="searchlab-gui")
    assert ask("solve", "new.png")["found"]
    Path("empty.json").write_text('{"rules": "russian", "shots": []}', encoding="utf-8")
    assert ask("odds", "empty.json")["layouts"] == 1_855_545_978_831_780
    assert ask("tournament", "--bot", "hunt", "--games", 2, "--report", "отчёт")["games"] == 2
    assert any(Path("отчёт").glob("*.png")) and any(Path("отчёт").glob("*.html"))


def check_window() -> None:
    from PySide6.QtCore import QCoreApplication

    from driver import Driver

    print("the window", flush=True)
    driver = Driver("ru")
    assert driver.maze.title == "Лабиринт"
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Отмена"
    assert driver.maze.session.search, "the first sample did not open"
    assert not driver.window.windowIcon().pixmap(32).isNull()
    driver.maze.toolbar.panels["inspector"].click()
    driver.maze.side.inspector.halves.buttons[True].click()
    driver.seek(1)
    assert driver.maze.side.inspector.code.lines[0].text == "while queue:"
    for file in (PICTURE, PDF, resource("mazes/simple.txt")):
        assert driver.solve(file).stats.found
    own = driver.solve(STRATEGY.resolve())
    assert own.attempt and own.stats.path_length == 14
    assert driver.play(shots=200).game.winner
    driver.close()


def main() -> None:
    supply_streams()
    with TemporaryDirectory(prefix="проверка SearchLab ") as folder, chdir(folder):
        check_files()
        check_commands()
        check_window()
    print("SearchLab works.")


if __name__ == "__main__":
    freeze_support()
    main()
