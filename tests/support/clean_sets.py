"""Sets that are already as a model needs them: 28 × 28 bytes, labelled, and the right way up."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw
from sklearn.datasets import load_sample_images

import digitpad
from digitpad.ink.rendering import render

PER_CLASS = 90
# Several of these are a digit when transposed, or as they are.
LETTERS = {
    "N": [[(0, 100), (0, 0), (70, 100), (70, 0)]],
    "Z": [[(0, 0), (70, 0), (0, 100), (70, 100)]],
    "V": [[(0, 0), (35, 100), (70, 0)]],
    "W": [[(0, 0), (25, 100), (50, 30), (75, 100), (100, 0)]],
    "M": [[(0, 100), (15, 0), (50, 70), (85, 0), (100, 100)]],
    "L": [[(0, 0), (0, 100), (60, 100)]],
    "I": [[(0, 0), (0, 100)]],
    "T": [[(0, 0), (80, 0)], [(40, 0), (40, 100)]],
    "U": [[(0, 0), (0, 80), (30, 100), (60, 80), (60, 0)]],
    "H": [[(0, 0), (0, 100)], [(70, 0), (70, 100)], [(0, 50), (70, 50)]],
}


def digits():
    data = digitpad.load_data()
    return data.images[:1000], data.targets[:1000]


def letters():
    rng = np.random.default_rng(0)
    images = [
        render([rng.normal(stroke, 4) for stroke in strokes])
        for strokes in LETTERS.values()
        for _ in range(PER_CLASS)
    ]
    return np.array(images), np.repeat(range(len(LETTERS)), PER_CLASS)


def drawn(painters, ground, shades):
    rng = np.random.default_rng(0)
    images = []
    for paint in painters:
        for _ in range(PER_CLASS):
            picture = Image.new("L", (28, 28), ground)
            left, top = rng.integers(2, 8, 2).tolist()
            shade = int(rng.integers(*shades))
            paint(ImageDraw.Draw(picture), [left, top, 27 - left, 27 - top], shade)
            images.append(np.asarray(picture))
    return np.array(images), np.repeat(range(len(painters)), PER_CLASS)


def shapes():
    """Hairlines, dim and bright."""
    painters = [
        lambda draw, box, shade: draw.line([box[0], box[1] + 9, box[2], box[1] + 9], shade),
        lambda draw, box, shade: draw.line([box[0] + 9, box[1], box[0] + 9, box[3]], shade),
        lambda draw, box, shade: draw.line(box, shade, 2),
        lambda draw, box, shade: draw.ellipse(box, outline=shade, width=2),
    ]
    return drawn(painters, 0, (70, 256))


SOLIDS = [
    lambda draw, box, shade: draw.rectangle(box, shade),
    lambda draw, box, shade: draw.ellipse(box, shade),
]


def photographs():
    rng = np.random.default_rng(0)
    photos = [Image.fromarray(photo).convert("L") for photo in load_sample_images().images]
    images = []
    for row in range(2 * PER_CLASS):
        left, top, side = rng.integers([0, 0, 120], [400, 180, 240]).tolist()
        patch = photos[row % 2].resize((28, 28), box=(left, top, left + side, top + side))
        images.append(np.asarray(patch) // (1 + row % 3))  # by day, and at dusk
    return np.array(images), np.arange(len(images)) % 2


CLEAN_SETS = {
    name: cache(make)
    for name, make in {
        "digits": digits,
        "letters": letters,
        "shapes": shapes,
        "things on black": lambda: drawn(SOLIDS, 0, (20, 256)),
        "things on white": lambda: drawn(SOLIDS, 255, (0, 200)),
        "photographs": photographs,
    }.items()
}
