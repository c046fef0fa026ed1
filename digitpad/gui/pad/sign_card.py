"""What the second model, the sorter, made of a sign. It takes the place of the model's bars."""

from digitpad.gui.look import theme
from digitpad.gui.pad.bars import Bars
from digitpad.gui.widgets.layout import Card
from digitpad.gui.widgets.text import Label, named, note
from digitpad.model.trained import Sign
from digitpad.reader.kinds import CHARACTER, NOT_WHOLE, STRAY

KINDS_SHOWN = 5
KIND_NAMES = {
    CHARACTER: "a character",
    ".": "point .",
    ",": "comma ,",
    "-": "minus −",
    "+": "plus +",
    "×": "times ×",
    "÷": "divide ÷",
    "/": "slash /",
    "=": "equals =",
    "(": "bracket (",
    ")": "bracket )",
    STRAY: "stray ink",
    NOT_WHOLE: "a fragment",
}
ABOUT = "It tells signs from {characters} and stray ink."
OVERRULED = "It leans another way, but {sign} fits the rest of the row better."


class SignCard(Card):
    """A heading, a sentence, and a bar for each of the likeliest kinds of thing."""

    def __init__(self) -> None:
        self._about = named(note(), "sign_note")
        self._bars = named(Bars(), "sign_probabilities", "The second model’s probabilities")
        heading = Label("A second model read this sign", "strong").wrapped()
        super().__init__(heading, self._about, (self._bars, 1), look="well", gap=2)
        self.box.padded(theme.ROOM, theme.GAP, theme.ROOM, theme.TIGHT)
        named(self, "sign_card")

    def show_sign(self, sign: Sign, is_among_digits: bool) -> None:
        """Show a sign that stands among digits, or among other characters."""
        names = dict(KIND_NAMES)
        characters = "characters"
        if is_among_digits:
            names[CHARACTER] = "a digit"
            characters = "digits"
        kinds = likeliest_kinds(sign)
        shares = {names[kind]: sign.probabilities[kind] for kind in kinds}
        self._bars.show_values(shares, best=names[sign.label])
        if kinds[0] == sign.label:
            self._about.setText(ABOUT.format(characters=characters))
        else:
            self._about.setText(OVERRULED.format(sign=sign.label))


def likeliest_kinds(sign: Sign) -> list[str]:
    """List a few kinds, the likeliest first. The kind that was chosen is always among them."""
    ranking = sorted(sign.probabilities, key=lambda kind: -sign.probabilities[kind])
    kinds = ranking[:KINDS_SHOWN]
    if sign.label not in kinds:
        kinds[-1] = sign.label
    return kinds
