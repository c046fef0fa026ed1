"""Each feature, at its usual size and ten times that, through the window, the command line and
Python: `python -m benchmarks.features [NAME...]`, on a display. It prints a table."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

import digitpad
from benchmarks.measure import HERE, python
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.gui.launch import keep_the_window_quick
from digitpad.gui.widgets import dialogs
from digitpad.training.prepare import forget
from tests.support.drawings import write_jsonl, written
from tests.support.driver import Driver, pause
from tests.support.forms import frame

PLUGIN, L2S = HERE / "examples" / "plugin.py", "1e-6,1e-5,1e-4,1e-3,1e-2,0.1,1"
RNG = np.random.default_rng(7)


def rows(count):
    """MNIST's, moved by a pixel or so wherever one is needed again."""
    data = digitpad.load_data()
    moves = [(x, y) for x in (0, 1, -1, 2) for y in (0, 1, -1)][: count // len(data) + 1]
    images = np.concatenate([np.roll(data.images, move, (1, 2)) for move in moves])
    return images[:count], np.resize(data.targets, count)


def arrays(count):
    images, labels = rows(count)
    np.savez("data.npz", X=images, y=labels)
    return Path("data.npz").absolute()


def drawings(path, count):
    write_jsonl(path, [(d, written(d, RNG)) for d in ("0123456789" * count)[:count]])
    return path.absolute()


def model_file(**settings):
    digitpad.save_model(model := digitpad.train(limit=2000, epochs=2, **settings), "m.npz")
    return model, Path("m.npz").absolute()


def then(app, *steps):
    for step in steps:
        step()
        app.finish()


# Each of these sets up, and gives what the window does, the command's words, and the Python call.


def page(app, count):
    """Read a page of {} digits"""
    across = int(np.sqrt(count))
    cells = np.pad(rows(across**2)[0], ((0, 0), (6, 6), (0, 0))).reshape(across, across, 40, 28)
    sheet = Image.fromarray(255 - np.pad(np.vstack([np.hstack(line) for line in cells]), 20))
    sheet.resize((3 * sheet.width, 3 * sheet.height)).save(path := Path("page.jpg").absolute())
    return lambda: app.drop(path), ["predict", path], lambda: digitpad.predict(path)


def table(app, count):
    """Score a CSV file of {} rows"""
    frame(*rows(count)).to_csv(path := Path("data.csv").absolute(), index=False)

    def in_window():
        app.drop(path)
        app.tab("mistakes")

    # These are MNIST's training rows, which the model has learnt from.
    return in_window, ["evaluate", path, "--rows=all"], lambda: digitpad.evaluate(path, rows="all")


def training(app, path, preset, features, *flags):
    app.drop(path)
    app.fill(preset, **({"features": features} if flags else {}))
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
    then(app, lambda: app.work.open_plugins([PLUGIN]))
    return training(app, arrays(count), "pixels", "coarse", "--plugin", PLUGIN)


def classwork(app, count):
    """Train on {} writers' files of 30 drawings"""
    Path("class").mkdir()
    for writer in range(count):
        drawings(Path(f"class/{writer}.jsonl"), 30)
    return training(app, Path("class").absolute(), "handwriting", "directions")


def sweep(app, count):
    """Sweep seven L2s on the pixels of {} rows"""
    app.drop(path := arrays(count))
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
        then(app, lambda: work.drawings.import_file(path), lambda: work.teaching.use_drawings(True))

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
        then(app, lambda: app.work.sweep("seed", ",".join(map(str, range(50)))))
    return app.restart, None, None


USUAL = {page: 100, table: 10_000, pixels: 60_000, directions: 20_000, own: 60_000, classwork: 30}
USUAL |= {sweep: 6000, teach: 30, export: 100, figure: 10, runs: 100}


def seconds_of(call):
    started = perf_counter()
    call()
    return perf_counter() - started


def measure(feature, count):
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["DIGITPAD_HOME"] = str(Path(folder, "home"))
        app = Driver()
        keep_the_window_quick(app.window)
        pause(300)
        in_window, words, call = feature(app, count)
        ticks = [perf_counter()]
        timer = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=10)
        timer.timeout.connect(lambda: ticks.append(perf_counter()))
        timer.start()
        window = seconds_of(lambda: then(app, in_window))
        pause(20)
        timer.stop()
        assert not app.error, app.error
        app.close()
        forget()
        command = words and python("-m", "digitpad", *words).seconds
        times = [f"{t:.2f}" if t else "" for t in (window, command, call and seconds_of(call))]
        os.chdir(HERE)
    return [times[0], f"{1000 * np.diff(ticks).max():.0f}", *times[1:]]


def main(*names):
    _ = QApplication([])
    print("| | window, s | its longest stall, ms | command, s | Python, s |\n" + "|---" * 5 + "|")
    for feature, usual in USUAL.items():
        if feature.__name__ in names or not names:
            both = zip(measure(feature, usual), measure(feature, 10 * usual), strict=True)
            cells = [feature.__doc__.format(f"{usual:,}"), *(a and f"{a}; {b}" for a, b in both)]
            print(f"| {' | '.join(cells)} |", flush=True)
    print(f"| `--help` | | | {python('-m', 'digitpad', '--help').seconds:.2f} | |")


if __name__ == "__main__":
    with one_blas_thread():  # as in the real launch
        main(*sys.argv[1:])
