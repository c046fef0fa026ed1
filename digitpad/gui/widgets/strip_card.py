"""A card with a picture of each class's weights, in a strip beside its heading."""

from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import Label, TextLine, named

OWNER_WIDTH = 150
LEAST_STRIP = 200, 80
COLOURS_ON_ONE_LINE = "orange is for, blue is against"
COLOURS_ON_TWO_LINES = "orange is for,\nblue is against"


class StripCard(Card):
    """The weights as they form in training. `key` is the id of the `pictures`."""

    def __init__(self, key: str) -> None:
        self.pictures = PictureGrid(key, "The weights, as they form", is_signed=True, is_strip=True)
        self._about_colours = Label(COLOURS_ON_TWO_LINES, "small", "muted")
        self._owner = TextLine("", "small").of_width(OWNER_WIDTH)
        self._owner.hide()
        words = (Label("Weights", "heading"), self._owner, self._about_colours)
        legend = column(STRETCH, *words, STRETCH, gap=2)
        strip = Scroller(self.pictures, least=LEAST_STRIP)
        self._row = row(legend, (strip, 1), gap=theme.PADDING)
        super().__init__(self._row)
        self.box.padded(theme.PADDING, theme.GAP, theme.PADDING, theme.TIGHT)

    def show_owner(self, words: str) -> None:
        """Say under the heading whose pictures they are."""
        named(self._owner, f"{self.pictures.objectName()}_owner").setText(words)
        self._owner.show()

    def spread_out(self, is_spread: bool) -> None:
        """Fill a tall card with a grid of the pictures under the heading, or go back to a strip."""
        self._row.stack(is_spread)
        self.pictures.set_strip(not is_spread)
        self._about_colours.setText(COLOURS_ON_ONE_LINE if is_spread else COLOURS_ON_TWO_LINES)
