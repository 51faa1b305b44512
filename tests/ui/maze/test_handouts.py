"""Print, Copy picture and the exports."""

import csv
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QFileDialog

from searchlab.core.resources import resource
from searchlab.ui import theme
from searchlab.ui.printing.paper import Paper

VIEW, WORKSHEET, KEY = range(3)
PATH_OBJECT, TEXT_OBJECT = 2, 1


@pytest.fixture(autouse=True)
def clipboard(qapp):
    yield qapp.clipboard()
    qapp.clipboard().clear()


def open_text(person, path, text):
    path.write_text(text, encoding="utf-8")
    person.open(path)


def export(person, path):
    person.answer_dialog("getSaveFileName", path)
    person.from_menu(person.tab.exports.view)
    return path


def print_dialog(person, what=None, paper=Paper.A4):
    person.key("Ctrl+P")
    dialog = QApplication.activeModalWidget()
    person.press(dialog.papers.buttons[paper])
    if what is not None:
        person.press(dialog.what.buttons[what])
    return dialog


def printed(person, path, what=None, paper=Paper.A4):
    person.answer_dialog("getSaveFileName", path)
    person.press(print_dialog(person, what, paper).pdf_button)
    person.window.activateWindow()  # Offscreen, no window manager does it.
    person.qtbot.waitUntil(lambda: QApplication.activeWindow() is person.window)
    return pypdfium2.PdfDocument(path.read_bytes())


def text_of(pdf):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


def pixels_of(page):
    return np.asarray(page.render(scale=0.5).to_pil().convert("RGB"), int)


def test_exports_are_cropped_and_explain_the_step(person, marsh, tmp_path):
    person.key("Right", "Right")
    with Image.open(export(person, tmp_path / "a.png")) as picture:
        assert picture.width < 2 * person.canvas.width()
    assert person.status == "Saved as a.png."
    svg = ElementTree.parse(export(person, tmp_path / "a.svg")).getroot()
    pdf = pypdfium2.PdfDocument(export(person, tmp_path / "a.pdf").read_bytes())
    for text in (" ".join("".join(svg.itertext()).split()), text_of(pdf)):
        assert "Visited" in text and "Step 2. Took" in text
    assert b"DCTDecode" not in (tmp_path / "a.pdf").read_bytes()  # JPEG would stain the walls.
    assert 'sans-serif"' in (tmp_path / "a.svg").read_text()
    assert pdf[0].get_width() == pytest.approx(picture.width / 2 * 72 / 96, abs=1)
    with Image.open(export(person, tmp_path / "a.gif")) as film:
        assert film.n_frames == person.session.playback.length + 1


def test_the_steps_are_exported_as_a_table(person, marsh, tmp_path):
    person.answer_dialog("getSaveFileName", tmp_path / "a")
    person.from_menu(person.tab.exports.steps)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["x"], row["f"]) for row in csv.DictReader(file)]
    assert rows[:2] == [("1", "4"), ("2", "4")]


def test_a_worksheet_hides_what_its_key_shows_and_both_are_black_on_white(person, marsh, tmp_path):
    person.window.set_theme(True)
    try:
        sheet = printed(person, tmp_path / "sheet.pdf", WORKSHEET)
        key = printed(person, tmp_path / "key.pdf", KEY, Paper.Letter)
        view = printed(person, tmp_path / "view.pdf", VIEW)
        assert theme.is_dark()
    finally:
        person.window.set_theme(False)
    assert [page.get_size() for page in (*sheet, *key)] == [(595, 842), (612, 792)]
    assert "(3, 2)" in text_of(key) and "(3, 2)" not in text_of(sheet)
    assert f" {person.session.playback.length + 2} " in text_of(sheet)
    for page in (sheet[0], key[0]):
        assert {each.type for each in page.get_objects()} == {PATH_OBJECT, TEXT_OBJECT}
        assert np.ptp(pixels_of(page), axis=2).max() == 0
    assert all(np.median(pixels_of(pdf[0])) == 255 for pdf in (sheet, key, view))


def test_a_long_key_runs_on_under_its_headings(person, tmp_path):
    open_text(person, tmp_path / "long.txt", "S" + "." * 29 + "\n" + "." * 29 + "E\n")
    person.choose("bfs")
    key = printed(person, tmp_path / "key.pdf", KEY)
    assert len(key) > 1 and text_of(key).count("Step Taken") == len(key)
    assert "60 (29, 1) 30 the exit: stop" in text_of(key)


