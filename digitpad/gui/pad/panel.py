"""The pad: a model, a canvas, a verdict and the bars."""

from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QWidget

from digitpad.gui.pad.bars import Bars
from digitpad.gui.pad.canvas import Canvas
from digitpad.gui.pad.teach_button import TeachButton
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    checkbox,
    column,
    combo,
    named,
    offer,
    row,
    set_flush_layout,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.reading.model import Reading
from digitpad.wording import counted, family_words, percent
from digitpad.workspace import Workspace

LONGEST = 24  # characters of a verdict


class PadPanel(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._picker = combo("Model", "The model that reads the pad.", self._pick_model)
        self._canvas, self._bars, self._teach = Canvas(work.pad), Bars(), TeachButton(work)
        self._undo = button(
            "Undo", "Take back the last stroke, or the last teaching.", work.history.undo
        )
        self._redo = button("Redo", "Put back what was undone.", work.history.redo)
        clear = button("Clear", "Wipe the pad.", work.pad.clear)
        sample = button("Test digit", "Try a random image from the test set.", work.try_test_digit)
        self._join = button(
            "Join", "Make one character of the picked one and its neighbour.", work.pad.join
        )
        self._split = button("Split", "Make two characters of the picked one.", work.pad.split)
        named(self._join, "Join characters")
        named(self._split, "Split character")
        self._keep = button(
            "Keep all",
            "Add each character to My drawings, labelled as it was read.",
            work.keep_characters,
        )
        self._preview = Pictures("What the model sees", signed=False)
        self._preview.setFixedSize(58, 58)
        self._verdict = named(Label(tone="heading").yielding(), "Verdict")
        font = self._verdict.font()
        font.setPointSizeF(font.pointSizeF() * 2.2)
        self._large = font
        self._verdict.setFixedHeight(QFontMetrics(font).height())
        self._doubt = named(Label(tone="warning").yielding(), "Doubt")
        self._caveat = named(Label(tone="muted").wrapped(), "Caveat")
        self._adapt = checkbox(
            "Use my drawings",
            "Adapt this model to the drawings that you taught; its saved copy is not changed.",
            self._toggle_adapting,
        )
        for widget in (self._undo, self._redo, clear):
            widget.setMinimumWidth(self.fontMetrics().horizontalAdvance("Undo") + 20)

        layout = column(
            row("Model", (self._picker, 1)),
            (self._canvas, 5),
            row(self._undo, self._redo, clear, sample),
            row(self._join, self._split, self._keep),
            row((column(self._verdict, self._doubt), 1), self._preview),
            (self._bars, 3),
            self._caveat,
            row("Wrong?", self._teach, STRETCH, self._adapt),
        )
        set_flush_layout(self, layout)
        self._canvas.typed.connect(self._teach_by_key)
        work.pad.changed.connect(self._show_reading)
        work.models.changed.connect(self._show_model)
        work.history.changed.connect(self._show_history)
        self._show_history()
        self._show_model()
        self._show_reading()

    def _fit_verdict(self) -> None:
        """A long number takes smaller type."""
        font, room = QFont(self._large), self.width() - self._preview.width() - 12
        wanted = QFontMetrics(font).horizontalAdvance(self._verdict.text())
        font.setPointSizeF(font.pointSizeF() * min(max(room / max(wanted, 1), 0.4), 1))
        if font != self._verdict.font():
            self._verdict.setFont(font)

    def _pick_model(self) -> None:
        self._work.models.pick(self._keys[self._picker.currentIndex()])

    def _toggle_adapting(self) -> None:
        self._work.teaching.use_drawings(self._adapt.isChecked())

    def _teach_by_key(self, key: str) -> None:
        if key in self._work.teaching.classes:
            self._work.teaching.teach(key)

    def _show_model(self) -> None:
        models = self._work.models
        offered, count = models.offered(), len(self._work.drawings.items)
        self._keys = list(offered)
        offer(self._picker, list(offered.values()), self._keys.index(models.choice.key))
        usable = self._work.teaching.usable
        share = f"{usable:,} of " * (0 < usable < count)
        self._adapt.setText(f"Use {share}my {counted(count, 'drawing')}")
        self._adapt.setChecked(models.adapting)
        self._adapt.setVisible(count > 0)
        self._caveat.setText(family_words(models.current).caveat)
        self._caveat.setVisible(bool(self._caveat.text()))

    def _show_history(self) -> None:
        self._undo.setEnabled(bool(self._work.history.past))
        self._redo.setEnabled(bool(self._work.history.future))

    def _show_reading(self) -> None:
        work = self._work
        pad, classes = work.pad, work.models.current.classes
        reading = pad.reading
        self._preview.show_pictures([pad.image])
        self._bars.show_reading(classes, pad.character or reading)
        self._verdict.setText(headline(reading))
        self._fit_verdict()
        self._doubt.setText(why_unsure(reading, classes))
        is_several = len(reading.characters) > 1
        self._join.setEnabled(is_several)
        self._split.setEnabled(len(pad.group) > 1 or bool(pad.sheet.photo))
        self._keep.setEnabled(is_several)
        self._verdict.set_tone("muted" if reading.unsure else "plain")
        self._verdict.setAccessibleDescription(self._verdict.text())
        self._teach.setEnabled(bool(pad.group))


def headline(reading: Reading) -> str:
    """A probability is a share among the classes, and would mislead where none of them fits."""
    if reading.label is None:
        return ""
    text = reading.on_one_line
    if len(text) > LONGEST:
        return f"{text[:LONGEST]}…"
    return (
        f"{text} ?"
        if reading.unsure
        else f"{text}   {percent(reading.probabilities[reading.label])}"
    )


def why_unsure(reading: Reading, classes: tuple[str, ...]) -> str:
    if not (reading.characters and reading.unsure):
        return ""
    if not (doubted := sum(character.unsure for character in reading.characters)):
        return "Not sure how the ink is grouped"
    if len(reading.characters) > 1:
        return f"Not sure of {doubted:,} of the {len(reading.characters):,} characters"
    all_digits = len(classes) == 10 and all(map(str.isdecimal, classes))
    return f"Not sure this is {'a digit' if all_digits else 'one of its classes'}"
