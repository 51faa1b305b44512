"""The boards and the small pictures, painted without a game."""

from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from searchlab.battleship.odds import Odds
from searchlab.battleship.position import Position, Result, Shot, fire_at
from searchlab.battleship.rules import CLASSIC, RUSSIAN, Cell, Rules, Ship
from searchlab.ui import theme
from searchlab.ui.battleship import board_view
from searchlab.ui.battleship.dock import Dock
from searchlab.ui.battleship.heat import heat, ink_on
from searchlab.ui.battleship.histogram import ShotsHistogram
from searchlab.ui.battleship.keys import FleetStrip, MiniMap
from searchlab.ui.battleship.levels import LevelPicker
from searchlab.ui.battleship.scene import BoardScene, Callout

EMPTY = Position(RUSSIAN)
RISING = Odds(200, tuple(tuple(10 * row + col for col in range(10)) for row in range(10)))
SHIP = Ship(4, 4, 2)
CROWD = tuple(sorted(RUSSIAN.fleet * 3, reverse=True))


@pytest.fixture(params=[False, True], ids=["light", "dark"])
def both_themes(request, qapp):
    theme.apply(request.param)
    yield
    theme.apply(False)


@pytest.fixture
def view(qtbot):
    view = board_view.BoardView()
    qtbot.addWidget(view)
    view.resize(436, 434)
    return view


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it."""
    parts = (colour.redF(), colour.greenF(), colour.blueF())
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def picture(view, scene):
    view.show_scene(scene)
    return view.grab().toImage()


def written(widget):
    texts = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QPainter, "drawText", lambda *arguments: texts.append(arguments[-1]))
        widget.grab()
    return texts


def test_the_scale_runs_one_way_in_lightness(both_themes):
    lightness = [luminance(heat(percent / 100)) for percent in range(101)]
    assert lightness == sorted(lightness, reverse=not theme.is_dark())
    assert abs(lightness[0] - lightness[-1]) > 0.85


def test_numbers_can_be_read_on_the_whole_scale(both_themes):
    for step in range(201):
        ground = heat(step / 200)
        darker, lighter = sorted((luminance(ground), luminance(ink_on(ground))))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


@pytest.mark.parametrize("sea", [False, True])
def test_a_cell_has_the_colour_of_its_chance(both_themes, view, sea):
    image = picture(view, BoardScene(EMPTY, RISING, sea=sea))
    assert image.pixelColor(view.box(5, 0).center().toPoint()) == heat(0.25)


def test_numbers_are_on_the_likeliest_cells_and_under_the_pointer(view):
    view.show_scene(BoardScene(EMPTY, RISING._replace(layouts=100), sea=True))
    view.point_at(Cell(2, 3))
    numbers = sorted(text for text in written(view) if "%" in text)
    assert numbers == ["23%", "95%", "96%", "97%", "98%", "99%"]
    view.show_scene(replace(view.scene, all_numbers=True))
    assert sum("%" in text for text in written(view)) == 99  # One cell is ruled out.
    view.resize(300, 300)
    assert "23" in written(view)


def test_a_cell_that_no_layout_covers_is_ruled_out():
    assert set(EMPTY.rules.cells()) - BoardScene(EMPTY, RISING).possible == {Cell(0, 0)}


@pytest.mark.parametrize("sea", [False, True])
def test_every_state_of_a_cell_looks_different(view, sea):
    cell = Cell(4, 4)
    plain = BoardScene(Position(CLASSIC), sea=sea)
    around = tuple(Shot(Cell(4, col), Result.HIT) for col in (3, 5))
    histories = [
        (Shot(cell, Result.MISS),),
        (Shot(cell, Result.HIT),),
        (Shot(cell, Result.HIT, 3),),
        (Shot(cell, Result.HIT, 4),),
        (*around, Shot(cell, Result.SUNK, 2)),  # Either neighbour may have gone down with it.
        (around[1], Shot(cell, Result.SUNK, 2)),
    ]
    scenes = [
        plain,
        *(replace(plain, position=Position(CLASSIC, shots)) for shots in histories),
        *(replace(plain, **{mark: (cell,)}) for mark in ("best", "outlined", "aimed", "badges")),
        replace(plain, ruled_out=frozenset([cell])),
        replace(plain, ships=(SHIP,)),
        replace(plain, ships=(SHIP,), selected=SHIP),
        replace(plain, callout=Callout(Cell(0, 0), cell, "Best then")),
    ]
    looks = [picture(view, scene).copy(view.box(*cell).toRect()) for scene in scenes]
    for legal in False, True:
        view.show_ghost((SHIP, legal))
        looks.append(picture(view, plain).copy(view.box(*cell).toRect()))
    assert all(one != other for one, other in combinations(looks, 2))


@pytest.mark.parametrize("sea", [False, True])
def test_only_an_aiming_pointer_is_marked(view, sea):
    scene = BoardScene(EMPTY, sea=sea)
    plain = picture(view, scene)
    view.point_at(Cell(3, 3))
    assert picture(view, scene) == plain
    view.aiming = True
    assert picture(view, scene) != plain


def test_the_cells_of_a_wreck_share_one_outline(view):
    scene = BoardScene(fire_at((SHIP,), EMPTY, SHIP.cells()))
    by_one = picture(view, replace(scene, outlined=SHIP.cells()[:1]))
    assert by_one == picture(view, replace(scene, outlined=SHIP.cells()))
    assert by_one != picture(view, scene)


def test_every_shot_of_a_salvo_splashes(qtbot, monkeypatch):
    monkeypatch.setattr(board_view, "_ANIMATION_MS", 380)
    view = board_view.BoardView()
    qtbot.addWidget(view)
    view.resize(436, 434)
    cells = [Cell(1, 1), Cell(7, 7)]
    first = picture(view, BoardScene(fire_at((), EMPTY, cells)))
    qtbot.waitUntil(lambda: not view._frame().new_shots)
    last = view.grab().toImage()
    for cell in cells:
        middle = view.box(*cell).center().toPoint()
        assert last.pixelColor(middle) == theme.colour("miss") != first.pixelColor(middle)


def test_the_pointer_never_stays_off_the_board(view):
    view.point_at(Cell(9, 9))
    view.show_scene(BoardScene(Position(Rules(5, 5, (2,)))))
    assert view.pointer is None


def test_the_turn_button_can_be_reached_in_the_corner(view):
    assert view.turn_button() is None
    ship = Ship(9, 8, 2)
    view.show_scene(BoardScene(EMPTY, ships=(ship,), selected=ship))
    assert QRectF(view.rect()).contains(view.turn_button())


@pytest.mark.parametrize("stacked", [False, True])
@pytest.mark.parametrize("fleet", [RUSSIAN.fleet, CROWD, (15, 1)])
def test_a_strip_has_room_for_every_ship(qapp, fleet, stacked):
    strip = FleetStrip()
    strip.set_stacked(stacked)
    strip.show_fleet(fleet, [1])
    strip.resize(108 if stacked else 240, strip.sizeHint().height())
    boxes = strip.ship_boxes()
    assert [round(box.width() / box.height()) for box in boxes] == list(fleet)
    assert all(QRectF(strip.rect()).adjusted(-1, -1, 1, 1).contains(box) for box in boxes)
    assert not any(one.contains(other.center()) for one, other in pairwise(boxes))


@pytest.mark.parametrize("fleet", [RUSSIAN.fleet, CROWD, (15, 9, 7, 5, 3, 2, 1, 1)])
def test_the_dock_offers_the_ships_that_are_not_placed(qapp, fleet):
    dock = Dock()
    dock.resize(430, 200)
    dock.show_ships(fleet, [fleet[0], 1])
    boxes = [box for length in dict.fromkeys(fleet) for box in dock.waiting_boxes(length)]
    assert [dock.length_at(box.center()) for box in boxes] == list(fleet[1:-1])
    assert all(QRectF(dock.rect()).contains(box.center()) for box in boxes)
    assert dock.length_at(QPointF(50, 12)) is None  # The first ship has left.
    assert f"{fleet.count(1) - 1} to place" in written(dock)


def test_the_histogram_makes_room_for_an_unusual_fleet(qapp):
    histogram = ShotsHistogram()
    histogram.resize(430, 96)
    assert written(histogram) == []
    histogram.show_shots({48: 1, 55: 9, 61: 2}, 80.4)
    assert set(written(histogram)) == {"50", "60", "70", "80 shots", "Yours"}


def test_the_small_map_uses_the_same_scale(qapp):
    small = MiniMap()
    small.resize(100, 100)
    small.show_shares([[0.0, 0.5], [1.0, 0.2]])
    assert small.grab().toImage().pixelColor(75, 25) == heat(0.5)


def test_a_level_is_ticked_by_the_model_alone(qapp):
    chosen = []
    picker = LevelPicker({"easy": "Easy", "hard": "Hard"}, chosen.append)
    picker.show_value("hard")
    picker.buttons["easy"].click()
    assert chosen == ["easy"]
    assert [button.isChecked() for button in picker.buttons.values()] == [False, True]
