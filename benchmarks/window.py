"""How quick the real window is: `python -m benchmarks.window`, on a display or under xvfb-run."""

import os
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

import digitpad
from benchmarks.measure import in_turns, python, train
from digitpad.data.opening import read_mnist
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.gui.launch import keep_the_window_quick
from digitpad.gui.tabs import TABS
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.two_numbers.walking import MAX_STEPS
from tests.support.drawings import written
from tests.support.driver import Driver, pause
from tests.support.forms import FORMS

# Each child ends as soon as its window is on the screen, and digitpad's pad has answered a stroke.
LAUNCH = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
def check():
    for window in app.topLevelWidgets():
        if window.isVisible() and window.windowHandle().isExposed():
            if verdict := window.findChild(QWidget, "verdict"):
                window.work.pad.begin(0.5, 0.5)
                assert verdict.text()
            window.repaint()
            os._exit(0)
app = QApplication([])
timer = QTimer(timeout=check)
timer.start(1)
"""
BARE = "import pyqtgraph; plot = pyqtgraph.PlotWidget(); plot.show(); app.exec()"
OURS = "from digitpad.cli import main; main([])"


class Painted(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def latencies_of(app, stroke):
    """Milliseconds from when a move is due, 125 times a second, until the bars are repainted."""
    painted, latencies = Painted(), []
    app["probabilities"].installEventFilter(painted)
    due, seen = time.perf_counter(), 0

    def wait_for_bars():
        nonlocal due, seen
        while painted.count == seen:
            QApplication.processEvents()
        latencies.append(time.perf_counter() - due)
        due = time.perf_counter() + 0.008
        pause(8)  # other views redraw here, and any overrun counts against the next move
        due, seen = min(due, time.perf_counter()), painted.count

    app.draw([stroke], wait_for_bars)
    return 1000 * np.array(latencies)


def pen_latencies(app, points=2300):
    app.click("clear")
    turn = np.linspace(0, 120, points)
    loops = np.exp(1j * turn) * 0.25 + np.exp(-2.3j * turn) * 0.2  # the pen never stands still
    return latencies_of(app, 0.5 + np.column_stack([loops.real, loops.imag]))


def latencies_beside_nine_digits(app):
    """The same, while the tenth digit of a number is written."""
    latencies = []
    for seed in range(8):
        strokes = written("1234567890", np.random.default_rng(seed))
        *others, last = (stroke / 6.6 + [0, 0.4] for stroke in strokes)
        app.click("clear")
        app.draw(others)
        latencies += latencies_of(app, last).tolist()
    return latencies


@contextmanager
def watching_stalls(what):
    ticks = [time.perf_counter()]
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=10)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    pause(20)
    timer.stop()
    print(f"longest stall, {what}: {1000 * np.diff(ticks).max():.0f} ms")


def frames_a_second(app, name, move):
    """How often a plot is repainted while `move` is called for it, as fast as it can keep up."""
    painted, started = Painted(), time.perf_counter()
    app[name].viewport().installEventFilter(painted)
    while (passed := time.perf_counter() - started) < 2:
        move(passed)
        pause(1)
    return painted.count / passed


def time_the_moving_pictures(app):
    descent, plane = app.work.descent, app.work.plane

    def play(_):
        if not descent.can_step:
            descent.reset()
        descent.step()

    app.tab("descent")
    descent.change(optimizer="all")
    rates = {
        "dragging the dot": frames_a_second(app, "landscape", lambda t: descent.move_dot(t, -t)),
        "dragging a point": frames_a_second(
            app, "landscape", lambda t: descent.move_point(30, 2 + t)
        ),
        "playing five optimizers": frames_a_second(app, "landscape", play),
    }
    descent.reset()
    for _ in range(MAX_STEPS):
        descent.step()
    rates["sliding L2 under five whole paths"] = frames_a_second(
        app, "landscape", lambda t: descent.change(l2=t / 20)
    )
    app.tab("boundary")
    for what, settings in {
        "a line": {},
        "degree 9 on 1,000 points": {"degree": 9, "rows": 1000},
        "32 hidden units": {"points": "spiral", "hidden": 32, "rows": 500},
    }.items():
        plane.set_up(BoundaryState(**settings))
        app.settle()
        rates[f"Boundary, dragging, {what}"] = frames_a_second(
            app, "decision_regions", lambda t: plane.move(0, t, t)
        )
    plane.change()
    rates["Boundary, playing, 32 hidden units"] = frames_a_second(app, "decision_regions", float)
    plane.reset()
    for what, rate in rates.items():
        print(f"frames a second, {what}: {rate:.0f}")


def training_seconds(app):
    app.click("start")
    while app.work.trainer.active:
        pause(100)
    assert not app.error, app.error
    return app.work.models.current.results["seconds"]


def main():
    bare, ours = in_turns(lambda script: python("-c", LAUNCH + script), BARE, OURS, times=15)
    print(f"launch: {ours.seconds:.2f} s, {ours.seconds / bare.seconds:.2f} times a bare window")

    home = TemporaryDirectory()
    os.environ["DIGITPAD_HOME"] = home.name
    data = digitpad.load_data().take(slice(42_000))
    kaggle = FORMS["Kaggle"](Path(home.name), data.images, data.targets)
    read_mnist.cache_clear()
    _ = QApplication([])
    app = Driver()
    keep_the_window_quick(app.window)
    pause(1000)

    for preset, flags in (
        ("handwriting", []),
        ("descent", ["--features=pixels", "--optimizer=gd"]),
    ):
        app.fill(preset)
        with watching_stalls(f"training {preset}"):
            window = np.median([training_seconds(app) for _ in range(3)])
        terminal = np.median([train(*flags).record["seconds"] for _ in range(3)])
        print(f"  {window:.1f} s, {window / terminal:.2f} times the command line's")
    with watching_stalls("loading a Kaggle file"):
        app.drop(kaggle)
    with watching_stalls("opening every tab"):
        for title in TABS:
            app.tab(title)

    time_the_moving_pictures(app)
    app.choose("model", "Handwriting")
    for title in ("train", "why"):
        app.tab(title)
        latencies = pen_latencies(app)
        first, last = (np.quantile(part, 0.95) for part in (latencies[:300], latencies[2000:]))
        print(f"pen to bars, {title} tab: {first:.1f} ms; past 2,000 points {last:.1f} ms")
        print(f"  with ten digits: {np.quantile(latencies_beside_nine_digits(app), 0.95):.1f} ms")

    pause(1000)
    before = time.process_time()
    pause(10_000)
    print(f"idle: {(time.process_time() - before) / 10:.2%} of a core")
    app.close()


if __name__ == "__main__":
    with one_blas_thread():  # as in the real launch
        main()
