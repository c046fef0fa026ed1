"""Signs as strokes in the unit square, and sums written with them, for the tests."""

import numpy as np

from tests.support import photos
from tests.support.drawings import DIGITS, arc, line

SIGNS = {
    "+": [line(0.3, 0.5, 0.7, 0.51), line(0.5, 0.3, 0.49, 0.7)],
    "-": [line(0.32, 0.5, 0.68, 0.51)],
    "×": [line(0.35, 0.35, 0.65, 0.66), line(0.65, 0.34, 0.35, 0.65)],
    "/": [line(0.7, 0.1, 0.3, 0.9)],
    "=": [line(0.3, 0.42, 0.7, 0.41), line(0.31, 0.6, 0.7, 0.6)],
    ".": [line(0.5, 0.8, 0.51, 0.81)],
    "(": [arc(0.72, 0.5, 0.3, 0.46, 245, 115)],
    ")": [arc(0.28, 0.5, 0.3, 0.46, -65, 65)],
}
GAP = 0.2  # between neighbours
ROW_PITCH = 1.1


def sum_strokes(text):
    """Rows of digits and signs, each as wide as it needs to be."""
    marks = DIGITS | SIGNS
    strokes = []
    for down, row in enumerate(text.split("\n")):
        x = 0
        for mark in row:
            across = np.concatenate(marks[mark])[:, 0]
            shift = np.array([x - across.min(), down * ROW_PITCH])
            strokes += [stroke + shift for stroke in marks[mark]]
            x += np.ptp(across) + GAP
    return strokes


def sum_on_the_pad(text):
    """A sum that lies across the middle of the unit square."""
    strokes = sum_strokes(text)
    width = max(np.concatenate(strokes)[:, 0].max(), 2.4)
    return [stroke / width + [0, 0.3] for stroke in strokes]


def photo_of_sums(text):
    """The bytes of a picture of a page with these rows on it."""
    strokes = sum_strokes(text)
    pen = 0.04 / np.ptp(np.concatenate(strokes), axis=0).max()
    mask = photos.ink_mask(strokes, np.random.default_rng(0), (1400, 1000), pen, share=0.8)
    return photos.saved(photos.page(mask))
