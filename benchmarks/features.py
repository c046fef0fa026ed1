"""Each feature, at its usual size and ten times that, through the window, the command line and
Python: `python -m benchmarks.features [NAME...]`, on a display. It prints a table."""

import os
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtWidgets import QApplication

from benchmarks.feature_cases import USUAL_SIZES, do_and_finish
from benchmarks.measure import python
from benchmarks.window import StallWatch
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.gui.launch import keep_the_window_quick
from digitpad.training.prepare import forget
from tests.support.driver import Driver, pause

HEADINGS = ("", "window, s", "its longest stall, ms", "command, s", "Python, s")


def seconds_of(call):
    started = perf_counter()
    call()
    return perf_counter() - started


def time_in_window(app, use):
    """Return the seconds until the window is done, and its longest stall, as texts."""
    watch = StallWatch()
    seconds = seconds_of(lambda: do_and_finish(app, use))
    stall = watch.stop()
    assert not app.error, app.error
    return [f"{seconds:.2f}", f"{stall:.0f}"]


def measure(feature, count):
    """Return the figures for a feature's row, as texts. A way that it lacks has an empty one."""
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["DIGITPAD_HOME"] = str(Path(folder, "home"))
        app = Driver()
        keep_the_window_quick(app.window)
        pause(300)
        in_window, words, call = feature(app, count)
        window_cells = time_in_window(app, in_window) if in_window else ["", ""]
        app.close()
        forget()
        command = f"{python('-m', 'digitpad', *words).seconds:.2f}" if words else ""
        in_python = f"{seconds_of(call):.2f}" if call else ""
    return [*window_cells, command, in_python]


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main(*names):
    _ = QApplication([])
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for feature, size in USUAL_SIZES.items():
        if names and feature.__name__ not in names:
            continue
        sizes = [size, 10 * size] if size else [None]
        columns = zip(*(measure(feature, count) for count in sizes), strict=True)
        cells = ["; ".join(filter(None, column)) for column in columns]
        print_row([feature.__doc__.format(size), *cells])
    print_row(["`--help`", "", "", f"{python('-m', 'digitpad', '--help').seconds:.2f}", ""])


if __name__ == "__main__":
    with one_blas_thread():  # as in the real launch
        main(*sys.argv[1:])
