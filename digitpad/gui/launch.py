"""Open the window, or say in one sentence why it cannot be opened. Qt alone would abort."""

from __future__ import annotations

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.errors import DigitpadError
from digitpad.heap import share_one_heap

# Qt is imported inside the functions, since loading it may fail.
if TYPE_CHECKING:
    from PySide6.QtCore import QMessageLogContext, QtMsgType

    from digitpad.gui.window import Window

PRELOAD_AFTER_MS = 100
SWITCH_SECONDS = 0.0002  # a busy worker hands Python back to the window this soon
DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
CURE = "on Debian or Ubuntu, scripts/run installs what Qt needs"


def launch(plugins: Sequence[Path] = ()) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, DISPLAY_VARIABLES)):
        raise DigitpadError("there is no display for the window; see --help for what needs none.")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # this is safe, because every save is atomic
    share_one_heap()
    gc.disable()  # imports leave no garbage to look for; the window's Collector takes over
    try:
        from PySide6.QtCore import qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise DigitpadError(f"Qt cannot be loaded ({error}); {CURE}.") from None

    qInstallMessageHandler(exit_if_fatal)
    app = QApplication.instance() or QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    app.setApplicationName("digitpad")
    QApplication.setDesktopFileName("digitpad")  # Wayland would name the app after Python

    from digitpad.gui.crashes import CrashReporter
    from digitpad.gui.window import Window

    window = Window()
    sys.excepthook = CrashReporter(window).report
    window.open()
    if plugins:
        window.work.open_plugins(plugins)
    keep_the_window_quick(window)
    with one_blas_thread():  # BLAS's idle threads would spin between the pen's moves
        return app.exec()


def keep_the_window_quick(window: Window) -> None:
    from PySide6.QtCore import QTimer

    def freeze_again(_: None) -> None:
        if not window.course.lesson:  # a frozen lesson could never be freed
            gc.freeze()

    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # collections, which run on the GUI thread, then skip everything made so far
    loading = window.work.job()
    QTimer.singleShot(PRELOAD_AFTER_MS, window, lambda: loading.start(load_ahead, freeze_again))


def load_ahead() -> None:
    """Load what the other tabs need, where that takes long enough to be felt."""
    from digitpad.data.opening import read_mnist

    for name in ("pyqtgraph", "contourpy"):
        import_module(name)
    read_mnist("test")


def exit_if_fatal(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    from PySide6.QtCore import QtMsgType

    if kind == QtMsgType.QtFatalMsg:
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
    displays = [os.environ.get(name) for name in ("QT_QPA_PLATFORM", "DISPLAY")]
    display = " or ".join(filter(None, displays)) or "the default one"
    return f"the display ({display}) cannot be opened"
