"""Each feature, at its usual size and ten times that, through the window, the command line and
Python: `python -m benchmarks.features [NAME...]`, on a display. It prints a table."""

import os
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication

import digitpad
from benchmarks.measure import HERE, python
from benchmarks.window import StallWatch
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.gui.launch import keep_the_window_quick
from digitpad.gui.widgets import dialogs
from digitpad.training.prepare import forget
from tests.support.drawings import write_jsonl, written
from tests.support.driver import Driver, pause
from tests.support.forms import frame

PLUGIN = HERE / "examples" / "plugin.py"
L2S = "1e-6,1e-5,1e-4,1e-3,1e-2,0.1,1"
RNG = np.random.default_rng(7)


def rows(count):
    """Return MNIST's images and labels. An image that is needed again is moved a little."""
    data = digitpad.load_data()
    moves = [(x, y) for x in (0, 1, -1, 2) for y in (0, 1, -1)][: count // len(data) + 1]
    images = np.concatenate([np.roll(data.images, move, (1, 2)) for move in moves])
    return images[:count], np.resize(data.targets, count)


def arrays(count):
    images, labels = rows(count)
    np.savez("data.npz", X=images, y=labels)
    return Path("data.npz").absolute()


def drawings(path, count):
    digits = [str(index % 10) for index in range(count)]
    write_jsonl(path, [(digit, written(digit, RNG)) for digit in digits])
    return path.absolute()


def model_file(**settings):
    model = digitpad.train(limit=2000, epochs=2, **settings)
    digitpad.save_model(model, "m.npz")
    return model, Path("m.npz").absolute()


def do_and_finish(app, *steps):
    for step in steps:
        step()
        app.finish()


# Each feature's function sets it up, and returns three ways to use it: a function that uses the
# window, a command's words, and a function that calls Python. Its docstring is its row's title.


def page(app, count):
    """Read a page of {} digits"""
    across = int(np.sqrt(count))
    images, _ = rows(across**2)
    spaced = np.pad(images, ((0, 0), (6, 6), (0, 0)))
    lines = [np.hstack(line) for line in np.split(spaced, across)]
    sheet = Image.fromarray(255 - np.pad(np.vstack(lines), 20))
    path = Path("page.jpg").absolute()
    sheet.resize((3 * sheet.width, 3 * sheet.height)).save(path)
    return lambda: app.drop(path), ["predict", path], lambda: digitpad.predict(path)


def table(app, count):
    """Score a CSV file of {} rows"""
    path = Path("data.csv").absolute()
    frame(*rows(count)).to_csv(path, index=False)

    def in_window():
        app.drop(path)
        app.tab("mistakes")

    # These are MNIST's training rows, which the model has learnt from.
    return in_window, ["evaluate", path, "--rows=all"], lambda: digitpad.evaluate(path, rows="all")


def training(app, path, preset, features, *flags):
    app.drop(path)
    if flags:  # a plug-in's features are in no preset
        app.fill(preset, features=features)
    else:
        app.fill(preset)
    forget()
    words = ["train", path, "--features", features, "--out", "m.npz", *flags]
    return lambda: app.click("start"), words, lambda: digitpad.train(path, features=features)


def pixels(app, count):
    """Train on the pixels of {} rows"""
    return training(app, arrays(count), "pixels", "pixels")


def directions(app, count):
    """Train Handwriting's recipe on {} rows"""
    return training(app, arrays(count), "handwriting", "directions")


def own(app, count):
    """Train on a plug-in's features of {} rows"""
    do_and_finish(app, lambda: app.work.open_plugins([PLUGIN]))
    digitpad.load_plugin(PLUGIN)
    return training(app, arrays(count), "pixels", "coarse", "--plugin", PLUGIN)


def classwork(app, count):
    """Train on {} writers' files of 30 drawings"""
    Path("class").mkdir()
    for writer in range(count):
        drawings(Path(f"class/{writer}.jsonl"), 30)
    return training(app, Path("class").absolute(), "handwriting", "directions")


def sweep(app, count):
    """Sweep seven L2s on the pixels of {} rows"""
    path = arrays(count)
    app.drop(path)
    app.fill("pixels")
    return (
        lambda: app.work.sweep("l2", L2S),
        ["sweep", path, "--features", "pixels", "--over", f"l2={L2S}"],
        lambda: digitpad.sweep(path, features="pixels", over=f"l2={L2S}"),
    )


def teach(app, count):
    """Teach {} drawings"""
    path = drawings(Path("mine.jsonl"), count)

    def in_window():
        work = app.work
        do_and_finish(
            app, lambda: work.drawings.import_file(path), lambda: work.teaching.use_drawings(True)
        )

    return in_window, ["teach", path, "--out", "m.npz"], None


def export(app, count):
    """Export {} hidden units as ONNX"""
    model, path = model_file(hidden=count)
    app.drop(path)
    return (
        lambda: app.work.models.export(Path("a.onnx")),
        ["export", "--model", path, "--out", "m.onnx"],
        lambda: digitpad.export(model, "b.onnx"),
    )


def figure(app, count):
    """Save a figure of {} classes' weights"""
    images, labels = rows(2000)
    model, path = model_file(data=(images, labels + 10 * (np.arange(2000) % (count // 10))))
    app.drop(path)
    app.tab("weights")
    dialogs.file_to_save = lambda *_: Path("a.png")
    return (
        lambda: app.do("save_figure"),
        None,
        lambda: digitpad.plot_weights(model).savefig("b.png"),
    )


def runs(app, count):
    """Reopen with {} kept runs"""
    for _ in range(count // 50):
        app.fill(limit=20, epochs=1)
        do_and_finish(app, lambda: app.work.sweep("seed", ",".join(map(str, range(50)))))
    return app.restart, None, None


USUAL_SIZES = {
    page: 100,
    table: 10_000,
    pixels: 60_000,
    directions: 20_000,
    own: 60_000,
    classwork: 30,
    sweep: 6000,
    teach: 30,
    export: 100,
    figure: 10,
    runs: 100,
}
HEADINGS = ("", "window, s", "its longest stall, ms", "command, s", "Python, s")


def seconds_of(call):
    started = perf_counter()
    call()
    return perf_counter() - started


def measure(feature, count):
    """Return the figures for a feature's row, as texts. A way that it lacks has an empty one."""
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["DIGITPAD_HOME"] = str(Path(folder, "home"))
        app = Driver()
        keep_the_window_quick(app.window)
        pause(300)
        in_window, words, call = feature(app, count)
        watch = StallWatch()
        window_seconds = seconds_of(lambda: do_and_finish(app, in_window))
        stall = watch.stop()
        assert not app.error, app.error
        app.close()
        forget()
        command = f"{python('-m', 'digitpad', *words).seconds:.2f}" if words else ""
        in_python = f"{seconds_of(call):.2f}" if call else ""
    return [f"{window_seconds:.2f}", f"{stall:.0f}", command, in_python]


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main(*names):
    _ = QApplication([])
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for feature, size in USUAL_SIZES.items():
        if names and feature.__name__ not in names:
            continue
        pairs = zip(measure(feature, size), measure(feature, 10 * size), strict=True)
        cells = [f"{usual}; {tenfold}" if usual else "" for usual, tenfold in pairs]
        print_row([feature.__doc__.format(f"{size:,}"), *cells])
    print_row(["`--help`", "", "", f"{python('-m', 'digitpad', '--help').seconds:.2f}", ""])


if __name__ == "__main__":
    with one_blas_thread():  # as in the real launch
        main(*sys.argv[1:])
