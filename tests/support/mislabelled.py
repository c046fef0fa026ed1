"""A few writers' files, with wrong labels in known places."""

import numpy as np

from tests.support.drawings import DIGITS, write_jsonl

SHAPES = "0", "1", "7"
WRITERS = "ann", "bo", "cy", "di", "ed"
COPIES = 4
# The writer, and the shape whose first copy they gave the next shape's label.
SLIPS = {("ann", "0"), ("bo", "1"), ("cy", "7")}


def drawings_by(writer, names):
    rng = np.random.default_rng(WRITERS.index(writer))
    for place, shape in enumerate(SHAPES):
        for copy in range(COPIES):
            is_slip = copy == 0 and (writer, shape) in SLIPS
            label = names[(place + is_slip) % len(SHAPES)]
            yield label, [stroke + rng.normal(0, 0.006, stroke.shape) for stroke in DIGITS[shape]]


def write_folder(folder, names=SHAPES, names_by_ed=None):
    """`names` are the labels of the three shapes. One writer may have names of their own."""
    folder.mkdir()
    for writer in WRITERS:
        own_names = names_by_ed if names_by_ed and writer == "ed" else names
        write_jsonl(folder / f"{writer}.jsonl", drawings_by(writer, own_names))
    return folder
