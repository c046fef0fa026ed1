"""Regenerate the docs' pictures from the real window.

    xvfb-run -s "-screen 0 1920x1200x24" python -m scripts.screenshots [--every-view FOLDER]

With --every-view, save each tab in each size, colour scheme and kind of model, to look over.
"""

import argparse
import os
from io import BytesIO
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication

from digitpad.gui.tabs import TABS
from digitpad.gui.widgets.dialogs import png_bytes
from digitpad.ink.examples import example
from digitpad.ink.strokes import Drawing
from tests.support.drawings import MINUS, PLUS
from tests.support.driver import Driver, pause

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZES = (1024, 700), (1280, 720), (1920, 1080)
CROSS = [np.array([[0, 0], [1, 1.0]]), np.array([[1, 0], [0, 1.0]])]


def picture(app):
    pause(40)
    return Image.open(BytesIO(png_bytes(app.window.grab().toImage()))).convert("RGB")


def fold(app):
    if app["l2"].isVisible():
        app.click("settings")


def stills(app):
    app.draw(example("4"))
    for preset, settings in (
        ("descent", {"epochs": 40}),
        ("hidden", {"epochs": 8}),
        ("pixels", {"l2": 0.001}),
    ):
        app.train(preset, **settings)
    fold(app)
    picture(app).save(IMAGES / "train.png", optimize=True)
    app.click("clear")
    app.draw(
        [
            s * 0.8 + [shift, 0.1]
            for digit, shift in (("4", -0.12), ("2", 0.36))
            for s in example(digit)
        ]
    )
    app.do("previous_character")
    app.choose("model", "Handwriting")
    pause(500)  # for the bars to come to rest
    app.work.plane.change(points="spiral", hidden=16, rows=300, l2=1e-5)
    for key in ("why", "weights", "mistakes", "boundary", "data", "lessons"):
        app.tab(key)
        app.wait(lambda: not (app.work.plane.is_playing and app.window.tabs.picked == "boundary"))
        picture(app).save(IMAGES / f"{key}.png", optimize=True)
    app.do("One step downhill")
    for step, name in ((2, "descent"), (5, "step")):
        app.course.go(step)
        app.click("next")
        app.wait(lambda: not app.work.descent.steps_to_play)
        app.settle()
        pause(300)
        picture(app).save(IMAGES / f"{name}.png", optimize=True)


def animation(app):
    frames, moves = [], count()

    def film():
        frames.append(picture(app).resize((960, 540), Image.Resampling.LANCZOS))

    def hold(length):
        film()
        frames.extend(frames[-1:] * length)

    app.click("example")
    while app.window.example.is_playing:
        film()
        pause(40)
    hold(10)
    app.draw(example("3"), lambda: next(moves) % 4 or film())
    hold(10)
    app.fill("descent", epochs=24, limit=5000)
    fold(app)
    for epoch in range(1, 25):
        app.click("step")
        app.wait(lambda at=epoch: app.work.models.current.results["epochs"] == at)
        film()
    app.click("pause")
    app.finish()
    hold(8)
    app.do("learn_from_drawing")
    for _ in range(3):
        app.settle()
        hold(4)
        app.click("practice_step")
    app.click("feed_1000")
    while app.work.practice.job.busy:
        film()
    hold(14)
    palette = Image.fromarray(np.vstack(frames[::8])).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "tour.gif", save_all=True, append_images=rest, duration=140, loop=0)


def every_view(app, folder):
    def thirteen():
        extras = {"+": PLUS, "−": MINUS, "x": CROSS}
        app.work.drawings.add_all(lambda: [Drawing(s, label) for label, s in extras.items()])
        app.settle()
        app.fill("pixels", limit=5000, l2=0.01)
        app.click("with_drawings")
        app.click("dismiss_remark")
        app.click("start")
        app.finish()

    app.draw(example("3"))
    models = {
        "handwriting": lambda: None,
        "pixels": lambda: app.choose("model", "Plain pixels"),
        "two": lambda: app.train(classes="3,8", l2=0.01),
        "hidden": lambda: app.train("hidden", limit=10_000),
        "thirteen": thirteen,
    }
    for model, prepare in models.items():
        prepare()
        app.tab("train")
        if model in ("two", "thirteen"):
            fold(app)
        for size, scheme in product(SIZES, ("light", "dark")):
            app.do(scheme)
            app.window.resize(*size)
            for key in TABS:
                app.tab(key)
                picture(app).save(folder / f"{model}-{size[0]}-{scheme}-{key}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every-view", type=Path, metavar="FOLDER")
    folder = parser.parse_args().every_view
    _ = QApplication([])
    for scene in [lambda app: every_view(app, folder)] if folder else [stills, animation]:
        with TemporaryDirectory() as os.environ["DIGITPAD_HOME"]:
            app = Driver()
            scene(app)
            app.close()


if __name__ == "__main__":
    main()
