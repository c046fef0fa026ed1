"""The Writers page: who wrote a data set, how well each is read, and who is left out."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from digitpad.data.formats import picture_files
from digitpad.errors import InputError
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.data.sheet_dialog import SheetDialog
from digitpad.gui.tabs.data.writers_table import WritersTable
from digitpad.gui.transfers import local_files
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import STRETCH, column, panel, row
from digitpad.gui.widgets.text import Label, named
from digitpad.workspace import Workspace
from digitpad.workspace.data_source import Source
from digitpad.workspace.writer_sheet import WriterSheet

PROGRESS_STEPS = 100


class WritersPage(QWidget):
    """The table of writers. Its `buttons` are for the foot of the card that it is on."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self.table = WritersTable()
        self._passed_over = named(Label(tone="warning").wrapped(), "passed_over")
        lines = column(self.table.make_headings(), (self.table, 1), gap=0)
        self.setLayout(column((lines, 1), self._passed_over))
        self.setAcceptDrops(True)
        self.buttons = self._make_buttons()

        self.table.ticked.connect(self._set_used)
        self.table.picked.connect(lambda name: work.data_view.change(writer=name))
        work.lab.progressed.connect(self._show_progress)

    def _make_buttons(self) -> QWidget:
        lab = self._work.lab
        self._progress = named(QProgressBar(textVisible=False), "scoring_progress", "Scoring")
        self._progress.setRange(0, PROGRESS_STEPS)
        self._stop = Button("stop_scoring", "Stop", "Stop scoring the writers.", lab.stop, "link")
        hint = "Score each writer by a model that is trained on the others."
        self._start = Button("score_writers", "Score the writers", hint, lab.start, "link")
        hint = "Add a photo of one person’s characters as a writer. You can drop it here too."
        self._add_sheet = Button("add_sheet", "Add a sheet…", hint, self._choose_sheet)
        scoring = row(self._start, (self._progress, 3), self._stop, STRETCH)
        return panel(row((scoring, 1), self._add_sheet, gap=theme.TIGHT + 2))

    def refresh(self) -> None:
        work = self._work
        lab = work.lab
        work.writers.follow()
        lab.follow()
        self.table.show_lines(work.writers.lines, work.data_view.in_effect.writer)
        self._passed_over.setText(work.writers.passed_over)
        self._passed_over.setVisible(bool(work.writers.passed_over))
        self._start.setVisible(lab.is_outdated and not lab.is_running)
        self._progress.setVisible(lab.is_running)
        self._stop.setVisible(lab.is_running)
        self._add_sheet.setEnabled(work.writers.can_add_sheet)
        self._show_progress()

    def figure(self) -> Plotter:
        writers = self._work.writers
        if not self.table.lines:
            raise InputError("There are no writers to draw yet.")
        return plotter(
            "scenes.data_view.writers_figure:plot_writers",
            writers.title,
            writers.about_score,
            self._work.data_view.source.name,
            self.table.lines,
            skipped=self.table.first_place_in_view,
        )

    def _show_progress(self) -> None:
        self._progress.setValue(round(PROGRESS_STEPS * (self._work.lab.fraction or 0)))

    def _set_used(self, writer: str, is_used: bool) -> None:
        with self._work.messages.catching():
            self._work.writers.set_used(writer, is_used)

    # A photographed sheet

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Take one picture. Anything else is left to the window."""
        paths = local_files(event.mimeData())
        is_picture = len(paths) == 1 and paths[0].suffix.lower() in picture_files.SUFFIXES
        event.setAccepted(is_picture and self._work.writers.can_add_sheet)

    def dropEvent(self, event: QDropEvent) -> None:
        self._read_sheet(local_files(event.mimeData())[0])

    def _choose_sheet(self) -> None:
        patterns = dialogs.filter_of("Pictures", sorted(picture_files.SUFFIXES))
        path = dialogs.file_to_open(self, "Add a sheet as a writer", patterns)
        if path:
            self._read_sheet(path)

    def _read_sheet(self, path: Path) -> None:
        show = partial(self._show_sheet, self._work.data_view.source, path.stem)
        self._work.writers.read_sheet(path, show)

    def _show_sheet(self, source: Source, name: str, sheet: WriterSheet) -> None:
        add = partial(self._work.writers.add_sheet, source, sheet)
        SheetDialog(self, sheet, name, add).open()
