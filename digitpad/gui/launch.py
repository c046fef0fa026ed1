"""Open the window, or say in one sentence why it cannot be opened. Qt alone would abort."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.errors import DigitpadError

PRELOAD_AFTER_MS = 100
CURE = "on Debian or Ubuntu, scripts/run installs what Qt needs"


def launch(plugins: Sequence[Path] = ()) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise DigitpadError("there is no display for the window; see --help for what needs none.")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # safe, because every save is atomic
    try:
        from PySide6.QtCore import qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise DigitpadError(f"Qt cannot be loaded ({error}); {CURE}.") from None

    qInstallMessageHandler(exit_if_fatal)
    app = QApplication.instance() or QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setApplicationName("digitpad")

    from digitpad.gui.crashes import CrashReporter
    from digitpad.gui.window import Window

    window = Window()
    sys.excepthook = CrashReporter(window).report
    window.show()
    if plugins:
        window.work.open_plugins(plugins)
    keep_the_window_quick(window)
    with one_blas_thread():  # its idle threads would spin between one pen move and the next
        return app.exec()


def keep_the_window_quick(window: Any) -> None:
    from PySide6.QtCore import QTimer

    sys.setswitchinterval(0.0002)  # a busy worker hands Python back to the window sooner
    gc.freeze()  # collections, which run on the GUI thread, then skip everything made so far
    load = partial(window.work.job().start, load_ahead, lambda _: gc.freeze())
    QTimer.singleShot(PRELOAD_AFTER_MS, window, load)


def load_ahead() -> None:
    """What the other tabs need, and what takes long enough to load to be felt."""
    from digitpad.data.opening import read_mnist

    for name in ("pyqtgraph", "contourpy"):
        import_module(name)
    read_mnist("test")


def exit_if_fatal(kind: Any, context: Any, message: str) -> None:
    if kind.name == "QtFatalMsg":
        print(f"digitpad: {why_no_window()}.", file=sys.stderr, flush=True)
        os._exit(2)


def why_no_window() -> str:
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        for plugin in plugins.glob("platforms/libqxcb.so"):
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return f"a system library is missing ({error}); {CURE}"
    screen = " or ".join(filter(None, map(os.environ.get, ("QT_QPA_PLATFORM", "DISPLAY"))))
    return f"the display ({screen or 'the default one'}) cannot be opened"
