"""The figure of what a workbench shows: the open tab, the pad, or the parts that a step names."""

from PySide6.QtWidgets import QWidget

from digitpad.course.guide import Course
from digitpad.course.lesson_targets import PAD_PARTS
from digitpad.errors import InputError
from digitpad.figures.pad_chart import PadChart
from digitpad.gui import figure_saving
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.pad.panel import PadPanel
from digitpad.gui.sides import Side, Sides
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.widgets.dialogs import as_file_name


class ViewFigure:
    """What Save figure and Copy figure draw."""

    def __init__(self, course: Course, sides: Sides, tabs: Pages) -> None:
        self._course = course
        self._work = course.work
        self._sides = sides
        self._tabs = tabs

    def exists(self) -> bool:
        return self._is_of_tab or self._has_pad

    def save(self, window: QWidget) -> None:
        figure_saving.save_figure(window, self._work, self._plotter(), self._file_name())

    def copy(self) -> None:
        figure_saving.copy_figure(self._work, self._plotter())

    def _plotter(self) -> Plotter:
        """Capture what is in view now, so that another thread can draw it later."""
        is_blank = self._work.pad.sheet.is_blank
        if not self._is_of_tab:
            if is_blank:
                raise InputError("There is nothing on the pad yet. Draw a digit first.")
            return plotter("figures.pad_figure:plot_pad", self._pad_chart())
        of_tab = self._tabs.tab.figure()
        if is_blank or not self._has_pad:
            return of_tab
        return plotter("figures.pad_figure:add_pad", of_tab, self._pad_chart())

    def _file_name(self) -> str:
        """A name, with no ending, that tells this view's figure from the others'."""
        course = self._course
        if course.lesson and course.step and self._tabs.picked == course.step.tab:
            number = course.step_index + 1
            return as_file_name(f"{course.lesson.path.stem} step {number} {course.step.title}")
        if self._is_of_tab:
            return as_file_name(f"{self._tabs.picked} {self._tabs.tab.figure_name()}")
        return as_file_name(f"pad {self._work.pad.reading.on_one_line}")

    @property
    def _is_of_tab(self) -> bool:
        return self._sides.shows(Side.TABS) and self._tabs.has_figure

    @property
    def _has_pad(self) -> bool:
        """Whether the figure has the pad. The figure of a whole tab leaves it out."""
        is_beside_whole_tab = self._sides.shows(Side.TABS) and self._tabs.parts is None
        return self._sides.shows(Side.PAD) and not is_beside_whole_tab

    def _pad_chart(self) -> PadChart:
        panel = self._sides.findChild(PadPanel)
        assert panel
        pad = self._work.pad
        photo = pad.sheet.photo
        return PadChart(
            parts=panel.parts or PAD_PARTS,
            model=pad.model,
            model_name=self._work.models.current_name,
            strokes=pad.sheet.strokes,
            picture=photo.pixels if photo else pad.sheet.picture,
            image=pad.image,
            reading=pad.reading,
            character=pad.character,
        )
