"""100 runs, then random actions: `python -m benchmarks.endurance [SEED [ACTIONS]]`. For Linux."""

import os
import resource
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

import digitpad
from digitpad.engine.fast.blocks import POOL_NAME, one_blas_thread
from digitpad.heap import share_one_heap
from tests.support.driver import Driver
from tests.support.walk import walk

RUNS = 100
ACTIONS = 10_000


def report(moment):
    """Print the memory as a system monitor would show it, with nothing cleared up beforehand."""
    _, resident_pages, *_ = Path("/proc/self/statm").read_text("utf-8").split()
    now = int(resident_pages) * os.sysconf("SC_PAGE_SIZE") / 1e6
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    seconds = time.process_time()
    print(f"{moment}: {now:.0f} MB, peak {peak:.0f} MB, {seconds:.1f} s of processor", flush=True)


def note_problems():
    """Return a list that Qt's warnings and all uncaught exceptions are added to from now on."""
    problems = []

    def note_exception(kind, error, trace):
        problems.append(error)
        sys.__excepthook__(kind, error, trace)

    qInstallMessageHandler(lambda kind, context, message: problems.append(message))
    sys.excepthook = note_exception
    return problems


def threads_left():
    """The pool that works on blocks of rows is left out, since it lives as long as the process."""
    others = [thread for thread in threading.enumerate() if thread is not threading.main_thread()]
    return [thread.name for thread in others if not thread.name.startswith(POOL_NAME)]


@one_blas_thread()  # as in the real launch
def main(seed=0, actions=ACTIONS):
    share_one_heap()
    home = TemporaryDirectory()
    os.environ["DIGITPAD_HOME"] = home.name
    _ = QApplication([])
    problems = note_problems()
    data = digitpad.load_data().take(slice(1500))
    data_file = Path(home.name, "digits.npz")
    test = data.take(slice(3))
    np.savez(
        data_file,
        x_train=data.images,
        y_train=data.targets,
        x_test=test.images,
        y_test=test.targets,
    )

    app = Driver()
    for number in range(1, RUNS + 1):
        app.train(limit=2000, seed=number)
        if number % 20 == 0:
            report(f"after {number} runs")
    walk(app, int(actions), int(seed), data_file, setattr)
    report("after the walk")
    app.close()
    leaked = threads_left()
    print(f"problems: {problems}; threads left: {leaked}")
    return bool(problems or leaked)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
