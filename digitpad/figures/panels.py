"""A figure that is made of the parts of a view that are shown, each in a panel of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure, SubFigure


class Panel(NamedTuple):
    """One part of a figure."""

    share: float
    """How much of the width or the height it takes, beside the other panels' shares."""
    draw: Callable[[SubFigure], object]


def side_by_side(room: Figure | SubFigure, panels: Sequence[Panel]) -> None:
    shares = [panel.share for panel in panels]
    rooms = room.subfigures(1, len(panels), squeeze=False, width_ratios=shares)
    for panel, own_room in zip(panels, rooms.flat, strict=True):
        panel.draw(own_room)


def one_over_another(room: Figure | SubFigure, panels: Sequence[Panel]) -> None:
    shares = [panel.share for panel in panels]
    rooms = room.subfigures(len(panels), 1, squeeze=False, height_ratios=shares)
    for panel, own_room in zip(panels, rooms.flat, strict=True):
        panel.draw(own_room)


def row_of_panels(share: float, panels: Sequence[Panel]) -> list[Panel]:
    """One panel that has these side by side, or none if there are none."""
    return [Panel(share, lambda room: side_by_side(room, panels))] if panels else []


def column_of_panels(share: float, panels: Sequence[Panel]) -> list[Panel]:
    """One panel that has these one over another, or none if there are none."""
    return [Panel(share, lambda room: one_over_another(room, panels))] if panels else []
