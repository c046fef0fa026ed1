"""Digits as strokes in the unit square, made for the tests and unlike any style template."""

import json

import numpy as np

from digitpad.ink.rendering import render


def line(*corners, points=12):
    corners = np.array(corners, float).reshape(-1, 2)
    at = np.linspace(0, len(corners) - 1, points * (len(corners) - 1) + 1)
    return np.column_stack([np.interp(at, range(len(corners)), axis) for axis in corners.T])


def arc(x, y, width, height, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 32))
    return np.column_stack([x + width * np.cos(angles), y + height * np.sin(angles)])


DIGITS = {
    "0": [arc(0.5, 0.5, 0.2, 0.32)],
    "1": [line(0.52, 0.18, 0.48, 0.82)],
    "2": [np.vstack([arc(0.5, 0.34, 0.17, 0.15, 190, 390), line(0.62, 0.46, 0.3, 0.8, 0.72, 0.8)])],
    "3": [
        np.vstack([arc(0.48, 0.34, 0.16, 0.15, 210, 450), arc(0.48, 0.66, 0.19, 0.17, 270, 510)])
    ],
    "4": [line(0.38, 0.18, 0.28, 0.56, 0.74, 0.55), line(0.62, 0.2, 0.6, 0.84)],
    "5": [
        np.vstack([line(0.36, 0.2, 0.35, 0.48), arc(0.47, 0.63, 0.2, 0.19, 235, 510)]),
        line(0.39, 0.19, 0.7, 0.18),
    ],
    "6": [
        np.vstack([arc(0.62, 0.62, 0.29, 0.44, 270, 180), arc(0.5, 0.66, 0.17, 0.16, 180, -170)])
    ],
    "7": [line(0.27, 0.21, 0.72, 0.2, 0.44, 0.84), line(0.4, 0.53, 0.74, 0.52)],
    "8": [arc(0.5, 0.33, 0.14, 0.15), arc(0.5, 0.66, 0.18, 0.18)],
    "9": [arc(0.49, 0.34, 0.16, 0.16), line(0.65, 0.32, 0.62, 0.84)],
}
LETTERS = {
    "K": [line(0.3, 0.2, 0.3, 0.8), line(0.72, 0.2, 0.3, 0.52, 0.74, 0.8)],
    "M": [line(0.2, 0.8, 0.24, 0.2, 0.5, 0.6, 0.76, 0.2, 0.8, 0.8)],
    "W": [line(0.15, 0.25, 0.32, 0.8, 0.5, 0.4, 0.68, 0.8, 0.85, 0.25)],
}
PLUS = [line(0.2, 0.5, 0.8, 0.5), line(0.5, 0.2, 0.5, 0.8)]
MINUS = [line(0.2, 0.5, 0.8, 0.5)]


def written(text, rng, pitch=0.62):
    """Rows of digits as strokes. A point and a dash may stand among them."""
    marks = DIGITS | {".": [line(0.5, 0.8, 0.51, 0.81)], "-": [line(0.33, 0.5, 0.67, 0.5)]}
    strokes = []
    for down, row in enumerate(text.split("\n")):
        for across, mark in enumerate(row):
            size, lift = rng.uniform(0.92, 1.05), rng.normal(0, 0.02)
            strokes += [s * size + [across * pitch, down + lift] for s in marks[mark]]
    return strokes


def as_arrays(drawings, pen):
    return np.array([render(d.strokes, pen) for d in drawings]), [d.label for d in drawings]


def write_jsonl(path, labelled):
    records = ({"label": label, "strokes": [s.tolist() for s in ss]} for label, ss in labelled)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path
