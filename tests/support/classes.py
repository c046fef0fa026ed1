"""The files that a class might hand in, from generated drawings."""

import numpy as np

from digitpad.ink import styles
from digitpad.ink.strokes import Drawing
from digitpad.store.export.drawings_export import write_drawings


def one_hand(rng, labels, copies):
    """Drawings by a writer who keeps to one way of writing each digit."""
    drawings = []
    for label in labels:
        forms = [template for template in styles.templates() if template.label == label]
        curves = styles.jitter(forms[rng.integers(len(forms))].curves, copies, rng)
        warped = styles.warp([styles.smooth(curve) for curve in curves], rng)
        drawings += [Drawing([curve[copy] for curve in warped], label) for copy in range(copies)]
    return drawings


def hand_in(folder, seats, labels="0123456789", copies=3):
    """Write a file for each seat, with a lab's usual mishaps.

    Seat 2's labels are each one class too high, seat 3 has no last class, and seat 4 has two
    wrong labels. Seat 1's file is there twice, and one more file is empty.
    """
    rng = np.random.default_rng(0)
    next_label = dict(zip(labels, labels[1:] + labels[0], strict=True))
    folder.mkdir()
    for seat in range(1, seats + 1):
        drawings = one_hand(rng, labels[:-1] if seat == 3 else labels, copies)
        for place in {2: range(len(drawings)), 4: (0, -1)}.get(seat, ()):
            drawings[place] = Drawing(drawings[place].strokes, next_label[drawings[place].label])
        write_drawings(drawings, folder / f"seat-{seat:02}.jsonl")
    (folder / "seat-01 (1).jsonl").write_bytes((folder / "seat-01.jsonl").read_bytes())
    (folder / f"seat-{seats + 1:02}.jsonl").touch()
    return folder
