"""The card under Compare's table: the images on which the two picked rows disagree."""

from PySide6.QtCore import QSize

from digitpad.figures.row_pair import pair_title
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, column, keep_room_of, panel, row
from digitpad.gui.widgets.text import Label, TextLine, named, note
from digitpad.gui.widgets.thumbnails import Thumbnails
from digitpad.workspace import Workspace
from digitpad.workspace.compared_rows import TriedPair

IMAGE_SIDE = 44


class ImageStrip(Thumbnails):
    """Small images, which need only one line and scroll to the rest."""

    def __init__(self, key: str, name: str) -> None:
        super().__init__(key, name, IMAGE_SIDE)
        self.setSelectionMode(self.SelectionMode.NoSelection)

    def restyle(self) -> None:
        super().restyle()
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        line = self.verticalHeader().defaultSectionSize()
        return QSize(line, line + 2 * self.frameWidth())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


class PairCard(Card):
    """A click on one of its images puts that on the pad, where every row then reads it."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._tried: TriedPair | None = None
        self._title = named(TextLine(style="heading"), "pair_title")
        hint = "Go from the second to the first."
        swap = Button("swap_pair", "Swap", hint, work.compare.swap_pair, "link")
        self._verdict = named(Label().wrapped(), "pair_verdict")
        self._scores = named(note(), "pair_scores")
        self._put_right = ImageStrip("put_right", "Images that are put right")
        self._gone_wrong = ImageStrip("gone_wrong", "Images that go wrong")
        self._right_count = named(TextLine(style="small", tone="good"), "put_right_count")
        self._wrong_count = named(TextLine(style="small", tone="warning"), "gone_wrong_count")
        self._strips = row(
            (column(self._right_count, self._put_right, gap=0), 1),
            (column(self._wrong_count, self._gone_wrong, gap=0), 1),
            gap=theme.PADDING,
        )
        self._sides = panel(self._strips)
        keep_room_of(self._sides)  # so that the table keeps still while a pair is being tried
        top_line = row((self._title, 1), swap)
        super().__init__(top_line, self._verdict, self._scores, (self._sides, 1), gap=3)
        self._put_right.opened.connect(self._put_on_pad)
        self._gone_wrong.opened.connect(self._put_on_pad)

    def stand_upright(self, is_upright: bool) -> None:
        """Put the two sets of images one over the other, or side by side."""
        self._strips.stack(is_upright)

    def refresh(self) -> None:
        """Call this only while two rows are picked."""
        compare = self._work.compare
        before, after = compare.picked_rows
        tried = compare.tried
        self._title.setText(pair_title(before.label, after.label))
        self._verdict.setText(tried.pair.verdict if tried else compare.why_untried)
        self._sides.setVisible(tried is not None)
        self._scores.setText(scores_of(tried))
        if tried is self._tried:  # the strips stay scrolled to where they are
            return
        self._tried = tried
        if tried:
            pair = tried.pair
            found = pair.found
            self._right_count.setText(pair.put_right)
            self._wrong_count.setText(pair.gone_wrong)
            self._put_right.show_rows(pair.images, found.put_right, found.change_at, "")
            self._gone_wrong.show_rows(pair.images, found.gone_wrong, found.change_at, "")

    def _put_on_pad(self, row: int) -> None:
        if self._tried:
            self._work.place_row(self._tried.data, row)


def scores_of(tried: TriedPair | None) -> str:
    return " ".join([f"{tried.pair.scores}.", *tried.pair.remarks]) if tried else ""
