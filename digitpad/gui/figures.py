"""Save or copy a view's figure. matplotlib is loaded, and draws, in a job."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from digitpad import progress
from digitpad.files.export.figures import ENDINGS, FIGURE, figure_format
from digitpad.files.outputs import check_output
from digitpad.gui.widgets import dialogs

if TYPE_CHECKING:
    from digitpad.gui.window import Window

Plotter = Callable[[Any], Any]
"""Given the `figures` package, it draws what a view showed when it was asked."""


def drawn(plotter: Plotter) -> tuple[Any, Any]:
    progress.report("Drawing the figure")
    figures = import_module("digitpad.figures")
    return figures, plotter(figures)


def save_figure(window: Window) -> None:
    work, plotter, name = window.work, window.tabs.tab.figure(), window.tabs.picked
    if path := dialogs.file_to_save(window, "Save figure", f"{name}.png", *ENDINGS[1:]):
        figure_format(path)
        check_output(path, FIGURE)

        def save() -> str:
            figures, figure = drawn(plotter)
            progress.report()  # the last chance to cancel
            figures.save_figure(figure, path)
            return f"Saved {path}."

        work.files.queue(save, work.messages.remark)


def copy_figure(window: Window) -> None:
    work, plotter = window.work, window.tabs.tab.figure()

    def paint() -> QImage:
        figures, figure = drawn(plotter)
        return QImage.fromData(figures.png_of(figure))

    def copy(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        work.messages.remark("The figure is on the clipboard.")

    work.files.start(paint, copy)
