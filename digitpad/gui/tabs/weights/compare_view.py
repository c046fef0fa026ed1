"""Compare: several models as rows of weight pictures, and where two of them disagree."""

from functools import partial

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from digitpad.errors import InputError
from digitpad.figures.weight_table import WeightTable
from digitpad.gui.actions import Actions
from digitpad.gui.figure_saving import Plotter, plotter
from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING
from digitpad.gui.tabs.weights.pair_card import PairCard
from digitpad.gui.tabs.weights.rows_menu import row_choices
from digitpad.gui.tabs.weights.rows_table import EMPTY, RowsHeader, RowsTable
from digitpad.gui.tabs.weights.table_layout import LOWEST_ROW
from digitpad.gui.widgets.controls import Button, Segments
from digitpad.gui.widgets.layout import Card, Scroller, column, panel, row
from digitpad.gui.widgets.parts import in_part, set_visible
from digitpad.gui.widgets.slider import Slider
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.wording import counted
from digitpad.workspace import Workspace

AROUND_ROWS = 150  # the height of the title, the note, the headings and the slider
ROWS_ALWAYS_IN_VIEW = 7  # in a low window, the pair's card gives way to this many
NARROW = 660  # in less width, the pair's card is below the fold, so that the rows can be higher
ROW_AT_LECTURE_SIZE = 38
WIDE = 1100  # in more width and little height, the pair's card stands beside the table
TABLE_TO_PAIR = 3  # beside the pair's card, the table is this many times as wide as it
ANSWERS_MS = 60  # the rows read the pad no more often than this, so that its own bars go first


class CompareView(QWidget):
    """Draws `work.compare`. `views` is the switch that leads back to the tab's other views."""

    def __init__(self, work: Workspace, actions: Actions, views: Segments) -> None:
        super().__init__()
        self._work = work
        self._scene = work.compare
        self._title = named(TextLine(style="title"), "compare_title")
        self._note = named(note(), "compare_note")
        self._rows = RowsTable()
        self._scroller = Scroller(self._rows, least=(260, LOWEST_ROW))
        self._pair = in_part(PairCard(work), "disagreements")
        hint = "Choose the runs, the sweep and the saved models to compare."
        choose = Button("choose_rows", "Choose models", hint, look="link")
        choose.setMenu(actions.fill_on_opening(QMenu(choose), partial(row_choices, work)))
        table = panel(column(RowsHeader(self._rows), self._scroller, self._paging_bar(), gap=0))
        for widget in (self._title, self._note, table):
            in_part(widget, "compared_rows")
        card = Card(row((self._title, 1), views), row((self._note, 1), choose), (table, 1), gap=0)
        self._cards = column((card, 1), (self._pair, 1), gap=SPACING)
        self.setLayout(self._cards)

        self._answers_timer = QTimer(self, singleShot=True, interval=ANSWERS_MS)
        self._answers_timer.timeout.connect(lambda: self._scene.read_pad())
        self._rows.clicked.connect(lambda index: self._scene.click_row(index))
        self._rows.moved_to.connect(self._scroll_to)
        self._rows.laid_out.connect(self._show_paging)
        self._rows.laid_out.connect(self._share_height)
        self._scene.answered.connect(self._show_answers)
        work.pad.changed.connect(self._read_pad_soon)

    def _paging_bar(self) -> QWidget:
        def moved() -> None:
            self._scene.change(first_class=self._slider.picked)

        self._slider = Slider("class_page", "Classes", "Move through the classes.", [0], 0, moved)
        self._slider.meaning_of = lambda first_class: first_class + 1
        self._which_classes = named(Label(style="small", tone="muted"), "which_classes")
        self._paging = panel(row((self._slider, 1), self._which_classes))
        return self._paging

    def refresh(self) -> None:
        scene = self._scene
        scene.update()
        state = scene.in_effect
        table = scene.table or EMPTY
        self._title.setText(table.title or "Compare")
        self._note.setText(self._note_on(table) if table.rows else scene.table_problem)
        self._rows.show_table(table, state.pair, state.first_class)
        self._show_answers()
        has_pair = len(scene.picked_rows) == 2
        set_visible(self._pair, has_pair)
        if has_pair:
            self._pair.refresh()

    def figure(self) -> Plotter:
        scene = self._scene
        if scene.table is None:
            raise InputError(scene.table_problem or "Wait until the models have been opened.")
        tried = scene.tried if self._pair.isVisibleTo(self) else None
        return plotter(
            "figures.weight_rows:plot_weight_rows",
            scene.table,
            self._rows.places.columns.start,
            scene.in_effect.pair,
            tried.pair if tried else None,
            self._work.pad.image,
            scene.answers,
        )

    def _note_on(self, table: WeightTable) -> str:
        sentences = [f"{table.shared}."] if table.shared else []
        sentences += ["Each model has its own colour scale.", *table.caveats]
        group = self._work.runs.viewed_sweep
        waiting_groups = [order.group for order in self._work.trainer.waiting]
        to_come = waiting_groups.count(group) if group else 0
        if to_come:
            sentences.append(f"{counted(to_come, 'run is', 'runs are')} still to come.")
            if self._work.trainer.paused:
                sentences.append("Training is paused on the Train tab.")
        elif not (self._scene.has_own_rows or self._work.runs.all):
            sentences.append("The runs that you train will appear here.")
        elif not self._scene.has_own_rows or len(table.rows) == 1:
            sentences.append("Add runs, a sweep or saved models with Choose models.")
        elif len(self._scene.picked_rows) < 2:
            sentences.append("Pick two models to see where they disagree.")
        return " ".join(sentences)

    def _show_paging(self) -> None:
        table = self._rows.table
        columns = self._rows.places.columns
        out_of_view = len(table.columns) - len(columns)
        self._paging.setVisible(out_of_view > 0)
        self._slider.offer(range(out_of_view + 1), columns.start)
        self._which_classes.setText(table.which_classes(columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _share_height(self) -> None:
        """The table has the height that it can use, and the pair's images have the rest."""
        for_table = theme.px(self._rows.places.useful_height + AROUND_ROWS)
        rows_in_view = min(max(len(self._rows.table.rows), 1), ROWS_ALWAYS_IN_VIEW)
        is_narrow = self.width() < theme.px(NARROW)
        row_height = ROW_AT_LECTURE_SIZE if is_narrow else LOWEST_ROW
        self._scroller.setMinimumHeight(theme.px(rows_in_view * row_height))
        is_long_and_low = self.width() > max(theme.px(WIDE), 2 * self.height())
        is_pair_beside = is_long_and_low and rows_in_view > 2 and self._rows.isVisibleTo(self)
        self._cards.stack(not is_pair_beside)
        self._pair.stand_upright(is_pair_beside)
        if is_pair_beside:
            self._cards.setStretch(0, TABLE_TO_PAIR)
            self._cards.setStretch(1, 1)
            return
        self._cards.setStretch(0, for_table)
        self._cards.setStretch(1, max(self.height() - for_table, 1))

    def _scroll_to(self, middle: QPointF) -> None:
        self._scroller.ensureVisible(0, round(middle.y()))

    def _read_pad_soon(self) -> None:
        if self.isVisible() and not self._answers_timer.isActive():
            self._answers_timer.start()

    def _show_answers(self) -> None:
        if self._rows.table is self._scene.table:
            self._rows.show_answers(self._scene.answers, self._work.pad.sheet.truth)
