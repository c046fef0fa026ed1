"""10,000 random actions, then 100 runs: `python -m benchmarks.endurance [SEED]`. For Linux."""

import gc
import os
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

import digitpad
from digitpad.engine.fast.blocks import POOL_NAME
from tests.support.driver import Driver
from tests.support.forms import FORMS
from tests.support.walk import walk


def megabytes():
    gc.collect()
    return (
        int(Path("/proc/self/statm").read_text("utf-8").split()[1])
        * os.sysconf("SC_PAGESIZE")
        / 1e6
    )


def main(seed=0):
    home, problems = TemporaryDirectory(), []
    os.environ["DIGITPAD_HOME"] = home.name
    _ = QApplication([])
    qInstallMessageHandler(lambda kind, context, message: problems.append(message))
    sys.excepthook = lambda *error: (problems.append(error[1]), sys.__excepthook__(*error))
    data = digitpad.load_data().take(slice(1500))

    app = Driver()
    for number in range(1, 101):
        app.train(limit=2000, seed=number)
        if number % 20 == 0:
            print(f"after {number} runs: {megabytes():.0f} MB", flush=True)
    walk(
        app, 10_000, int(seed), FORMS["Keras"](Path(home.name), data.images, data.targets), setattr
    )
    app.close()
    # The pool that works on blocks of rows lives as long as the process.
    leaked = [t.name for t in threading.enumerate()[1:] if not t.name.startswith(POOL_NAME)]
    print(f"after the walk: {megabytes():.0f} MB; problems: {problems}; threads left: {leaked}")
    return bool(problems or leaked)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
