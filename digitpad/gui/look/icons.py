"""Lucide's icons, in the theme's colours."""

from functools import cache

from justmyresource_lucide import get_resource_provider
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from digitpad.gui.look import theme

SIZE = 16
PIXEL_RATIOS = 1, 2  # of an ordinary screen, and of a dense one
# Lucide draws only outlines. These icons are filled in.
SOLID = "play", "pause", "square", "circle", "triangle", "diamond", "star"


@cache
def svg_of(name: str) -> str:
    """Return the SVG text of the icon with this Lucide name. Its ink is "currentColor"."""
    svg: str = get_resource_provider().get_resource(name).text
    if name in SOLID:
        return svg.replace('fill="none"', 'fill="currentColor"')
    return svg


@cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    """Return the icon with this Lucide name, ready to paint in a colour such as "#2563eb"."""
    return QSvgRenderer(svg_of(name).replace("currentColor", colour).encode())


def icon(name: str, colour: theme.Colour = "ink", disabled: theme.Colour = "edge") -> QIcon:
    """Make a button's icon. `disabled` is its colour while the button cannot be pressed."""
    new_icon = QIcon()
    for ratio in PIXEL_RATIOS:
        side = theme.px(SIZE) * ratio
        new_icon.addPixmap(pixmap_of(name, colour, side), QIcon.Mode.Normal)
        new_icon.addPixmap(pixmap_of(name, disabled, side), QIcon.Mode.Disabled)
    return new_icon


def pixmap_of(name: str, colour: theme.Colour, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        drawing(name, theme.colour(colour).name()).render(painter)
    return pixmap
