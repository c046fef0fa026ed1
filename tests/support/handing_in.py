"""A class's files of drawings, in which each writer has a hand of their own."""

import json
import zlib

import numpy as np

from tests.support.drawings import DIGITS


def records_of(hand, labels="0123", each=2, **keys):
    """One name always gives the same drawings. `keys` are added to each."""
    rng = np.random.default_rng(zlib.crc32(hand.encode()))

    def shaky(label):
        return [(300 * s + rng.normal(0, 4, s.shape)).tolist() for s in DIGITS[label]]

    return [{"label": label, "strokes": shaky(label), **keys} for label in labels * each]


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def hand_in(folder, hands=("ann", "bob", "cy", "di")):
    for hand in hands:
        write_records(folder / f"{hand}.jsonl", records_of(hand))
    return folder


def rows_of(data):
    """Each row as its image, label and writer, in no order."""
    labels = map(data.label, range(len(data)))
    return sorted(zip(data.keys.tolist(), labels, data.writer_names(), strict=True))
