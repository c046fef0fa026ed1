"""The walk's moves in a class's data: Writers, Labels to check, Mistakes and Compare."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from digitpad.ink.strokes import Drawing
from digitpad.store.export.drawings_export import write_drawings
from tests.support.drawings import DIGITS
from tests.support.photos import page_of

LEFT = Qt.MouseButton.LeftButton
ANSWER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Space, Qt.Key.Key_Delete, Qt.Key.Key_7, Qt.Key.Key_X
SHEETS = "0147\n0147", "01234\n56789", "7"
WRITERS = 4
TICK_X = 14
NAME_X = 60


class LabMoves:
    """Each public method is one move. It does nothing that a person could not do just then."""

    def __init__(self, app, rng, folder):
        self._app = app
        self._rng = rng
        self.folder = folder
        folder.mkdir(exist_ok=True)
        for seat in range(WRITERS):
            self._write_file(seat)

    @property
    def weighted(self):
        """The moves, each with how often the walk should choose it."""
        return [
            (1, self.open_class),
            (0.5, self.hand_in_again),
            (2, self.use_writers),
            (1, self.add_a_sheet),
            (3, self.check_labels),
            (1, self.take_back),
            (1, self.train_and_see_mistakes),
            (2, self.compare),
        ]

    def open_class(self):
        self._app.drop(self.folder)

    def hand_in_again(self):
        self._write_file(self._rng.integers(WRITERS + 1))
        self._app.work.refresh()

    def use_writers(self):
        self._turn_to("writers")
        table = self._in_view("writers")
        if table and table.lines:
            line = table.model().index(self._rng.integers(len(table.lines)), 0)
            place = QPoint(self._any_of([TICK_X, NAME_X]), table.visualRect(line).center().y())
            QTest.mouseClick(table.viewport(), LEFT, pos=place)
        self._click_any("stop_scoring", "score_writers", "all_labels")

    def add_a_sheet(self):
        app = self._app
        self._turn_to("writers")
        table = self._in_view("writers")
        if not (table and app.work.writers.can_add_sheet):
            return
        photo = self.folder.with_name("sheet.png")
        page_of(self._any_of(SHEETS), self._rng, size=(600, 400)).save(photo)
        app.drop(photo, onto=table.parentWidget())
        if not self._in_view("sheet_writer"):
            return
        app.type("sheet_writer", self._any_of(["Ana", "seat-1", "", "<b>x</b>"]))
        app.click("add_sheet_writer")
        self._click_any("cancel_sheet")  # it is still in view if the name was refused
        app.settle()

    def check_labels(self):
        self._turn_to(self._any_of(["writers", "classes"]))
        card = self._in_view("labels_to_check")
        if card:
            for _ in range(self._rng.integers(1, 4)):
                QTest.keyClick(card, self._any_of(ANSWER_KEYS))
        self._click_any("accept_label", "keep_label", "drop_row", "undo_label", "stop_checking")

    def take_back(self):
        self._app.do(self._any_of(["undo", "undo", "redo"]))

    def train_and_see_mistakes(self):
        self._turn_to("writers")
        self._click_any("train_on_data")
        self._app.window.tabs.pick("mistakes")

    def compare(self):
        app = self._app
        app.work.show_compare()
        app.settle()
        menu = app["choose_rows"].menu()
        menu.aboutToShow.emit()
        self._any_of([action for action in menu.actions() if action.isCheckable()]).trigger()
        app.settle()
        rows = app["compared_rows"]
        if not rows.isVisible():  # a file that was still opening has brought up the Data tab
            return
        for index in self._rng.integers(len(rows.table.rows), size=2):
            place = QPoint(20, round((index + 0.5) * rows.height() / len(rows.table.rows)))
            QTest.mouseClick(rows, LEFT, pos=place)
        app.settle()
        self._click_any("swap_pair", "put_right", "gone_wrong")

    def _write_file(self, seat):
        """Write a student's ten digits, about a fifth of them under a random label."""
        rng = self._rng
        drawings = []
        for digit, strokes in DIGITS.items():
            shaky = [stroke + rng.normal(0, 0.01, np.shape(stroke)) for stroke in strokes]
            label = self._any_of(list(DIGITS)) if rng.random() < 0.2 else digit
            drawings.append(Drawing(shaky, label))
        write_drawings(drawings, self.folder / f"seat-{seat}.jsonl")

    def _turn_to(self, page):
        self._app.window.tabs.pick("data")
        self._app.work.data_view.change(page=page)
        self._app.settle()

    def _any_of(self, options):
        return options[self._rng.integers(len(options))]

    def _in_view(self, name):
        widget = self._app.window.findChild(QWidget, name)
        return widget if widget and widget.isVisible() else None

    def _click_any(self, *names):
        in_view = [name for name in names if self._in_view(name)]
        if in_view:
            self._app.click(self._any_of(in_view))
