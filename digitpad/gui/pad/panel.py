"""The pad: a model, a canvas, an answer and the bars."""

from PySide6.QtGui import QResizeEvent

from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.pad.answer import Answer
from digitpad.gui.pad.bars import Bars
from digitpad.gui.pad.canvas import Canvas
from digitpad.gui.pad.prompt import Prompt
from digitpad.gui.pad.teach_button import TeachButton
from digitpad.gui.widgets.controls import Combo, Tick
from digitpad.gui.widgets.layout import STRETCH, Card, Direction, Scroller, column, row
from digitpad.gui.widgets.text import named, note
from digitpad.wording import counted, family_words
from digitpad.workspace import Workspace

WIDE = 1.15  # times its height: from there, the answer goes beside the canvas


class PadPanel(Card):
    def __init__(self, work: Workspace, actions: Actions) -> None:
        self._picker = Combo("model", "Model", "The model that reads the pad.", self._pick_model)
        self.canvas, self._bars, self._teach = Canvas(work.pad), Bars(), TeachButton(work, actions)
        self._grouping = [
            actions.button(key, "quiet", is_bare=True)
            for key in ("join_characters", "split_character", "keep_all")
        ]
        self._sample = actions.button("test_digit", "quiet", "Test digit")
        tools = row(
            actions.button("undo", "quiet", is_bare=True),
            actions.button("redo", "quiet", is_bare=True),
            actions.button("clear", "quiet", "Clear"),
            STRETCH,
            *self._grouping,
            self._sample,
            actions.button("example", "link", "Example"),
            gap=0,
        )
        well = Card((self.canvas, 1), tools.padded(4, 0, 4, 0), look="well", gap=0)
        well.box.padded(1, 1, 1, 4)
        self._caveat = named(note(), "caveat")
        hint = "Adapt this model to the drawings that you taught; its saved copy is not changed."
        self._adapt = Tick("use_my_drawings", "Use my drawings", hint, work.teaching.use_drawings)
        self._answer, self._prompt = Answer(work.pad), Prompt(work)
        self._scroller = Scroller(self._bars, least=(160, 120))
        super().__init__(
            (column(row("Model", (self._picker, 1)), (well, 1), gap=10), 9),
            (
                column(
                    self._answer,
                    self._prompt,
                    (self._scroller, 1),
                    self._caveat,
                    self._adapt,
                    self._teach,
                ),
                10,
            ),
            gap=theme.ROOM,
        )
        self._work = work
        self.canvas.typed.connect(self._teach_by_key)
        self._bars.best_moved.connect(self._scroll_to)
        work.pad.changed.connect(self._show_reading)
        work.collecting.changed.connect(self._show_prompt)
        self._show_prompt()
        work.models.changed.connect(self._show_model)
        self._show_model()
        self._show_reading()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() > max(WIDE * self.height(), theme.px(640))
        self.box.setDirection(Direction.LeftToRight if is_wide else Direction.TopToBottom)
        self._share_out()

    def _share_out(self) -> None:
        is_wide = self.box.direction() == Direction.LeftToRight
        self.box.setStretch(0, 20 if is_wide else 10 if len(self._bars.values) <= 10 else 8)
        self._scroller.setMaximumHeight(self._bars.tallest)

    def restyle(self) -> None:
        self._show_reading()

    def _show_prompt(self) -> None:
        is_collecting = self._work.collecting.wanted is not None
        self.canvas.ask_for(self._work.collecting.wanted)
        self._answer.setVisible(not is_collecting)
        self._prompt.setVisible(is_collecting)
        if is_collecting:
            self.canvas.setFocus()

    def _scroll_to(self, height: int) -> None:
        self._scroller.ensureVisible(0, height, 0, theme.px(20))

    def _pick_model(self) -> None:
        self._work.models.pick(self._keys[self._picker.currentIndex()])

    def _teach_by_key(self, key: str) -> None:
        if self._work.collecting.wanted:
            if key in "\r ":
                self._work.collecting.keep()
        elif key in self._work.teaching.classes:
            self._work.teaching.teach(key)

    def _show_model(self) -> None:
        models, usable = self._work.models, self._work.teaching.usable
        offered, count = models.offered(), len(self._work.drawings.items)
        self._keys = list(offered)
        self._picker.offer(list(offered.values()), self._keys.index(models.choice.key))
        share = f"{usable:,} of " * (0 < usable < count)
        self._adapt.setText(f"Use {share}my {counted(count, 'drawing')}")
        self._adapt.setChecked(models.adapting)
        self._adapt.setVisible(count > 0)
        self._caveat.setText(family_words(models.current).caveat)
        self._caveat.setVisible(bool(self._caveat.text()))

    def _show_reading(self) -> None:
        pad = self._work.pad
        self._bars.show_reading(pad.model.classes, pad.character or pad.reading)
        self._share_out()
        is_grouped = len(pad.reading.characters) > 1 or bool(
            pad.own_ink and (pad.sheet.settled or pad.sheet.photo)
        )
        self._sample.setVisible(not is_grouped)
        for button in self._grouping:
            button.setVisible(is_grouped)
        self._teach.setEnabled(bool(pad.own_ink))
