"""How Train shares out its room. The plots' size never depends on which panel is unfolded."""

from dataclasses import dataclass
from typing import Self

from digitpad.gui.look import theme
from digitpad.gui.tabs.tab import SPACING

# All in units.
WIDTH_FOR_EVERY_BUTTON = 700
LEAST_HEIGHT = 500  # for anything to stand under the plots
HEIGHT_FOR_EVERYTHING = 600
STRIP_HEIGHT = 98
LIST_HEIGHT = 122
LEAST_LIST_HEIGHT = 92  # two runs under the headings
USUAL_HEIGHT = 640
# These shares of any height beyond the usual go to the strip and to the list.
STRIP_SHARE = 0.08
LIST_SHARE = 0.2
LECTURE_SCALE = 1.2  # a window that is enlarged this much is being watched, more than used


@dataclass(frozen=True)
class Room:
    """What fits. The default is for a lesson's step, which names the parts that it wants."""

    is_tight: bool = False
    """The plots fill the tab, and an unfolded panel takes the place of one of the two."""
    is_narrow: bool = False
    """The controls have no room for the buttons that cannot be pressed now."""
    has_cards: bool = False
    """The ready-made recipes are cards, and not a drop-down list."""
    strip_height: float = 0
    list_height: float = 0
    """If this is 0, the list of runs has no room of its own, and is a panel to unfold."""

    @classmethod
    def within(cls, width: float, height: float) -> Self:
        is_narrow = width < WIDTH_FOR_EVERY_BUTTON
        if height < LEAST_HEIGHT:
            return cls(is_tight=True, is_narrow=is_narrow)
        spare = max(height - USUAL_HEIGHT, 0)
        if theme.now.scale >= LECTURE_SCALE:
            return cls(is_narrow=is_narrow, strip_height=LIST_HEIGHT + STRIP_SHARE * spare)
        if height < HEIGHT_FOR_EVERYTHING:
            return cls(is_narrow=is_narrow, list_height=LIST_HEIGHT)
        return cls(
            is_narrow=is_narrow,
            has_cards=not is_narrow,
            strip_height=STRIP_HEIGHT + STRIP_SHARE * spare,
            list_height=LIST_HEIGHT + LIST_SHARE * spare,
        )

    @property
    def height_beside_plots(self) -> float:
        """What the strip and the list take together, which is all that a panel may take."""
        gap = SPACING if self.strip_height and self.list_height else 0
        return self.strip_height + gap + self.list_height

    @property
    def padding_of_controls(self) -> tuple[int, int, int, int]:
        across = theme.GAP if self.is_narrow else theme.PADDING
        down = theme.ROOM if self.has_cards else theme.GAP
        return across, down, across, down
