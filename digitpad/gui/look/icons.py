"""Lucide's icons, in the theme's colours."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from digitpad.gui.look import theme

SIZE = 16
SOLID = "play", "pause", "square", "circle", "triangle", "diamond", "star"


@cache
def archive() -> ZipFile:
    return ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))


@cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    svg = archive().read(f"{name}.svg").replace(b"currentColor", colour.encode())
    return QSvgRenderer(
        svg.replace(b'fill="none"', f'fill="{colour}"'.encode()) if name in SOLID else svg
    )


def icon(name: str, colour: theme.Colour = "ink", disabled: theme.Colour = "edge") -> QIcon:
    made = QIcon()
    for mode, own in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        for ratio in (1, 2):
            picture = QPixmap(side := theme.px(SIZE) * ratio, side)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                drawing(name, theme.colour(own).name()).render(painter)
            made.addPixmap(picture, mode)
    return made
