import numpy as np

from digitpad.ink.marks import Marks
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import PictureTraits


def test_the_strokes_of_a_branching_mark_cover_it_and_meet():
    letter_t = np.zeros((20, 21), np.float32)
    letter_t[2, 2:19] = 1
    letter_t[2:18, 10] = 1
    marks = Marks.of(letter_t > 0, letter_t)
    traits = PictureTraits(21, 20, 1, 1, 1, 1, 1, 1)
    (piece,) = marks.pieces(np.array([True]), letter_t, 1, np.ones(2), traits)

    first, second = ({tuple(point) for point in stroke} for stroke in strokes_of([piece]))

    assert first | second == {tuple(point) for point in piece.points}
    assert first & second
