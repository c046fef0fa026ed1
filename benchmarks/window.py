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
from digitpad.workspace.job import nothing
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
            verdict = window.findChild(QWidget, "verdict")
            if verdict:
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
SECONDS_BETWEEN_MOVES = 0.008  # a mouse reports 125 times a second


class PaintCounter(QObject):
    """It counts how often a widget is painted."""

    def __init__(self, widget):
        super().__init__()
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.count += 1
        return False


def latencies_of(app, stroke):
    """Measure the milliseconds from when each move is due until the bars are repainted."""
    paints = PaintCounter(app["probabilities"])
    latencies = []
    due = time.perf_counter()
    paints_seen = 0

    def wait_for_bars():
        nonlocal due, paints_seen
        while paints.count == paints_seen:
            QApplication.processEvents()
        latencies.append(time.perf_counter() - due)
        due = time.perf_counter() + SECONDS_BETWEEN_MOVES
        # Other views redraw during the pause, and any overrun counts against the next move.
        pause(round(1000 * SECONDS_BETWEEN_MOVES))
        due = min(due, time.perf_counter())
        paints_seen = paints.count

    app.draw([stroke], wait_for_bars)
    return 1000 * np.array(latencies)


def pen_latencies(app, points=2300):
    app.click("clear")
    turn = np.linspace(0, 120, points)
    loops = np.exp(1j * turn) * 0.25 + np.exp(-2.3j * turn) * 0.2  # the pen never stands still
    return latencies_of(app, 0.5 + np.column_stack([loops.real, loops.imag]))


def latencies_beside_nine_digits(app):
    """Measure the pen's latencies while the tenth digit of a number is written."""
    latencies = []
    for seed in range(8):
        strokes = written("1234567890", np.random.default_rng(seed))
        *others, last = (stroke / 6.6 + [0, 0.4] for stroke in strokes)
        app.click("clear")
        app.draw(others)
        latencies += latencies_of(app, last).tolist()
    return latencies


class StallWatch:
    """It finds the longest that the event loop is held up, from when it is made."""

    def __init__(self):
        self._ticks = [time.perf_counter()]
        self._timer = QTimer(timerType=Qt.TimerType.PreciseTimer, interval=10)
        self._timer.timeout.connect(lambda: self._ticks.append(time.perf_counter()))
        self._timer.start()

    def stop(self):
        """Return the longest stall, in milliseconds."""
        pause(20)
        self._timer.stop()
        return 1000 * np.diff(self._ticks).max()


@contextmanager
def watching_stalls(what):
    watch = StallWatch()
    yield
    print(f"longest stall, {what}: {watch.stop():.0f} ms")


def frames_a_second(app, name, move):
    """Count a plot's repaints while `move` is called, with the seconds so far, without a rest."""
    paints = PaintCounter(app[name].viewport())
    started = time.perf_counter()
    while (passed := time.perf_counter() - started) < 2:
        move(passed)
        pause(1)
    return paints.count / passed


def descent_frame_rates(app):
    descent = app.work.descent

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
    return rates


def boundary_frame_rates(app):
    plane = app.work.plane
    app.tab("boundary")
    rates = {}
    cases = {
        "a line": {},
        "degree 9 on 1,000 points": {"degree": 9, "rows": 1000},
        "32 hidden units": {"points": "spiral", "hidden": 32, "rows": 500},
    }
    for what, settings in cases.items():
        plane.set_up(BoundaryState(**settings))
        app.settle()
        rates[f"Boundary, dragging, {what}"] = frames_a_second(
            app, "decision_regions", lambda t: plane.move(0, t, t)
        )
    plane.change()
    rates["Boundary, playing, 32 hidden units"] = frames_a_second(app, "decision_regions", nothing)
    plane.reset()
    return rates


def training_seconds(app):
    app.click("start")
    while app.work.trainer.active:
        pause(100)
    assert not app.error, app.error
    return app.work.models.current.results["seconds"]


def time_the_launch():
    bare, ours = in_turns(lambda script: python("-c", LAUNCH + script), BARE, OURS, times=15)
    print(f"launch: {ours.seconds:.2f} s, {ours.seconds / bare.seconds:.2f} times a bare window")


def time_training(app, preset, *flags):
    app.fill(preset)
    with watching_stalls(f"training {preset}"):
        window = np.median([training_seconds(app) for _ in range(3)])
    terminal = np.median([train(*flags).record["seconds"] for _ in range(3)])
    print(f"  {window:.1f} s, {window / terminal:.2f} times the command line's")


def time_the_pen(app, tab):
    app.tab(tab)
    latencies = pen_latencies(app)
    early = np.quantile(latencies[:300], 0.95)
    late = np.quantile(latencies[2000:], 0.95)
    print(f"pen to bars, {tab} tab: {early:.1f} ms; past 2,000 points {late:.1f} ms")
    print(f"  with ten digits: {np.quantile(latencies_beside_nine_digits(app), 0.95):.1f} ms")


def time_compare(app):
    """Compare seven models: the sweep over L2 that noisy weights offer, and Handwriting."""
    app.choose("model", "Plain pixels")
    app.tab("weights")
    started = time.perf_counter()
    with watching_stalls("the sweep over L2, into Compare"):
        app.click("sweep_l2")
        app.settle()
        app.finish()
    print(f"  {time.perf_counter() - started:.1f} s")
    app.choose("model", "Handwriting")
    app.work.compare.toggle_model("Handwriting")
    app.settle()
    assert len(app["compared_rows"].table.rows) == 7
    time_the_pen(app, "weights")
    app["compare_view"].pick("classes")


def time_the_lessons(app):
    with watching_stalls("opening and leaving every lesson"):
        for path in app.course.bookmarks.paths():
            app.course.open(path)
            app.finish()
            app.course.close()
            app.settle()
    for path in app.course.bookmarks.paths():
        app.course.open(path)
        app.finish()
        with watching_stalls(f"turning the pages of {path.stem}"):
            while not app.course.is_at_last_page:
                app.click("next")
                app.settle()
    app.course.close()


def time_idling():
    pause(1000)
    before = time.process_time()
    pause(10_000)
    print(f"idle: {(time.process_time() - before) / 10:.2%} of a core")


def main():
    time_the_launch()
    home = TemporaryDirectory()
    os.environ["DIGITPAD_HOME"] = home.name
    data = digitpad.load_data().take(slice(42_000))
    kaggle = FORMS["Kaggle"](Path(home.name), data.images, data.targets)
    read_mnist.cache_clear()
    _ = QApplication([])
    app = Driver()
    keep_the_window_quick(app.window)
    pause(1000)

    time_training(app, "handwriting")
    time_training(app, "descent", "--features=pixels", "--optimizer=gd")
    with watching_stalls("loading a Kaggle file"):
        app.drop(kaggle)
    with watching_stalls("opening every tab"):
        for tab in TABS:
            app.tab(tab)
    frame_rates = descent_frame_rates(app) | boundary_frame_rates(app)
    for what, rate in frame_rates.items():
        print(f"frames a second, {what}: {rate:.0f}")
    app.choose("model", "Handwriting")
    time_the_pen(app, "train")
    time_the_pen(app, "why")
    time_compare(app)
    time_the_lessons(app)
    time_idling()
    app.close()


if __name__ == "__main__":
    with one_blas_thread():  # as in the real launch
        main()
