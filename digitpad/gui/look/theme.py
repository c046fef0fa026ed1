"""Every token of colour, type and space. Colours are opaque, and sizes are at a scale of 1."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from digitpad.colours import AGAINST, FOR, SERIES

Colour = Literal[
    "ground", "card", "well", "track", "rule", "edge", "tint", "pale", "fill", "deep", "on_fill",
    "accent", "ink", "muted", "warning", "alarm", "for", "against",
]  # fmt: skip
Type = Literal["tiny", "small", "body", "medium", "strong", "heading", "title", "large", "formula"]

# Light, then dark.
COLOURS: dict[Colour, tuple[str, str]] = {
    "ground": ("#f3f5f8", "#11141b"),  # behind the cards
    "card": ("#ffffff", "#1b2029"),
    "well": ("#fafbfd", "#161a22"),  # what is drawn or typed in
    "track": ("#eff1f6", "#272e3b"),
    "rule": ("#dfe3ea", "#2f3746"),
    "edge": ("#c5ccd8", "#4a5568"),
    "tint": ("#e8eefd", "#212e4a"),  # what is picked
    "pale": ("#9db4ea", "#4a68a8"),
    "fill": ("#2563eb", "#3569e0"),
    "deep": ("#1d4ed8", "#2a58c4"),
    "on_fill": ("#ffffff", "#ffffff"),
    "accent": ("#1f58dc", "#8ab1ff"),
    "ink": ("#18202f", "#e9edf5"),
    "muted": ("#596273", "#a4aec0"),
    "warning": ("#a53d06", "#ffb27a"),
    "alarm": ("#fff1e8", "#382418"),  # behind a warning
    "for": (FOR[1], "#e58a38"),
    "against": (AGAINST[1], "#4394dc"),
}
DARK_SIGNED = "#c4e4ff", "#3584cf", "#d9772a", "#ffe0b0"

# Pixels and weight.
TYPES: dict[Type, tuple[int, int]] = {
    "tiny": (11, 400),
    "small": (12, 400),
    "body": (13, 400),
    "medium": (13, 500),
    "strong": (13, 600),
    "heading": (15, 700),
    "title": (17, 700),
    "large": (20, 500),
    "formula": (14, 400),
}
FORMULA_FAMILIES = ["Cambria Math", "STIX Two Text", "P052", "Times New Roman", "DejaVu Serif"]

TIGHT, GAP, ROOM, PADDING = 4, 8, 12, 16
RADIUS, CARD_RADIUS, CONTROL = 7, 10, 30


@dataclass
class Look:
    is_dark: bool = False
    scale: float = 1
    families: tuple[str, ...] = ()
    trim: int = 0
    """Pixels off every size of type, for a font so broad that it would not fit otherwise."""


now = Look()


def px(size: float) -> int:
    return round(size * now.scale)


def colour(name: Colour) -> QColor:
    return QColor(COLOURS[name][now.is_dark])


def series(number: int) -> QColor:
    own = QColor(SERIES[number % len(SERIES)])
    return own.lighter(130 if own.lightness() < 100 else 108) if now.is_dark else own


def font(style: Type, size: float = 0) -> QFont:
    return _font(style, (round(size) or TYPES[style][0]) - now.trim, now.families)


@cache
def _font(style: Type, size: int, families: tuple[str, ...]) -> QFont:
    made = QFont(FORMULA_FAMILIES if style == "formula" else list(families))
    made.setPixelSize(size)
    made.setWeight(QFont.Weight(TYPES[style][1]))
    made.setItalic(style == "formula")
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that it scales truly
    return made


def width_of(text: str, style: Type = "body", size: float = 0) -> float:
    return _width_of(text, style, size, now.families, now.trim)


@lru_cache(maxsize=4096)
def _width_of(text: str, style: Type, size: float, *_: object) -> float:
    return QFontMetricsF(font(style, size)).horizontalAdvance(text)


def mix(a: QColor, b: QColor, share: float) -> QColor:
    return QColor(ramp(a.rgb(), b.rgb())[round(share * 255)])


def ink_table() -> list[int]:
    return ramp(colour("card").rgb(), colour("ink").rgb())


def signed_table() -> list[int]:
    """Blue for negative, the card at zero, orange for positive."""
    stops = DARK_SIGNED if now.is_dark else (*AGAINST, *FOR[::-1])
    return ramp(
        *(QColor(stop).rgb() for stop in (*stops[:2], colour("card"), *stops[2:])), size=255
    )


@cache
def ramp(*stops: int, size: int = 256) -> list[int]:
    """Colours that pass evenly through the stops."""
    at, knots = np.linspace(0, 1, size), np.linspace(0, 1, len(stops))
    channels = (
        np.interp(at, knots, [stop >> shift & 255 for stop in stops]).round().astype(int) << shift
        for shift in (0, 8, 16, 24)
    )
    colours: list[int] = np.sum(list(channels), axis=0).tolist()
    return colours
