"""Accuracy, doubt and teaching on real pen strokes.

python -m benchmarks.handwriting pendigits.jsonl unipen-digits.jsonl unipen-letters.jsonl
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import digitpad
from digitpad.data.formats.drawing_files import read_drawings
from digitpad.model.adapting import teach
from tests.support.drawings import as_arrays


def teaching(model, path, each=3):
    """Each writer teaches their first drawings of each digit, and is judged on the rest."""
    by_writer = defaultdict(list)
    for drawing in read_drawings(path):
        by_writer[drawing.writer].append(drawing)
    mnist = digitpad.evaluate(model=model).accuracy
    before, after, lost = 0, 0, []
    for drawings in by_writer.values():
        by_label = [[d for d in drawings if d.label == label] for label in model.classes]
        taught = teach(model, [d for same in by_label for d in same[:each]])
        rest = as_arrays([d for same in by_label for d in same[each:]], model.pen)
        before += len(digitpad.evaluate(rest, model).most_confident())
        after += len(digitpad.evaluate(rest, taught).most_confident())
        lost.append(mnist - digitpad.evaluate(model=taught).accuracy)
    print(
        f"  teaching {len(by_writer)} writers: {before} mistakes become {after} "
        f"({1 - after / before:.0%} fewer), {100 * np.mean(lost):.2f} points lost on MNIST"
    )


def contact_sheet(data, result, path, columns=18):
    entries = sorted(result.most_confident(), key=result.targets.__getitem__)
    sheet = Image.new("L", (columns * 86, (len(entries) // columns + 1) * 98), 255)
    for place, entry in enumerate(entries):
        x, y = place % columns * 86, place // columns * 98
        image = Image.fromarray(255 - data.images[result.rows[entry]])
        sheet.paste(image.resize((84, 84)), (x, y))
        true, read = result.classes[result.targets[entry]], result.classes[result.guesses[entry]]
        ImageDraw.Draw(sheet).text((x + 24, y + 84), f"{true} as {read}")
    sheet.save(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pendigits", "unipen_digits", "unipen_letters"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sheets", type=Path, help="a folder for contact sheets of the mistakes")
    arguments = parser.parse_args()
    digits = [digitpad.load_data(path) for path in (arguments.pendigits, arguments.unipen_digits)]
    letters = digitpad.load_data(arguments.unipen_letters)
    for name in ("Handwriting", "Plain pixels"):
        model = digitpad.load_model(name)
        print(name)
        for data in (digitpad.load_data(split="test"), *digits):
            result, unsure = digitpad.evaluate(data, model), model.assess(data.images)[1] > 1
            stem = Path(data.name).stem
            print(f"  {stem}: {result.accuracy:.2%} right, {unsure.mean():.1%} unsure")
            if arguments.sheets:
                contact_sheet(data, result, arguments.sheets / f"{name} {stem}.png")
        print(f"  letters: {np.mean(model.assess(letters.images)[1] > 1):.1%} unsure")
        teaching(model, arguments.pendigits)


if __name__ == "__main__":
    main()
