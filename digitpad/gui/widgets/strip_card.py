"""A card with a picture for each class, in a strip beside its heading."""

from digitpad.gui.look import theme
from digitpad.gui.widgets.layout import STRETCH, Card, Scroller, column, row
from digitpad.gui.widgets.picture_grid import PictureGrid
from digitpad.gui.widgets.text import Label, TextLine, named

OWNER_WIDTH = 150


class StripCard(Card):
    """`about` is a few words under the heading, on two lines. `height` is the strip's least."""

    def __init__(self, heading: str, about: str, pictures: PictureGrid, height: int) -> None:
        self._about = about
        self._about_label = Label(about, "small", "muted")
        self._pictures = pictures
        self._owner = TextLine("", "small").of_width(OWNER_WIDTH)
        self._owner.hide()
        words = (Label(heading, "heading"), self._owner, self._about_label)
        legend = column(STRETCH, *words, STRETCH, gap=2)
        strip = Scroller(pictures, least=(200, height))
        self._row = row(legend, (strip, 1), gap=theme.PADDING)
        super().__init__(self._row)
        self.box.padded(theme.PADDING, theme.GAP, theme.PADDING, theme.TIGHT)

    def show_owner(self, words: str) -> None:
        """Say under the heading whose pictures they are."""
        named(self._owner, f"{self._pictures.objectName()}_owner").setText(words)
        self._owner.show()

    def spread_out(self, is_spread: bool) -> None:
        """Fill a tall card with a grid of the pictures under the heading, or go back to a strip."""
        self._row.stack(is_spread)
        self._pictures.set_strip(not is_spread)
        self._about_label.setText(self._about.replace("\n", " ") if is_spread else self._about)
