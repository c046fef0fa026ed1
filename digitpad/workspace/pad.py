"""What is on the pad, and what the model reads there."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, dist

import numpy as np
from psygnal import Signal

from digitpad.data.predicting import Photo
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.ink.rendering import render, render_unframed
from digitpad.ink.strokes import MAX_POINTS, Piece, Strokes
from digitpad.model.blame import OwnCodeError
from digitpad.model.trained import BLANK, Character, Model, Sign
from digitpad.reader.findings import Found
from digitpad.reader.grouping import Group, as_one
from digitpad.reader.search import Reader
from digitpad.workspace.history import Change
from digitpad.workspace.messages import Trouble
from digitpad.workspace.services import Services
from digitpad.workspace.sheet import Sheet

EXAMPLE_CAPTION = "An example. Draw your own over it."
TAP_SIZE = 0.012  # of the pad's side; a stroke this small is a hand that meant to keep still
ERASER_REACH = 0.08  # of the pad's side
RUBBER_REACH = 0.03  # of the pad's side; a stylus's eraser must spare the strokes beside it
TINY = 1e-12  # it stands in for a length of zero, which could not be divided by


class Pad:
    """The sheet on the pad, with its reading. Places on it are in the unit square."""

    changed = Signal()
    lifted = Signal()
    """The pen has left the pad."""

    def __init__(self, services: Services, model: Model) -> None:
        self._history = services.history
        self._memory = services.memory
        self._messages = services.messages
        self.sheet = Sheet.from_json(services.memory.get("pad", {}))
        self.framing = True
        """Whether ink is grouped, resized and centred before it is read."""
        self.found = Found()
        self.reading = BLANK
        self.picked = 0
        """The index of the character that has the bars, the preview, Why and Teach."""
        self.image = render([])
        """The picked character, as the model gets it."""
        self._reader = Reader(model)
        self._stroke: Array | None = None
        """The points of the stroke in progress."""
        self._stroke_change: Change | None = None
        """What undoes the latest stroke."""
        self._anchor: Piece | None = None
        """A piece of the picked character, by which it is found again when the grouping changes."""
        self._read()

    @property
    def model(self) -> Model:
        return self._reader.model

    @property
    def is_untouched(self) -> bool:
        """Whether nothing has ever been put on the pad."""
        return not self._memory.get("pad", {})

    @property
    def is_drawing(self) -> bool:
        return self._stroke is not None

    @property
    def character(self) -> Character | None:
        return self.reading.characters[self.picked] if self.reading.characters else None

    @property
    def sign(self) -> Sign | None:
        """The picked character, if it is a sign. The model's answer for its image is not used."""
        character = self.character
        return character if isinstance(character, Sign) else None

    @property
    def strokes_left_out(self) -> Group:
        """The strokes that were not read. One that is still being drawn is not judged yet."""
        finished = self.sheet.ink[:-1] if self.is_drawing else self.sheet.ink
        left_out = set(self.found.left_out)
        return tuple(piece for piece in finished if piece in left_out)

    @property
    def can_join(self) -> bool:
        return len(self.reading.characters) > 1 or bool(self.group and self.strokes_left_out)

    @property
    def group(self) -> Group:
        """The pieces of the picked character."""
        return self.found.groups[self.picked] if self.found.rows else ()

    @property
    def own_ink(self) -> Group:
        """The pieces of the picked character, unless it is only an example."""
        return () if self.sheet.is_example else self.group

    @property
    def has_own_strokes(self) -> bool:
        return bool(self.sheet.strokes and self.own_ink)

    # The pen

    def begin(self, x: float, y: float) -> None:
        if not self._has_room():
            return
        self._anchor = None
        earlier_ink = () if self.sheet.is_example else self.sheet.ink
        stroke = np.array([[x, y]])
        with self.changed.paused():  # so that whoever listens finds the pen down
            self._stroke_change = self._edit(self.sheet.with_ink([*earlier_ink, piece_of(stroke)]))
            self._stroke = stroke

    def extend(self, x: float, y: float) -> None:
        if self._stroke is None or not self._has_room():
            return
        has_moved = tuple(self._stroke[-1]) != (x, y)
        if has_moved:
            self._stroke = np.vstack([self._stroke, [x, y]])
            self._show(self.sheet.with_ink([*self.sheet.ink[:-1], piece_of(self._stroke)]))

    def end(self) -> None:
        if self._stroke is not None:
            self._stroke = None
            self._remember()
            if self.strokes_left_out:  # the last stroke may only now be one of them
                self.changed.emit()
            self.lifted.emit()

    def abandon(self) -> None:
        """Take back the stroke in progress, which was never meant. It cannot be redone."""
        if self.is_drawing and self._stroke_change:
            self._history.withdraw(self._stroke_change)

    def rub_out(self, start: tuple[float, float], stop: tuple[float, float]) -> None:
        """Remove every stroke that an eraser meets on its way from one place to another."""
        if self.sheet.is_example:
            return
        step_count = ceil(dist(start, stop) / RUBBER_REACH)
        way = np.linspace(start, stop, step_count + 1)
        spared = [
            piece
            for piece in self.sheet.ink
            if all(distance_to(piece, point) >= RUBBER_REACH for point in way)
        ]
        if len(spared) < len(self.sheet.ink):
            self._edit(self.sheet.with_ink(spared))

    def remove_near(self, x: float, y: float) -> None:
        """Remove the stroke that is nearest to a place, if one is within reach."""
        ink = self.sheet.ink
        if not ink or self.sheet.is_example:
            return
        point = np.array([x, y])
        nearest = min(ink, key=lambda piece: distance_to(piece, point))
        if distance_to(nearest, point) < ERASER_REACH:
            self._edit(self.sheet.with_ink([piece for piece in ink if piece is not nearest]))

    def _has_room(self) -> bool:
        """Whether the ink is still below the limit on a drawing's points."""
        return sum(len(piece.lines) for piece in self.sheet.ink) < MAX_POINTS

    # Whole sheets

    def start_from(self, other: "Pad") -> None:
        """Begin with what lies on another pad."""
        self._show(other.sheet)

    def clear(self) -> None:
        if not self.sheet.is_blank or self.sheet.is_example:
            self._edit(Sheet())

    def place(self, seen: Array | Photo, caption: str, truth: str | None = None) -> None:
        self._edit(replace(Sheet.of_picture(seen), caption=caption, truth=truth))

    def put(self, sheet: Sheet) -> None:
        """Show a whole sheet, such as one that a lesson brings."""
        self._anchor = None
        self._edit(sheet)

    def swap_photo(self, photo: Photo) -> None:
        """Show another reading of the pad's photo. There is nothing in that to undo."""
        self._show(replace(self.sheet, photo=photo))

    def show_example(self, strokes: Strokes) -> None:
        """Show strokes as one character. If they replace the user's own, that can be undone."""
        ink = tuple(map(Piece.of_stroke, strokes))
        settled = {as_one(ink): ink} if ink else {}
        sheet = Sheet(ink, settled, caption=EXAMPLE_CAPTION, is_example=True)
        if self.sheet.is_blank or self.sheet.is_example:
            self._show(sheet)
        else:
            self._edit(sheet)

    def _edit(self, sheet: Sheet) -> Change:
        """Show another sheet, and return the change by which the history can undo that."""
        other_side = sheet

        def flip() -> None:
            nonlocal other_side
            next_sheet = other_side
            other_side = self.sheet
            self._stroke = None
            self._show(next_sheet)

        flip()
        self._history.add(flip)
        return flip

    def _show(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._read()
        self._remember()

    def _remember(self) -> None:
        if not (self.is_drawing or self.sheet.is_example):
            self._memory.set("pad", self.sheet.as_json())

    # Characters

    def pick(self, index: int) -> None:
        groups = self.found.groups
        if groups:
            self._anchor = groups[index % len(groups)][0]
            self._read(self.found)

    def refuse_a_sign(self) -> None:
        """Raise an error if a sign is picked, for work that would pass it off as a class."""
        if self.sign:
            raise InputError("The model does not read signs. Pick another character first.")

    def join(self) -> None:
        """Join the picked character to the one before it or, if it is the first, the one after.

        A lone character is joined to the strokes that were left out.
        """
        groups = self.found.groups
        if len(groups) > 1:
            start = max(self.picked - 1, 0)
            first, second = groups[start : start + 2]
            self._regroup([first, second], [first + second])
        elif self.can_join:
            self._regroup([self.group], [self.group + self.strokes_left_out])

    def split(self) -> None:
        halves = self._reader.split(self.group) if self.group else []
        if len(halves) > 1:
            self._regroup([self.group], halves)

    def _regroup(self, old: Sequence[Group], new: Sequence[Group]) -> None:
        found = self.found.regrouped(old, new)
        self._anchor = new[-1][0]
        photo = self.sheet.photo
        if photo:
            found = self._reader.sorted_again(found, new)
            self._edit(replace(self.sheet, photo=replace(photo, found=found)))
        else:
            settled = {as_one(group): group for group in found.groups}
            self._edit(replace(self.sheet, settled=settled))

    # Reading

    def read_with(self, model: Model) -> None:
        if model is not self._reader.model:
            self._reader = Reader(model)
            self._read()

    def set_framing(self, on: bool) -> None:
        self.framing = on
        self._read()

    def _read(self, found: Found | None = None) -> None:
        """Read the sheet. Give `found` if its grouping is known not to have changed."""
        sheet = self.sheet
        try:
            if sheet.picture is not None:
                self._read_whole(sheet.picture)
            elif sheet.photo:
                self._read_characters(found or sheet.photo.found)
            elif self.framing:
                self._read_characters(found or self._find_characters())
            else:
                self._read_whole(render_unframed(sheet.strokes, self.model.pen))
        except OwnCodeError as error:
            self.found = Found()
            self.reading = BLANK
            self.picked = 0
            self.image = render([])
            self._messages.lasting_error(str(error), Trouble.PAD)
        else:
            self._messages.settle(Trouble.PAD)
        self.changed.emit()

    def _read_whole(self, image: Array) -> None:
        ink = self.sheet.ink
        self.found = Found([[ink]] if ink else [])
        self.picked = 0
        self.image = image
        (self.reading,) = self.model.read(image[None])

    def _read_characters(self, found: Found) -> None:
        self.found = found
        self.reading = self._reader.reading(found)
        groups = found.groups
        self.picked = self._index_to_pick(groups)
        self.image = self._reader.known[groups[self.picked]].image if groups else render([])

    def _index_to_pick(self, groups: Sequence[Group]) -> int:
        """Find the character that holds the anchor, or else the newest that is not a sign.

        The model does not read signs, so the bars and the tabs have more to say of the others.
        """
        index_of = {piece: index for index, group in enumerate(groups) for piece in group}
        if self._anchor in index_of:
            return index_of[self._anchor]
        newest_first = [index_of[piece] for piece in reversed(self.sheet.ink) if piece in index_of]
        for index in (*newest_first, *range(len(groups))):
            if not self.found.is_sign(groups[index]):
                return index
        return 0

    def _find_characters(self) -> Found:
        """Group the strokes. The reader sees each character that the user settled as one piece."""
        settled = self.sheet.settled
        settled_strokes = {piece for strokes in settled.values() for piece in strokes}
        loose_strokes = [piece for piece in self.sheet.ink if piece not in settled_strokes]
        pieces = [*settled, *loose_strokes]
        self._reader.forget_all_but([*pieces, *settled_strokes])
        (found,) = self._reader.find([pieces])

        def as_strokes(group: Group) -> Group:
            return tuple(stroke for piece in group for stroke in settled.get(piece, (piece,)))

        rows = [[as_strokes(group) for group in row] for row in found.rows]
        choices = {as_strokes(group): choice for group, choice in found.choices.items()}
        return replace(found, rows=rows, choices=choices)


def piece_of(stroke: Array) -> Piece:
    """Make a piece of a stroke. A tap becomes a single point."""
    is_tap = np.ptp(stroke, axis=0).max() <= TAP_SIZE
    return Piece.of_stroke(stroke[:1] if is_tap else stroke)


def distance_to(piece: Piece, point: Array) -> float:
    """Measure to the nearest place on a stroke, which may lie between two of its points.

    On a line from s to s + d, that place is s + t d, where t = (point − s)·d / d·d, cut to 0–1.
    """
    starts = piece.lines[:, 0]
    steps = piece.lines[:, 1] - starts
    squared_lengths = np.maximum((steps**2).sum(axis=1), TINY)
    shares = ((point - starts) * steps).sum(axis=1) / squared_lengths
    nearest_places = starts + shares.clip(0, 1)[:, None] * steps
    return float(np.linalg.norm(nearest_places - point, axis=1).min())
