"""The pad: a model, a canvas, an answer and the bars."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.look import theme
from digitpad.gui.pad.answer import AnswerView
from digitpad.gui.pad.bars import Bars
from digitpad.gui.pad.canvas import LEAST_CANVAS, Canvas
from digitpad.gui.pad.model_picker import ModelPicker
from digitpad.gui.pad.prompt import Prompt
from digitpad.gui.pad.sign_card import SignCard
from digitpad.gui.pad.teach_button import TeachButton
from digitpad.gui.widgets.controls import CheckBox
from digitpad.gui.widgets.layout import (
    STRETCH,
    Card,
    Direction,
    LayoutBox,
    Scroller,
    column,
    panel,
    row,
)
from digitpad.gui.widgets.parts import (
    Parts,
    in_part,
    is_among,
    keep_only,
    only_in_part,
    set_visible,
)
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import TextLine, named, note
from digitpad.model.digit_likeness import is_of_digits
from digitpad.model.model_words import family_words
from digitpad.model.trained import BLANK
from digitpad.wording import are_the_digits, counted
from digitpad.workspace import Workspace

# The answer goes beside the canvas once the pad is wider than both of these.
WIDE_SHAPE = 1.15  # times the pad's height
WIDE_SIZE = 640

# The drawing half and the reading half divide the pad in these proportions.
READING_SHARE = 10
DRAWING_SHARE = 10
DRAWING_SHARE_WHEN_WIDE = 20
DRAWING_SHARE_WITH_MANY_BARS = 8
USUAL_BARS = 10

NARROWEST_ICON_BUTTON = 20
LOW_CANVAS = 160, 80
AROUND_BEST_BAR = 20  # what is kept in view above and below it, when the bars scroll
KEYS_THAT_KEEP = "\r", " "  # Enter and Space keep a drawing at once, while a set is collected


class PadPanel(Card):
    """The pad's two halves: one to draw in, and one with the model's reading."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        super().__init__(gap=theme.ROOM)
        self._work = work
        self.parts: Parts = None
        """What `show_only` last named."""
        self._is_for_digits = True
        self.canvas = in_part(Canvas(work.pad), "pad")
        self._grouping_buttons = [
            actions.button(key, "quiet", is_bare=True)
            for key in ("join_characters", "split_character", "keep_all")
        ]
        self._history_buttons = [
            actions.button(key, "quiet", is_bare=True) for key in ("undo", "redo")
        ]
        self._test_digit_button = actions.button("test_digit", "quiet", "Test digit")
        self._example_button = actions.button("example", "link", "Example")
        self._enlarge_button = actions.button("enlarge_photo", "link", "Enlarge")
        self._answer = AnswerView(work.pad)
        self._prompt = in_part(Prompt(work), "verdict")
        self._bars = Bars()
        self._sign_card = SignCard()
        self._bars_scroller = Scroller(panel(column(self._bars, self._sign_card)), least=(160, 70))
        self._caveat = in_part(named(note(), "caveat"), "probabilities")
        in_part(self._bars_scroller, "probabilities")
        self._bars_heading = only_in_part(TextLine(style="heading"), "probabilities")
        self._seen = PictureGrid("seen_large", "What the model sees", is_signed=False, least=140)
        self._seen.divisor = 255  # the model gets each pixel as a number from 0 to 1
        hint = "Adapt this model to the drawings that you taught; its saved copy is not changed."
        self._adapt = CheckBox(
            "use_my_drawings", "Use my drawings", hint, work.teaching.use_drawings
        )
        self._teach_button = TeachButton(work, actions)

        self.box.addWidget(panel(self._drawing_half(actions)), DRAWING_SHARE)
        self._reading_panel = panel(self._reading_half())
        self.box.addWidget(self._reading_panel, READING_SHARE)

        self.canvas.typed.connect(self._take_key)
        self._bars.best_moved.connect(self._scroll_bars_to)
        work.pad.changed.connect(self._show_reading)
        work.collecting.changed.connect(self._show_prompt)
        work.models.changed.connect(self._show_model)
        self._show_prompt()
        self._show_model()
        self.restyle()

    def _drawing_half(self, actions: Actions) -> LayoutBox:
        tools = row(
            *self._history_buttons,
            in_part(actions.button("clear", "quiet", "Clear"), "pad"),
            STRETCH,
            *self._grouping_buttons,
            self._test_digit_button,
            self._example_button,
            self._enlarge_button,
            gap=0,
        )
        well = Card((self.canvas, 1), tools.padded(4, 0, 4, 0), look="well", gap=0)
        well.box.padded(1, 1, 1, 4)
        model_row = row("Model", (ModelPicker(self._work.models), 1))
        heading = only_in_part(TextLine("The pad", "heading"), "pad")
        return column(model_row, heading, (well, 1), gap=10)

    def _large_image(self) -> LayoutBox:
        about = TextLine("28 × 28 pixels. Point at one for its value.", "small", "muted")
        return column(TextLine("What the model sees", "heading"), about, (self._seen, 1), gap=2)

    def _reading_half(self) -> LayoutBox:
        return column(
            (only_in_part(panel(self._large_image()), "seen"), 1),
            only_in_part(TextLine("Its answer", "heading"), "verdict"),
            self._answer,
            self._prompt,
            self._bars_heading,
            (self._bars_scroller, 1),
            self._caveat,
            self._adapt,
            self._teach_button,
        )

    @property
    def half_beside_canvas(self) -> QWidget | None:
        """The reading half, if the pad is wide enough to have it at the canvas's side."""
        is_wide = self.box.direction() == Direction.LeftToRight
        return self._reading_panel if is_wide else None

    def show_only(self, parts: Parts) -> None:
        """Show only these parts of the pad, or with None, all of it."""
        self.parts = parts
        self._bars.is_large = parts is not None
        keep_only(self, parts)
        self._show_reading()

    def suit_low_slide(self, is_low: bool) -> None:
        """Fit a low slide. Without its button, teaching is still on the keys and in the menu."""
        set_visible(self._teach_button, not is_low)
        width, height = LOW_CANVAS if is_low else LEAST_CANVAS
        self.canvas.need(width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out_room()

    def restyle(self) -> None:
        # In a narrow pad the icons move closer together, so that the row of tools still fits.
        for button in (*self._history_buttons, *self._grouping_buttons):
            button.setMinimumWidth(theme.px(NARROWEST_ICON_BUTTON))
        self._show_reading()

    def _share_out_room(self) -> None:
        is_wide = self.width() > max(WIDE_SHAPE * self.height(), theme.px(WIDE_SIZE))
        is_reading_large = is_among(self.parts, "seen", "probabilities")
        self.box.stack(not (is_wide and is_reading_large))
        if self.parts is not None:
            drawing_share = DRAWING_SHARE
        elif is_wide:
            drawing_share = DRAWING_SHARE_WHEN_WIDE
        elif len(self._bars.values) > USUAL_BARS:
            drawing_share = DRAWING_SHARE_WITH_MANY_BARS
        else:
            drawing_share = DRAWING_SHARE
        self.box.setStretch(0, drawing_share)
        self.box.setStretch(1, READING_SHARE if is_reading_large else 0)
        self._bars_scroller.setMaximumHeight(self._bars.tallest)

    def _scroll_bars_to(self, y: int) -> None:
        self._bars_scroller.ensureVisible(0, y, 0, theme.px(AROUND_BEST_BAR))

    def _take_key(self, key: str) -> None:
        if self._work.collecting.wanted:
            if key in KEYS_THAT_KEEP:
                self._work.collecting.keep()
        elif self.parts is None and key in self._work.teaching.classes:
            self._work.teaching.teach(key)

    def _show_prompt(self) -> None:
        wanted = self._work.collecting.wanted
        is_collecting = wanted is not None
        self.canvas.ask_for(wanted)
        set_visible(self._answer, not is_collecting)
        set_visible(self._prompt, is_collecting)
        if is_collecting:
            self.canvas.setFocus()

    def _show_model(self) -> None:
        models = self._work.models
        drawing_count = len(self._work.drawings.items)
        self._adapt.setText(offer_to_adapt(self._work.teaching.usable, drawing_count))
        self._adapt.setChecked(models.adapting)
        set_visible(self._adapt, self._work.teaching.is_on_offer)
        self._offer_digits(is_of_digits(models.current))
        caveat = family_words(models.current).caveat
        self._caveat.setText(caveat)
        set_visible(self._caveat, bool(caveat))

    def _offer_digits(self, is_offered: bool) -> None:
        """Speak of digits, and offer an example of one, only for a model of digits."""
        self._is_for_digits = is_offered
        self.canvas.invite_digits(is_offered)
        self._test_digit_button.setText("Test digit" if is_offered else "Test image")
        self._show_example_button()

    def _show_example_button(self) -> None:
        has_photo = self._work.pad.sheet.photo is not None
        set_visible(self._example_button, self._is_for_digits and not has_photo)

    def _show_reading(self) -> None:
        pad = self._work.pad
        self._show_bars()
        self._bars_heading.setText(f"{family_words(pad.model).output} of each class")
        self._seen.show_pictures([pad.image])
        self._share_out_room()
        self._teach_button.setEnabled(bool(pad.own_ink))
        self._show_example_button()
        set_visible(self._enlarge_button, pad.sheet.photo is not None)

        # The buttons that regroup characters take the place of Test digit.
        can_regroup = self._can_regroup()
        set_visible(self._test_digit_button, not can_regroup)
        for button in self._grouping_buttons:
            set_visible(button, can_regroup)

    def _show_bars(self) -> None:
        """Show the model's bars or, for a sign, the second model's."""
        pad = self._work.pad
        sign = pad.sign
        self._bars.setVisible(sign is None)
        self._sign_card.setVisible(sign is not None)
        if sign:
            is_among_digits = self._is_for_digits and are_the_digits(pad.model.classes)
            self._sign_card.show_sign(sign, is_among_digits)
            self._bars.show_reading(pad.model.classes, BLANK)
        else:
            self._bars.show_reading(pad.model.classes, pad.character or pad.reading)

    def _can_regroup(self) -> bool:
        pad = self._work.pad
        if pad.can_join:
            return True
        may_have_been_joined = bool(pad.sheet.settled or pad.sheet.photo)
        return may_have_been_joined and bool(pad.own_ink)


def offer_to_adapt(usable: int, total: int) -> str:
    """Write the text of the tick, for a model that has classes for `usable` of the drawings."""
    drawings = counted(total, "drawing")
    if usable in (0, total):
        return f"Use my {drawings}"
    return f"Use {usable:,} of my {drawings}"
