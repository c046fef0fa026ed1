"""Numbers, pages and real pictures, read as `digitpad predict` reads them.

python -m benchmarks.reading REAL PEN [--only NAME ...] [--model M] [--sheets FOLDER]

Each set is given whole, and by halves: half A guided the settings, and half B did not.
"""

import argparse
import json
import re
import zlib
from itertools import pairwise
from pathlib import Path
from time import perf_counter

import numpy as np
from PIL import Image, ImageDraw, ImageOps

import digitpad
from digitpad.data.formats.drawing_files import read_drawings
from digitpad.reader.search import Reader
from digitpad.training.sorter.labelling import as_strokes
from digitpad.training.sorter.writing import Hand, any_text

DIGITS_ALONE = {"pages", "ruled", "cells", "cheques"}  # their labels leave points and dashes out


def comparable(text, name):
    """A text as the set called `name` labels it. A blank is an empty text."""
    text = (text or "").replace("×", "*").replace("÷", "/")
    if name in DIGITS_ALONE:
        return "\n".join(re.sub(r"[^\d\n]", "", text).split())
    return text.replace(",", ".") if name == "decimals" else text


def edit_distance(a, b):
    row = range(len(b) + 1)
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (x != y)))
    return row[-1]


def cases(path):
    """Each input, its true text, and whether it is in half A. A writer is in one half only."""
    if path.suffix == ".jsonl":
        # As a class, a label such as 7.0 would be read as 7.
        labels = [json.loads(line)["label"] for line in path.read_text("utf-8").splitlines()]
        found = [(d, labels[n], d.writer or str(n)) for n, d in enumerate(read_drawings(path))]
    elif (path / "labels.tsv").exists():
        rows = (line.split("\t") for line in (path / "labels.tsv").read_text("utf-8").splitlines())
        found = [(path / name, text.replace(" ", "\n"), name) for name, text in rows]
    else:
        found = [(file, file.parent.name, file.name) for file in sorted(path.glob("*/*"))]
    return [(source, text, zlib.crc32(key.encode()) % 2 == 0) for source, text, key in found]


def picture_of(source, reading, side=(150, 96)):
    if isinstance(source, Path):
        picture = ImageOps.exif_transpose(Image.open(source)).convert("RGB")
        scale, corner = min(np.divide(side, picture.size)), np.zeros(2)
        picture = picture.resize(tuple((np.multiply(picture.size, scale)).astype(int)))
    else:
        points, picture = np.concatenate(source.strokes), Image.new("RGB", side, "white")
        scale = 0.9 * min(side / np.maximum(np.ptp(points, axis=0), 1e-9))
        corner = points.min(axis=0) - 3 / scale
        for stroke in source.strokes:
            ImageDraw.Draw(picture).line(((stroke - corner) * scale).ravel().tolist(), "black", 2)
    for character in reading.characters:
        box = (np.array(character.box) - np.tile(corner, 2)) * scale
        ImageDraw.Draw(picture).rectangle(box.tolist(), outline="red")
    return picture


def contact_sheet(mistakes, path, columns=10):
    sheet = Image.new("RGB", (columns * 156, (len(mistakes) // columns + 1) * 112), "white")
    for place, (source, text, reading) in enumerate(mistakes):
        x, y = place % columns * 156, place // columns * 112
        sheet.paste(picture_of(source, reading), (x, y))
        caption = f"{text} as {reading.label}{'?' * reading.unsure}".replace("\n", "/")
        ImageDraw.Draw(sheet).text((x, y + 97), caption, "blue")
    sheet.save(path)


def measure(path, model, sheets=None):
    found, started = cases(path), perf_counter()
    if path.is_dir():
        readings = [digitpad.predict(source, model)[0] for source, *_ in found]
    else:
        readings = digitpad.predict(path, model)
    milliseconds = 1000 * (perf_counter() - started) / len(found)
    sources, labels, in_a = zip(*found, strict=True)
    if path.is_dir():
        read = [comparable(reading.label, path.stem) for reading in readings]
        texts = [comparable(label, path.stem) for label in labels]
    else:
        read = [reading.label or "" for reading in readings]
        texts = labels
    right = np.array(read) == np.array(texts)
    in_a = np.array(in_a)
    is_sure = np.array([not reading.unsure for reading in readings])
    errors = sum(map(edit_distance, read, texts))
    characters = max(len("".join(texts).replace("\n", "")), 1)
    line = (
        f"{path.stem:15} {right.mean():7.2%} right (A {right[in_a].mean():.1%}, B "
        f"{right[~in_a].mean():.1%}), characters {max(1 - errors / characters, 0):.1%}, "
        f"unsure {1 - is_sure.mean():.1%}, wrong and sure {np.mean(~right & is_sure):.2%}, "
        f"right and sure {np.mean(right & is_sure):.1%}, {milliseconds:.2f} ms each"
    )
    has_brackets = np.array(["(" in text or ")" in text for text in texts])
    if has_brackets.any():
        line += f"; without brackets {right[~has_brackets].mean():.1%} right"
    print(line, flush=True)
    if sheets:
        mistakes = [(sources[n], texts[n], readings[n]) for n in np.flatnonzero(~right & in_a)]
        contact_sheet(mistakes, sheets / f"{path.stem}.png")
    return [
        (reading.probabilities[reading.label], is_right)
        for reading, is_right in zip(readings, right, strict=True)
        if len(reading.characters) > 1
    ]


def generated(model, count=2000):
    """The stated probability of each of some new generated rows, and whether it was right."""
    rng = np.random.default_rng(2027)
    texts = [any_text(rng, sum_share=0.35) for _ in range(count)]
    rows = [list(as_strokes(Hand.any(rng, 0.12).write(text))) for text in texts]
    reader = Reader(model)
    return [
        (reading.probabilities[reading.label], reading.label == text)
        for reading, text in zip(map(reader.reading, reader.find(rows)), texts, strict=True)
        if len(reading.characters) > 1
    ]


def print_calibration(name, outcomes):
    """Of the readings of several characters, how many are right at each stated probability?"""
    stated, right = np.reshape(outcomes, (-1, 2)).T
    for low, high in pairwise([0, 0.5, 0.8, 0.95, 1]):
        chosen = (low < stated) & (stated <= high)
        if chosen.any():
            shares = f"stated {stated[chosen].mean():.1%}, right {right[chosen].mean():.1%}"
            print(f"{name}, {low} to {high}: {chosen.sum()} readings, {shares}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--model", default="Handwriting")
    parser.add_argument("--sheets", type=Path, help="a folder for half A's mistakes")
    arguments = parser.parse_args()
    model = digitpad.load_model(arguments.model)
    outcomes = []
    for folder in arguments.folders:
        for path in sorted(folder.iterdir(), key=lambda path: (path.is_dir(), path.name)):
            is_set = path.is_dir() or path.suffix == ".jsonl"
            if is_set and path.stem in (arguments.only or [path.stem]):
                outcomes += measure(path, model, arguments.sheets)
    print_calibration("these sets", outcomes)
    if not arguments.only:
        print_calibration("generated rows", generated(model))


if __name__ == "__main__":
    main()
