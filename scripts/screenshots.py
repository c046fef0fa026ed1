"""Regenerate the docs' pictures from the real window.

    xvfb-run -s "-screen 0 1920x1200x24" python -m scripts.screenshots [--every-view FOLDER]

With --every-view, save each tab in each size, colour scheme and kind of model, to look over.
"""

import argparse
import os
from functools import partial
from io import BytesIO
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication

from digitpad.course.lesson_files import SHIPPED_LESSONS
from digitpad.gui.tabs import TABS
from digitpad.gui.widgets.images import png_bytes
from digitpad.ink.examples import example
from digitpad.ink.strokes import Drawing
from tests.support.classes import hand_in
from tests.support.drawings import MINUS, PLUS
from tests.support.driver import Driver, pause
from tests.support.typed_code import ANSWERS, LESSON, type_answer

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SIZES = ((1024, 700), (1280, 720), (1920, 1080))
CROSS = [np.array([[0, 0], [1, 1.0]]), np.array([[1, 0], [0, 1.0]])]


def picture(app):
    pause(40)
    return Image.open(BytesIO(png_bytes(app.window.grab().toImage()))).convert("RGB")


def save_still(app, name):
    picture(app).save(IMAGES / f"{name}.png", optimize=True)


def fold_settings(app):
    if app["l2"].isVisible():
        app.click("settings")


def stills(app):
    app.draw(example("4"))
    app.train("descent", epochs=40)
    app.train("hidden", epochs=8)
    app.train("pixels", l2=0.001)
    fold_settings(app)
    save_still(app, "train")
    app.click("clear")
    for digit, shift in (("4", -0.12), ("2", 0.36)):
        app.draw([stroke * 0.8 + [shift, 0.1] for stroke in example(digit)])
    app.do("previous_character")
    app.choose("model", "Handwriting")
    pause(500)  # for the bars to come to rest
    app.work.plane.change(points="spiral", hidden=16, rows=300, l2=1e-5)
    for key in ("why", "weights", "mistakes", "boundary", "data", "lessons"):
        app.tab(key)
        app.wait(lambda: not (app.work.plane.is_playing and app.window.tabs.picked == "boundary"))
        save_still(app, key)
    compare_still(app)
    descent_stills(app)
    lesson_still(app)
    code_still(app)


def compare_still(app):
    app.click("clear")
    app.draw(example("4"))
    app.choose("model", "Plain pixels")
    app.tab("weights")
    app.click("sweep_l2")
    app.settle()
    app.finish()
    pause(500)
    save_still(app, "compare")
    app["compare_view"].pick("classes")
    app.choose("model", "Handwriting")


def descent_stills(app):
    app.tab("descent")
    app.work.descent.change(optimizer="all")
    for _ in range(12):
        app.click("descent_step")
    app.settle()
    save_still(app, "descent")
    app.click("clear")
    app.draw(example("3"))
    app.do("learn_from_drawing")
    app.settle()
    app.click("feed_1000")
    app.settle()
    pause(500)
    save_still(app, "step")


def lesson_still(app):
    app.course.random.seed(0)
    app.course.open(SHIPPED_LESSONS / "06-gradient.toml", "nudge")
    app.work.by_hand.change(nudged=("z1", "z7"))
    usual_slip = app.course.step.slips[0].number.number(app.course.names)
    app.type("answer_box", f"{usual_slip:.2f}")
    app.click("check")
    app.settle()
    pause(300)
    save_still(app, "lesson")


def code_still(app):
    app.course.open(LESSON)
    for name in ("scores", "softmax", "loss"):
        type_answer(app, ANSWERS[name])
        app.click("check_code")
        app.settle()
        app.click("next")
    type_answer(app, ANSWERS["gradient"].replace(" / len(X)", ""))
    app.click("check_code")
    app.settle()
    pause(300)
    save_still(app, "code")


def writers_still(app):
    with TemporaryDirectory() as folder:
        app.drop(hand_in(Path(folder) / "Lab 1", seats=18))
        app.work.writers.set_used("seat-02", False)
        app.settle()
        save_still(app, "writers")


def animation(app):
    frames = []
    moves = count()

    def film():
        frames.append(picture(app).resize((960, 540), Image.Resampling.LANCZOS))

    def film_every_fourth_move():
        if next(moves) % 4 == 0:
            film()

    def hold(length):
        film()
        frames.extend(frames[-1:] * length)

    app.click("example")
    while app.window.example.is_playing:
        film()
        pause(40)
    hold(10)
    app.draw(example("3"), film_every_fourth_move)
    hold(10)
    app.fill("descent", epochs=24, limit=5000)
    fold_settings(app)
    for epoch in range(1, 25):
        app.click("step")
        app.wait(lambda epoch=epoch: app.work.models.current.results["epochs"] == epoch)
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
    save_gif(frames, IMAGES / "tour.gif")


def save_gif(frames, path):
    """All frames share one palette, so that still parts do not flicker."""
    palette = Image.fromarray(np.vstack(frames[::8])).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=140, loop=0)


def every_view(app, folder):
    def train_thirteen_classes():
        extras = {"+": PLUS, "−": MINUS, "x": CROSS}
        drawings = [Drawing(strokes, label) for label, strokes in extras.items()]
        app.work.drawings.add_all(lambda: drawings)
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
        "thirteen": train_thirteen_classes,
    }
    for model, prepare in models.items():
        prepare()
        app.tab("train")
        if model in ("two", "thirteen"):
            fold_settings(app)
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
    scenes = [partial(every_view, folder=folder)] if folder else [stills, writers_still, animation]
    for scene in scenes:
        with TemporaryDirectory() as home:
            os.environ["DIGITPAD_HOME"] = home
            app = Driver()
            scene(app)
            app.close()


if __name__ == "__main__":
    main()
