"""The pad: a model, a canvas, a verdict and the bars."""

from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QWidget

from digitpad.gui.pad.bars import Bars, percent
from digitpad.gui.pad.canvas import Canvas
from digitpad.gui.pad.teach_button import TeachButton
from digitpad.gui.state import State
from digitpad.gui.widgets.basics import (
    STRETCH,
    Label,
    button,
    checkbox,
    column,
    combo,
    counted,
    named,
    offer,
    row,
    set_flush_layout,
)
from digitpad.gui.widgets.pictures import Pictures
from digitpad.reading.model import Reading
from digitpad.wording import family_words

LONGEST = 24  # characters of a verdict


class PadPanel(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._picker = combo("Model", "The model that reads the pad.", self._pick_model)
        self._canvas, self._bars, self._teach = Canvas(state.pad), Bars(), TeachButton(state)
        self._undo = button("Undo", "Take back the last stroke, or the last teaching.", state.undo)
        self._redo = button("Redo", "Put back what was undone.", state.pad.redo)
        clear = button("Clear", "Wipe the pad.", state.pad.clear)
        sample = button("Test digit", "Try a random image from the test set.", state.try_test_digit)
        self._join = button(
            "Join", "Make one character of the picked one and its neighbour.", state.pad.join
        )
        self._split = button("Split", "Make two characters of the picked one.", state.pad.split)
        named(self._join, "Join characters")
        named(self._split, "Split character")
        self._keep = button(
            "Keep all",
            "Add each character to My drawings, labelled as it was read.",
            state.keep_characters,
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
        state.pad.changed.connect(self._show_reading)
        state.models.changed.connect(self._show_model)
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
        models, index = self._state.models, self._picker.currentIndex()
        if index < len(models.names):
            models.pick(models.names[index])

    def _toggle_adapting(self) -> None:
        self._state.models.set_adapting(self._adapt.isChecked())

    def _teach_by_key(self, key: str) -> None:
        if key in self._state.teaching.classes:
            self._state.teaching.teach(key)

    def _show_model(self) -> None:
        models = self._state.models
        choice, names = models.choice, list(models.names)
        if choice.is_saved and not models.replayed and choice.name in names:
            offer(self._picker, names, names.index(choice.name))
        else:
            epoch = models.current.results.get("epochs", 0)
            offer(self._picker, [*names, f"{choice.name}, epoch {epoch:.0f}"], len(names))
        count = len(self._state.drawings.items)
        self._adapt.setText(f"Use my {counted(count, 'drawing')}")
        self._adapt.setChecked(models.adapting)
        self._adapt.setVisible(count > 0)
        self._caveat.setText(family_words(models.current).caveat)
        self._caveat.setVisible(bool(self._caveat.text()))

    def _show_reading(self) -> None:
        state = self._state
        pad, classes = state.pad, state.models.current.classes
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
        self._undo.setEnabled(bool(state.pad.past))
        self._redo.setEnabled(bool(state.pad.future))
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
