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
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from digitpad.gui.tabs import TABS
from digitpad.gui.widgets.dialogs import png_bytes
from tests.support.drawings import DIGITS
from tests.support.driver import Driver, dark_palette, pause

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def picture(app):
    pause(40)
    return Image.open(BytesIO(png_bytes(app.window.grab().toImage()))).convert("RGB")


def stills(app):
    app.draw(DIGITS["7"])
    app.train("Gradient descent", epochs=40)
    app.train("Plain pixels")
    app.train("Handwriting")
    app.click("log_scale")
    for title in TABS:
        app.tab(title)
        picture(app).save(IMAGES / f"{title.lower()}.png", optimize=True)


def animation(app):
    frames, moves = [], count()

    def film():
        frames.append(picture(app).resize((960, 540), Image.Resampling.LANCZOS))

    def hold(length):
        film()
        frames.extend(frames[-1:] * length)

    app.draw(DIGITS["3"], lambda: next(moves) % 5 or film())
    hold(6)
    app.fill("Gradient descent", epochs=24, row_limit=5000)
    for epoch in range(1, 25):
        app.click("step")
        app.wait(lambda at=epoch: app.work.models.current.results["epochs"] == at)
        film()
    app.click("pause")
    app.finish()
    app.choose("model", "Handwriting")
    app.click("clear")
    app.tab("Why")
    app.draw(DIGITS["7"], lambda: next(moves) % 3 or film())
    hold(14)
    palette = Image.fromarray(np.vstack(frames[::8])).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "tour.gif", save_all=True, append_images=rest, duration=140, loop=0)


def every_view(app, folder):
    app.draw(DIGITS["3"])
    models = {
        "handwriting": lambda: None,
        "pixels": lambda: app.choose("model", "Plain pixels"),
        "two-classes": lambda: app.train(classes="3,8"),
        "hidden": lambda: app.train("Hidden layer", row_limit=10_000),
    }
    for model, prepare in models.items():
        prepare()
        for size, scheme in product(((1280, 720), (1920, 1080)), ("light", "dark")):
            QApplication.setPalette(dark_palette() if scheme == "dark" else QPalette())
            app.window.resize(*size)
            for title in TABS:
                app.tab(title)
                picture(app).save(folder / f"{model}-{size[0]}-{scheme}-{title}.png")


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
