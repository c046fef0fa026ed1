"""Save or copy a view's figure. matplotlib is loaded, and draws, in a job."""

from __future__ import annotations

import gc
from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from digitpad import progress
from digitpad.gui.widgets import dialogs
from digitpad.store.export.figure_files import ENDINGS, FIGURE, figure_format
from digitpad.store.writing import check_output
from digitpad.workspace import Workspace

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Plotter = Callable[[], "Figure"]
"""A function that draws what a view showed when it was asked. It is called in a job."""


def plotter(function: str, *arguments: object, **keywords: object) -> Plotter:
    """Prepare a call of a "module:function" of digitpad's. Its slow import waits for the call."""

    def draw() -> Figure:
        progress.report("Drawing the figure")
        figure: Figure = resolve_name(f"digitpad.{function}")(*arguments, **keywords)
        return figure

    return draw


def save_figure(parent: QWidget, work: Workspace, draw: Plotter, name: str) -> None:
    path = dialogs.file_to_save(parent, "Save figure", f"{name}.png", *ENDINGS[1:])
    if not path:
        return
    figure_format(path)  # an ending that is no format's is refused before the work starts
    check_output(path, FIGURE)

    def save() -> str:
        from digitpad.figures import page

        figure = draw()
        progress.report()  # this is the last chance to cancel
        page.save_figure(figure, path)
        return f"Saved {path}."

    work.files.queue(save, work.messages.remark, after=free_the_figure)


def copy_figure(work: Workspace, draw: Plotter) -> None:
    def paint() -> QImage:
        from digitpad.figures import page

        return QImage.fromData(page.png_of(draw()))

    def copy(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        work.messages.remark("The figure is on the clipboard.")
        free_the_figure()

    work.files.start(paint, copy)


def free_the_figure() -> None:
    """A drawn figure can hold over 100 MB, in cycles that only a full collection frees."""
    gc.collect()
