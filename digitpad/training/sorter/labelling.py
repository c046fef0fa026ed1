"""Say what each candidate truly is, by comparing its ink with the glyphs that were written."""

from collections.abc import Sequence

import numpy as np
import scipy

from digitpad.engine.arrays import Array
from digitpad.ink.stamping import segments
from digitpad.ink.strokes import Piece, box_of
from digitpad.reader.grouping import Row
from digitpad.reader.kinds import CHARACTER, KINDS, NOT_WHOLE, SIGNS, STRAY
from digitpad.training.sorter.glyphs import Glyph

DIGITS = tuple("0123456789")
UNCLEAR = -1  # a candidate that is nearly right teaches nothing either way

# A candidate's fit to a glyph is the share of the glyph that it has, times the share of it that is
# the glyph's. A cut seldom falls exactly between two glyphs, so the best fit need not be perfect.
LEAST_FIT = 0.68
AS_GOOD = 0.04  # a fit this near the glyph's best is as good as that
CLEARLY_WORSE = 0.12
MOST_OF_IT = 0.6  # a candidate that has this share of a glyph holds that glyph
MOSTLY = 0.8  # a candidate with this share of ink that is not to be read is stray


def kind_of(label: str | None, classes: Sequence[str]) -> int:
    if label in classes:
        return KINDS.index(CHARACTER)
    return KINDS.index(label if label in SIGNS else STRAY)


def as_strokes(glyphs: Sequence[Glyph]) -> dict[Piece, int]:
    """Return the pieces that the pad would have, each with the index of its glyph."""
    owners = {}
    for index, glyph in enumerate(glyphs):
        if glyph.is_one_stroke:
            lines = segments([stroke[None] for stroke in glyph.strokes])[0]
            owners[Piece(lines, box_of(glyph.points))] = index
        else:
            owners |= {Piece.of_stroke(stroke): index for stroke in glyph.strokes}
    return owners


def kinds_of_strokes(
    row: Row, owners: dict[Piece, int], glyphs: Sequence[Glyph], classes: Sequence[str]
) -> Array:
    """Return each candidate's kind, as an index into KINDS."""
    piece_counts = np.bincount(list(owners.values()))
    kinds = []
    for group in row.groups:
        owner, *others = {owners[piece] for piece in group}
        if not others and len(group) == piece_counts[owner]:
            kinds.append(kind_of(glyphs[owner].label, classes))
        else:
            kinds.append(KINDS.index(NOT_WHOLE))
    return np.array(kinds)


class Cover:
    """This tells how the ink of a row's candidates lies over the glyphs in a picture."""

    def __init__(self, row: Row, reach: float) -> None:
        self._reach = reach
        self._points = np.concatenate([piece.points for piece in row.pieces])
        self._found = scipy.spatial.KDTree(self._points)
        indices = np.arange(len(row.pieces))
        self._piece_of_point = np.repeat(indices, [len(piece.points) for piece in row.pieces])
        starts, ends = np.array(row.candidates).T
        self._has_piece = (starts[:, None] <= indices) & (indices < ends[:, None])

    def _totals(self, pieces: Array, values: Array) -> Array:
        return np.asarray(self._has_piece @ np.bincount(pieces, values, self._has_piece.shape[1]))

    def share_on(self, glyphs: Sequence[Glyph]) -> Array:
        """Return the share of each candidate's ink that lies on any of the glyphs."""
        if not glyphs:
            return np.zeros(len(self._has_piece))
        written = scipy.spatial.KDTree(np.concatenate([glyph.points for glyph in glyphs]))
        is_on = written.query(self._points)[0] < self._reach
        all_ink = self._totals(self._piece_of_point, np.ones(len(is_on)))
        return self._totals(self._piece_of_point, is_on) / all_ink

    def share_of(self, glyph: Glyph) -> Array:
        """Return the share of a glyph that each candidate has."""
        distances, nearest = self._found.query(glyph.points)
        is_seen = distances < 1.5 * self._reach
        return self._totals(self._piece_of_point[nearest], is_seen) / len(glyph.points)


def kinds_in_picture(row: Row, glyphs: Sequence[Glyph], reach: float, read_as: Array) -> Array:
    """Return each candidate's kind, or UNCLEAR. A glyph's ink is within `reach` of its strokes.

    `read_as` is the model's label for each candidate. A digit that the model misreads counts as
    not whole, so that the sorter learns to prefer the cut and the way of seeing that read rightly.
    """
    cover = Cover(row, reach)
    to_read = [glyph for glyph in glyphs if glyph.label]
    words = [glyph for glyph in glyphs if not glyph.label]
    is_writing = cover.share_on(to_read) > 1 - MOSTLY
    # A slice of a word can look like anything, so only its whole marks are taught as stray.
    is_slice = (cover.share_on(words) > MOSTLY) & ~np.array(row.are_whole_marks)
    shares = np.array([cover.share_of(glyph) for glyph in to_read])
    is_writing |= (shares > 0.5).any(axis=0)
    kinds = np.where(is_writing | is_slice, KINDS.index(NOT_WHOLE), KINDS.index(STRAY))

    glyphs_held = (shares > MOST_OF_IT).sum(axis=0)
    for glyph, share in zip(to_read, shares, strict=True):
        fits = share * cover.share_on([glyph])
        is_alone = glyphs_held <= 1  # a point is little ink, but a digit that swallows one is wrong
        is_read_rightly = (read_as == glyph.label) | (glyph.label in SIGNS)
        fits[~(is_alone & is_read_rightly)] = 0
        is_near = fits > max(fits.max(), LEAST_FIT) - CLEARLY_WORSE
        kinds[is_near & (kinds == KINDS.index(NOT_WHOLE))] = UNCLEAR
        kinds[fits > max(fits.max() - AS_GOOD, LEAST_FIT)] = kind_of(glyph.label, DIGITS)
    return kinds
