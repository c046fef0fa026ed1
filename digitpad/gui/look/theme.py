"""Every token of colour, type and space.

Colours are opaque. Sizes are in *units*: a unit is one pixel at the usual zoom, and `px` turns
units into the pixels of the zoom that is in use.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from digitpad.colours import ACCENT, AGAINST, FOR, INK, MUTED, PALE, RULE, SERIES, TINT

Colour = Literal[
    "ground", "card", "well", "track", "rule", "edge", "tint", "pale", "fill", "deep", "on_fill",
    "accent", "ink", "muted", "warning", "alarm", "good", "cheer", "for", "against",
]  # fmt: skip
Type = Literal[
    "tiny", "small", "body", "medium", "strong", "heading", "title", "large", "formula",
    "overline", "reply", "prose", "question", "headline", "code",
]  # fmt: skip

# Each colour in the light scheme, then in the dark one.
COLOURS: dict[Colour, tuple[str, str]] = {
    "ground": ("#f3f5f8", "#11141b"),  # behind the cards
    "card": ("#ffffff", "#1b2029"),
    "well": ("#fafbfd", "#161a22"),  # what is drawn or typed in
    "track": ("#eff1f6", "#272e3b"),  # behind a bar, or a row of choices
    "rule": (RULE, "#2f3746"),  # a faint line
    "edge": ("#c5ccd8", "#4a5568"),  # a stronger line
    "tint": (TINT, "#212e4a"),  # what is picked
    "pale": (PALE, "#4a68a8"),  # a bar that is not the longest
    "fill": (ACCENT, "#3569e0"),  # a filled button, or the longest bar
    "deep": ("#1d4ed8", "#2a58c4"),  # a filled button under the pointer
    "on_fill": ("#ffffff", "#ffffff"),  # text on a filled button
    "accent": ("#1f58dc", "#8ab1ff"),  # links, and the text of what is picked
    "ink": (INK, "#e9edf5"),
    "muted": (MUTED, "#a4aec0"),
    "warning": ("#a53d06", "#ffb27a"),
    "alarm": ("#fff1e8", "#382418"),  # behind a warning
    "good": ("#0b6e46", "#6fdcaa"),  # a right answer
    "cheer": ("#e9f8f0", "#16322a"),  # behind a right answer
    "for": (FOR[1], "#e58a38"),
    "against": (AGAINST[1], "#4394dc"),
}

# On a dark card, a strong value must be bright. Each pair runs from strong to faint.
DARK_AGAINST = "#c4e4ff", "#3584cf"
DARK_FOR = "#ffe0b0", "#d9772a"

SIGNED_LEVELS = 255  # an odd number, so that zero has a colour of its own


class TypeStyle(NamedTuple):
    """A font's height in units, and its weight, from 400 (regular) to 700 (bold)."""

    size: int
    weight: int


TYPES: dict[Type, TypeStyle] = {
    "tiny": TypeStyle(11, 400),
    "small": TypeStyle(12, 400),
    "body": TypeStyle(13, 400),
    "medium": TypeStyle(13, 500),
    "strong": TypeStyle(13, 600),
    "heading": TypeStyle(15, 700),
    "title": TypeStyle(17, 700),
    "large": TypeStyle(20, 500),
    "formula": TypeStyle(14, 400),
    # A lesson's page is read at length, so its type is larger.
    "overline": TypeStyle(11, 600),
    "reply": TypeStyle(14, 400),
    "prose": TypeStyle(15, 400),
    "question": TypeStyle(15, 500),
    "headline": TypeStyle(22, 700),
    "code": TypeStyle(15, 400),
}
FORMULA_FAMILIES = ["Cambria Math", "STIX Two Text", "P052", "Times New Roman", "DejaVu Serif"]
CODE_FAMILIES = ["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono", "monospace"]
OWN_FAMILIES: dict[Type, list[str]] = {"formula": FORMULA_FAMILIES, "code": CODE_FAMILIES}