def test_names_stay_text_on_a_graphs_key(person, tmp_path):
    open_text(person, tmp_path / "R&D.txt", '"<b>a" "x&amp;y" 2\nstart "<b>a"\ngoal "x&amp;y"\n')
    text = text_of(printed(person, tmp_path / "key.pdf", KEY))
    assert "Route <b>a x&amp;y" in text and "R&D.txt" in text


def test_a_maze_too_large_for_a_worksheet_says_so(person):
    dialog = print_dialog(person, WORKSHEET)
    assert "too large to search by hand" in dialog.sheet.text()
    assert not (dialog.print_button.isEnabled() or dialog.pdf_button.isEnabled())
    person.press(dialog.what.buttons[VIEW])
    assert dialog.print_button.isEnabled()
    dialog.close()


@pytest.mark.parametrize("folder", ["", "missing"])
def test_a_printer_gets_the_pages_or_its_failure_is_said(
    person, marsh, tmp_path, monkeypatch, qtbot, folder
):
    def choose_a_file(question):
        question.printer().setOutputFileName(str(tmp_path / folder / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file)
    qtbot.keyClick(print_dialog(person, KEY), Qt.Key.Key_Return)
    person.settle()
    if folder:
        assert person.banner == "The printer did not take the pages."
    else:
        pdf = pypdfium2.PdfDocument((tmp_path / "printed.pdf").read_bytes())
        assert "by hand: key" in text_of(pdf) and pdf[0].get_size() == (595, 842)


def test_every_tab_is_copied_and_printed(person, clipboard, tmp_path):
    for number in (1, 2, 3):
        clipboard.clear()
        person.key(f"Ctrl+{number}", "Ctrl+C")
        assert clipboard.image().width() > 1000
        assert pixels_of(printed(person, tmp_path / f"{number}.pdf")[0]).min() < 200


def test_ctrl_c_copies_what_is_selected_first(person, clipboard, qtbot):
    person.open(resource("mazes/roads.txt"))
    person.show_panel("inspector")
    person.key("Right")
    table = person.tab.side.inspector.queue
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 10))
    table.setFocus()
    person.key("Ctrl+C")
    headings, row = (line.split("\t") for line in clipboard.text().splitlines())
    assert (headings[-1], row[-1]) == ("f", "66") and row[0].startswith("Cliff")
    person.from_menu(person.tab.exports.copy)
    assert not clipboard.image().isNull()

    person.show_panel("edit")
    person.tab.side.graph.text_box.setFocus()
    person.key("Ctrl+A", "Ctrl+C")
    assert "Alder" in clipboard.text()


def test_a_graph_is_saved_with_its_route_at_any_step(person, tmp_path):
    person.open(resource("mazes/roads.txt"))
    person.tab.viewport.zoom(4)
    person.answer_dialog("getSaveFileName", tmp_path / "route.bmp")
    person.key("Ctrl+S")
    if box := QApplication.activeModalWidget():
        person.answer(box.StandardButton.Save)
    with Image.open(tmp_path / "route.bmp") as picture:
        is_route = (np.asarray(picture) == theme.colour("route").getRgb()[:3]).all(axis=2)
    assert is_route.any(axis=0).mean() > 0.5


def test_no_route_is_promised_where_there_is_none(person, monkeypatch):
    asked = []
    person.open(resource("mazes/no-exit.txt"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *a: asked.extend(a[2:]) or ("", ""))
    person.key("Ctrl+S")
    assert "solved" not in asked[0] and "route" not in asked[1]


def test_a_saved_name_and_the_dialogs_folders_outlast_a_restart(launch, tmp_path, monkeypatch):
    mazes, lessons, starts = tmp_path / "mazes", tmp_path / "lessons", []
    mazes.mkdir()
    lessons.mkdir()
    (mazes / "old.txt").write_text("#S E#")

    def answering(path):
        return lambda _parent, _title, start, _kinds: starts.append(start) or (str(path), "")

    monkeypatch.setattr(QFileDialog, "getOpenFileName", answering(mazes / "old.txt"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", answering(lessons / "new.json"))
    user = launch()
    user.keys("Ctrl+O", "Ctrl+S", "Ctrl+S")
    assert user.window.windowTitle() == "new.json – SearchLab"
    assert starts[1:] == [str(mazes / "old-solved"), str(lessons / "new.json")]
    user.quit()

    user = launch()
    assert user.window.windowTitle() == "new.json – SearchLab"
    user.keys("Ctrl+S", "Ctrl+O")
    assert starts[3].startswith(str(lessons)) and starts[4] == str(mazes)
