"""How well and how fast cross-validation finds wrong labels.

    python -m benchmarks.cross_validating pendigits.jsonl [labels] [speed] [l2]

The file holds labelled drawings of digits, by 20 writers or more.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import digitpad
from benchmarks.measure import median, python, train
from digitpad.engine.features import FEATURE_MAPS
from digitpad.training.catalogue import BUILT_IN

WRITERS = 20
DRAWINGS_EACH = 40
SHARE_SPOILT = 0.03
DRAWS = 20


def write_class(drawings, seed, path):
    """Write a class's file. The first writer's labels are shifted, and 3% of the rest are spoilt.

    Returns that writer, and the numbers of all the rows with wrong labels.
    """
    rng = np.random.default_rng(seed)
    writers = rng.choice(sorted({each["writer"] for each in drawings}), WRITERS, replace=False)
    chosen = []
    for writer in writers:
        theirs = [each for each in drawings if each["writer"] == writer]
        chosen += list(rng.choice(theirs, DRAWINGS_EACH, replace=False))

    shifts = np.zeros(len(chosen), int)
    shifts[:DRAWINGS_EACH] = 1
    others = np.arange(DRAWINGS_EACH, len(chosen))
    spoilt = rng.choice(others, round(SHARE_SPOILT * len(others)), replace=False)
    shifts[spoilt] = rng.integers(1, 10, len(spoilt))
    with path.open("w") as file:
        for drawing, shift in zip(chosen, shifts, strict=True):
            label = (int(drawing["label"]) + shift) % 10
            print(json.dumps(drawing | {"label": str(label)}), file=file)
    return writers[0], set(np.flatnonzero(shifts))


def read_drawings(source):
    return [json.loads(line) for line in source.read_text().splitlines()]


def share_found(suspects, wrong):
    """The share of the wrong rows that are among as many first suspects."""
    return len(wrong.intersection(suspects[: len(wrong)])) / len(wrong)


def labels(source, path):
    drawings = read_drawings(source)
    for l2 in (None, FEATURE_MAPS["directions"].l2):
        came_last = 0
        found = []
        found_among_others = []
        for seed in range(100, 100 + DRAWS):
            writer, wrong = write_class(drawings, seed, path)
            scores = digitpad.cross_validate(path, l2=l2, seed=seed)
            came_last += next(iter(scores.writers)) == writer
            suspects = [suspect.index for suspect in scores.suspects]
            found.append(share_found(suspects, wrong))
            by_others = [row for row in suspects if row >= DRAWINGS_EACH]
            found_among_others.append(share_found(by_others, wrong - set(range(DRAWINGS_EACH))))
        print(
            f"L2 {l2 or 'by default'}: the shifted writer came last in {came_last} of {DRAWS}; "
            f"found {np.mean(found):.1%} (least {min(found):.1%}), "
            f"and {np.mean(found_among_others):.1%} of the other writers' alone"
        )


def speed(source, path):
    write_class(read_drawings(source), 0, path)
    run = median(train)
    print(f"train on MNIST: {run.seconds:.2f} s, {run.cpu_seconds:.2f} s of CPU")
    for name, data in (("800 drawings", [path]), ("MNIST", [])):
        ours = median(lambda data=data: python("-m", "digitpad", "cross-validate", "--json", *data))
        print(
            f"cross-validate {name}: {ours.seconds:.2f} s ({ours.seconds / run.seconds:.2f} runs), "
            f"{ours.cpu_seconds:.2f} s of CPU ({ours.cpu_seconds / run.cpu_seconds:.2f} runs), "
            f"{ours.gigabytes:.2f} GB, accuracy {ours.record['accuracy']:.2%}"
        )


def l2(source, _):
    """The accuracy on the true labels, with MNIST's L2 and with the default for so few rows."""
    rng = np.random.default_rng(0)
    for whole in (digitpad.load_data(source), digitpad.load_data()):
        for features in ("directions", "pixels"):
            for count in (200, 800, 4000):
                rows = rng.choice(len(whole), count, replace=False)
                data = whole.drawn_with(BUILT_IN.recipe(features=features).pen).take(rows)
                is_spoilt = rng.random(count) < 0.05
                shifts = is_spoilt * rng.integers(1, 10, count)
                noisy = replace(data, targets=(data.targets + shifts) % 10)
                cells = [
                    truly_right(learnt, data.targets, features=features, l2=penalty)
                    for learnt in (data, noisy)
                    for penalty in (FEATURE_MAPS[features].l2, None)
                ]
                print(
                    f"{whole.short_name}, {features}, {count} rows: clean {cells[0]:.1%} → "
                    f"{cells[1]:.1%}; 5% wrong {cells[2]:.1%} → {cells[3]:.1%}"
                )


def truly_right(data, true_targets, **settings):
    return (digitpad.cross_validate(data, **settings).evaluation.guesses == true_targets).mean()


def main():
    source, *names = sys.argv[1:]
    parts = {"labels": labels, "speed": speed, "l2": l2}
    with TemporaryDirectory() as folder:
        for name in names or parts:
            parts[name](Path(source), Path(folder) / "class.jsonl")


if __name__ == "__main__":
    main()