TIGHT = 4  # between things that belong together
GAP = 8  # between neighbours in a row or a column
ROOM = 12  # between groups
PADDING = 16  # between a card's side and what it holds
RADIUS = 7  # of a control's corners
CARD_RADIUS = 10
CONTROL_HEIGHT = 30


@dataclass
class CurrentLook:
    """The scheme, the zoom and the fonts that the whole program is drawn in."""

    is_dark: bool = False
    scale: float = 1
    """The pixels in one unit."""
    families: tuple[str, ...] = ()
    trim: int = 0
    """Units off every size of type, for a font so broad that it would not fit otherwise."""


now = CurrentLook()


def px(size: float) -> int:
    """Turn a size in units into whole pixels."""
    return round(size * now.scale)


def colour(name: Colour) -> QColor:
    light, dark = COLOURS[name]
    return QColor(dark if now.is_dark else light)


def series(number: int) -> QColor:
    """Return the colour of a plot's line with this number. The colours repeat."""
    usual = QColor(SERIES[number % len(SERIES)])
    if not now.is_dark:
        return usual
    is_dim = usual.lightness() < 100  # of 255; such a line would be lost on a dark card
    return usual.lighter(130 if is_dim else 108)


def font(style: Type, size: float = 0) -> QFont:
    """Return the font of a style, at `size` if one is given and otherwise at the style's own."""
    height = round(size) or TYPES[style].size
    return _cached_font(style, height - now.trim, now.families)


@cache
def _cached_font(style: Type, height: int, families: tuple[str, ...]) -> QFont:
    new_font = QFont(OWN_FAMILIES.get(style, list(families)))
    new_font.setPixelSize(height)
    new_font.setWeight(QFont.Weight(TYPES[style].weight))
    new_font.setItalic(style == "formula")
    # Hinted text does not grow in proportion to the zoom.
    new_font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return new_font


def width_of(text: str, style: Type = "body", size: float = 0) -> float:
    """Measure a text, in units, in the font that `font(style, size)` gives."""
    return _cached_width(text, style, size, now.families, now.trim)


@lru_cache(maxsize=4096)
def _cached_width(
    text: str, style: Type, size: float, families: tuple[str, ...], trim: int
) -> float:
    # `families` and `trim` are arguments so that the cache notices a change of font.
    return QFontMetricsF(font(style, size)).horizontalAdvance(text)


def mix(a: QColor, b: QColor, share: float) -> QColor:
    """Return the colour that lies `share` of the way from `a` to `b`."""
    return QColor(ramp(a.rgb(), b.rgb())[round(share * 255)])


def ink_table() -> list[int]:
    """List a colour for each pixel value, from the card at 0 to full ink at 255."""
    return ramp(colour("card").rgb(), colour("ink").rgb())


def signed_table() -> list[int]:
    """List colours that run from blue for negative, through the card at zero, to orange."""
    blues = DARK_AGAINST if now.is_dark else AGAINST
    oranges = DARK_FOR if now.is_dark else FOR
    stops = [*blues, colour("card"), *reversed(oranges)]
    return ramp(*(QColor(stop).rgb() for stop in stops), size=SIGNED_LEVELS)


@cache
def ramp(*stops: int, size: int = 256) -> list[int]:
    """List `size` colours that pass evenly through the stops. Each is a number, 0xAARRGGBB."""
    places = np.linspace(0, 1, size)
    places_of_stops = np.linspace(0, 1, len(stops))
    packed = np.zeros(size, np.int64)
    for shift in (0, 8, 16, 24):  # blue, green, red and alpha
        channel_at_stops = [(stop >> shift) & 0xFF for stop in stops]
        channel = np.interp(places, places_of_stops, channel_at_stops)
        packed += channel.round().astype(np.int64) << shift
    colours: list[int] = packed.tolist()
    return colours
