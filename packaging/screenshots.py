"""Takes the manual's pictures from the real window: `.venv/bin/python packaging/screenshots.py`."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image
from PySide6.QtCore import QVariantAnimation

from driver import Driver
from searchlab.battleship.game import Fleet, Side
from searchlab.battleship.placement import PLACEMENTS
from searchlab.core.resources import resource
from searchlab.core.work import Progress
from searchlab.ui.images import png_of

DOCS = Path(__file__).resolve().parents[1] / "docs"
SCENE_MS, PAUSE_MS = 2400, 1400

Scene = list[Image.Image]


def grab(driver: Driver) -> Image.Image:
    driver.window.grab()  # Some views ask for their slow parts only when they are painted.
    fades = driver.window.findChildren(QVariantAnimation)
    driver.settle(until=lambda: all(fade.state() == fade.State.Stopped for fade in fades))
    return Image.open(BytesIO(png_of(driver.window.grab().toImage()))).convert("RGB")


def search(driver: Driver, frames: int) -> Scene:
    driver.settle()
    scene = []
    for frame in range(1, frames + 1):
        driver.seek(driver.maze.session.playback.length * frame // frames)
        scene.append(grab(driver))
    return scene


def battle(driver: Driver) -> Scene:
    session, rng = driver.play(shots=0), Random(4)
    game = replace(session.game, seed=0)
    for side in Side:  # The same game every time.
        ships = PLACEMENTS["uniform"](game.rules, rng, Progress())
        game = game.with_fleet(side, Fleet(ships, "uniform"))
    session.open(game)
    scene = []
    for shots in range(0, 25, 6):
        driver.play(shots)
        scene.append(grab(driver))
    return scene


def save_gif(scenes: list[Scene], file: Path) -> None:
    """A scene has one palette, so that a frame need hold only the pixels that changed."""
    frames, times = [], []
    for scene in scenes:
        sample = Image.fromarray(np.vstack([np.asarray(scene[at]) for at in (len(scene) // 2, -1)]))
        palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=100)
        frames += [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in scene]
        times += [SCENE_MS // len(scene)] * (len(scene) - 1) + [PAUSE_MS]
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=times, loop=0)


def main() -> None:
    driver = Driver("en")
    inspector, race = driver.maze.toolbar.panels["inspector"], driver.maze.toolbar.race

    inspector.click()
    stepping = search(driver, frames=15)
    inspector.click()
    race.click()
    racing = search(driver, frames=10)
    race.click()
    driver.solve(resource("mazes/round.png"))
    solving = search(driver, frames=7)
    firing = battle(driver)
    driver.solve(resource("mazes/rooms.txt"))
    driver.run_comparison()

    stills = {"maze": stepping[8], "race": racing[6], "picture": solving[-1]}
    for name, still in (stills | {"battleship": firing[-1], "compare": grab(driver)}).items():
        still.save(DOCS / f"{name}.png", optimize=True)
    save_gif([stepping, racing, solving, firing], DOCS / "tour.gif")
    driver.close()


if __name__ == "__main__":
    main()
