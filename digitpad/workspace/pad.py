"""What is on the pad, and what the model reads there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from psygnal import Signal

from digitpad.data.predicting import Photo
from digitpad.engine.arrays import Array
from digitpad.ink.strokes import MAX_POINTS, Piece, Strokes, render, render_unframed
from digitpad.model.blame import OwnCodeError
from digitpad.model.trained import BLANK, Character, Model
from digitpad.reader.findings import Found
from digitpad.reader.grouping import Group
from digitpad.reader.search import Reader
from digitpad.workspace.services import Services
from digitpad.workspace.sheet import Sheet, as_one

EXAMPLE = "An example. Draw your own over it."
TAP = 0.012  # of the pad's side: a stroke this small is a hand that meant to keep still


class Pad:
    changed = Signal()
    lifted = Signal()
    """The pen has left the pad."""

    def __init__(self, services: Services, model: Model) -> None:
        self._history, self._memory, self._messages = (
            services.history,
            services.memory,
            services.messages,
        )
        self.sheet, self.framing = Sheet.from_json(services.memory.get("pad", {})), True
        self.found, self.reading = Found(), BLANK
        self.picked = 0
        """The character that has the bars, the preview, Why and Teach."""
        self.image = render([])
        self._reader = Reader(model)
        self._pen: Array | None = None  # the stroke in progress
        self._anchor: Piece | None = None  # keeps the pick while the grouping changes
        self._read()

    @property
    def model(self) -> Model:
        return self._reader.model

    @property
    def is_untouched(self) -> bool:
        """Nothing has ever been put on it."""
        return not self._memory.get("pad", {})

    @property
    def is_drawing(self) -> bool:
        return self._pen is not None

    @property
    def own_ink(self) -> Group:
        return () if self.sheet.is_example else self.group

    @property
    def has_own_strokes(self) -> bool:
        return bool(self.sheet.strokes and self.own_ink)

    @property
    def character(self) -> Character | None:
        return self.reading.characters[self.picked] if self.reading.characters else None

    @property
    def group(self) -> Group:
        return self.found.groups[self.picked] if self.found.rows else ()

    def start_from(self, other: "Pad") -> None:
        """Begin with what lies on another pad."""
        self._show(other.sheet)

    def read_with(self, model: Model) -> None:
        if model is not self._reader.model:
            self._reader = Reader(model)
            self._read()

    def begin(self, x: float, y: float) -> None:
        if self._has_room():
            self._anchor = None
            ink, pen = () if self.sheet.is_example else self.sheet.ink, np.array([[x, y]])
            self._edit(self.sheet.with_ink([*ink, piece_of(pen)]))
            self._pen = pen

    def extend(self, x: float, y: float) -> None:
        if self._pen is not None and self._has_room() and tuple(self._pen[-1]) != (x, y):
            self._pen = np.vstack([self._pen, [x, y]])
            self._show(self.sheet.with_ink([*self.sheet.ink[:-1], piece_of(self._pen)]))

    def end(self) -> None:
        if self._pen is not None:
            self._pen = None
            self._show(self.sheet, is_read=True)
            self.lifted.emit()

    def remove_near(self, x: float, y: float, reach: float = 0.08) -> None:
        distances = [distance(piece, np.array([x, y])) for piece in self.sheet.ink]
        if distances and min(distances) < reach and not self.sheet.is_example:
            nearest = self.sheet.ink[int(np.argmin(distances))]
            self._edit(self.sheet.with_ink([p for p in self.sheet.ink if p is not nearest]))

    def clear(self) -> None:
        if not self.sheet.is_blank or self.sheet.is_example:
            self._edit(Sheet())

    def place(self, seen: Array | Photo, caption: str, truth: str | None = None) -> None:
        sheet = Sheet(photo=seen) if isinstance(seen, Photo) else Sheet(picture=seen.copy())
        self._edit(replace(sheet, caption=caption, truth=truth))

    def show_example(self, strokes: Strokes) -> None:
        ink = tuple(map(Piece.of_stroke, strokes))
        sheet = Sheet(ink, {as_one(ink): ink} if ink else {}, caption=EXAMPLE, is_example=True)
        self._show(sheet) if self.sheet.is_blank or self.sheet.is_example else self._edit(sheet)

    def pick(self, index: int) -> None:
        if groups := self.found.groups:
            self._anchor = groups[index % len(groups)][0]
            self._read(self.found)

    def join(self) -> None:
        """The picked character and the one before it; or the one after, for the first."""
        if len(groups := self.found.groups) > 1:
            first, second = groups[max(self.picked - 1, 0) :][:2]
            self._regroup([first, second], [first + second])

    def split(self) -> None:
        if self.group and len(halves := self._reader.split(self.group)) > 1:
            self._regroup([self.group], halves)

    def set_framing(self, on: bool) -> None:
        self.framing = on
        self._read()

    def _regroup(self, old: Sequence[Group], new: Sequence[Group]) -> None:
        found, self._anchor = self.found.regrouped(old, new), new[-1][0]
        if photo := self.sheet.photo:
            self._edit(replace(self.sheet, photo=replace(photo, found=found)))
        else:
            self._edit(replace(self.sheet, settled={as_one(g): g for g in found.groups}))

    def _has_room(self) -> bool:
        return sum(len(piece.lines) for piece in self.sheet.ink) < MAX_POINTS

    def _edit(self, sheet: Sheet) -> None:
        def flip() -> None:
            nonlocal sheet
            sheet, other, self._pen = self.sheet, sheet, None
            self._show(other)

        flip()
        self._history.add(flip)

    def _show(self, sheet: Sheet, is_read: bool = False) -> None:
        self.sheet = sheet
        if not is_read:
            self._read()
        if self._pen is None and not sheet.is_example:
            self._memory.set("pad", sheet.as_json())

    def _read(self, found: Found | None = None) -> None:
        try:
            self._read_sheet(found)
        except OwnCodeError as error:
            self.found, self.reading, self.picked, self.image = Found(), BLANK, 0, render([])
            self._messages.error(str(error))
        self.changed.emit()

    def _read_sheet(self, found: Found | None) -> None:
        sheet, reader = self.sheet, self._reader
        if sheet.picture is not None or not (self.framing or sheet.photo):
            self.found, self.picked = Found([[sheet.ink]] if sheet.ink else []), 0
            unframed = render_unframed(sheet.strokes, reader.model.pen)
            self.image = unframed if sheet.picture is None else sheet.picture
            (self.reading,) = reader.model.read(self.image[None])
        else:
            self.found = found or (sheet.photo.found if sheet.photo else self._find())
            self.reading, groups = reader.reading(self.found), self.found.groups
            wanted = [self._anchor, *reversed(sheet.ink)]
            place = {piece: at for at, group in enumerate(groups) for piece in group}
            self.picked = next((place[piece] for piece in wanted if piece in place), 0)
            self.image = reader.known[groups[self.picked]].image if groups else render([])

    def _find(self) -> Found:
        """In terms of the strokes themselves, whether or not the user has grouped them."""
        settled = self.sheet.settled
        taken = {piece for parts in settled.values() for piece in parts}
        ink = [*settled, *(piece for piece in self.sheet.ink if piece not in taken)]
        self._reader.forget_all_but([*ink, *taken])
        (found,) = self._reader.find([ink])

        def opened(group: Group) -> Group:
            return tuple(part for piece in group for part in settled.get(piece, (piece,)))

        rows = [[opened(group) for group in row] for row in found.rows]
        return replace(found, rows=rows, odd=frozenset(map(opened, found.odd)))


def piece_of(stroke: Array) -> Piece:
    return Piece.of_stroke(stroke if np.ptp(stroke, axis=0).max() > TAP else stroke[:1])


def distance(piece: Piece, point: Array) -> float:
    """To the nearest place on the stroke, which may lie between two of its points."""
    starts, steps = piece.lines[:, 0], piece.lines[:, 1] - piece.lines[:, 0]
    along = ((point - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-12)
    return float(np.hypot(*(starts + along.clip(0, 1)[:, None] * steps - point).T).min())
