"""Each shipped lesson is played in a workspace. Each step must show what its text claims."""

import numpy as np
import pytest

from digitpad.course.lesson_files import lesson_paths, read_lesson
from digitpad.data.opening import read_mnist
from digitpad.engine.families import sigmoid
from digitpad.engine.softmax import one_hot, softmax
from digitpad.model.explanation import class_pictures, explain

# For each lesson, a generator that checks a step and then yields, once for each of its steps.
CLAIMS = {}


def lesson(name):
    return lambda claims: CLAIMS.setdefault(name, claims)


def outputs(work):
    return np.array(list(work.pad.reading.probabilities.values()))


def shown(work):
    return {run.name: run for run in work.runs.shown}


def walk(work, name=None):
    """Its losses, and its distances from the bottom."""
    landscape, path = work.descent.landscape, work.descent.walks[name or work.descent.followed].path
    return landscape.heights(path), np.linalg.norm(path - landscape.bottom, axis=1)


def swept(work, name):
    return [point.results.get(name) for point in work.runs.sweep(work.runs.viewed_sweep)]


@lesson("01-numbers")
def numbers(work):
    centred = work.pad.image
    yield centred.shape == (28, 28), work.pad.reading.label == "3"
    yield (
        len(read_mnist("training")) == 60_000,
        (read_mnist("training").images[:99] == 0).mean() > 0.7,
    )
    yield (
        np.abs(work.pad.image - centred.astype(int)).max() <= 1,
        work.pad.sheet.strokes[0][0, 0] > 0.55,
    )
    moved = work.pad.reading.label
    work.course.go(3)
    yield work.pad.reading.label == "3", moved != "3"


@lesson("02-one-hot")
def labels(work):
    data = read_mnist("training")
    three, four, eight = (data.images[data.targets == digit].mean(axis=0) for digit in (3, 4, 8))
    yield [np.linalg.norm(three - four) > 1.3 * np.linalg.norm(three - eight)]
    yield [one_hot(data.targets[:1], 10).tolist() == [[0, 0, 0, 0, 0, 1, 0, 0, 0, 0]]]
    yield [np.abs(outputs(work) - one_hot(np.array([3]), 10)).max() < 0.1]


@lesson("03-weights")
def weights(work):
    middles = class_pictures(work.models.current)[0][:, 12:17, 13:16].mean(axis=(1, 2))
    yield [middles[0] == middles.min() < -0.05]
    yield middles[1] > 0.05, len(work.models.choice.run.frames) > 4
    why = explain(work.models.current, work.pad.image)
    for_share = why.evidence.clip(0).sum(axis=(1, 2)) / np.abs(why.evidence).sum(axis=(1, 2))
    yield for_share[0] > 0.75, for_share[1] < 0.25, not why.evidence[:, work.pad.image == 0].any()
    yield np.allclose(why.baseline, work.models.current.bias, atol=1e-4), why.scores.argmax() == 0


@lesson("04-softmax")
def squeezing(work):
    landscape, x = work.descent.landscape, np.linspace(-2, 4, 601)
    best = landscape.curve(landscape.bottom, x)
    yield 0 < best[0] < 0.05, 0.95 < best[-1] < 1
    heavier, higher = (landscape.curve(landscape.bottom + move, x) for move in ([1, 0], [0, 1]))
    yield (
        np.diff(heavier).max() > 1.2 * np.diff(best).max(),
        (higher > 0.5).argmax() < (best > 0.5).argmax() - 20,
    )
    scores = work.models.current.scores(work.pad.image[None])[0]
    odds = outputs(work)[9] / outputs(work)[4]
    yield (
        np.isclose(outputs(work).sum(), 1),
        np.isclose(odds, np.e ** (scores[9] - scores[4]), 1e-3),
    )
    yield [np.allclose(softmax(scores[None] + 5), outputs(work), atol=1e-5)]


@lesson("05-cross-entropy")
def losses(work):
    costs = -np.log(outputs(work))
    yield costs[3] < 0.05, np.delete(costs, 3).min() > 3
    landscape = work.descent.landscape
    yield (
        work.descent.start[0] < 0 < landscape.bottom[0],
        round(walk(work)[0][0] / landscape.heights(landscape.bottom)) == 3,
    )
    loss = work.models.current.history["loss"]
    yield round(loss[0], 1) == 2.3, loss[-1] < 0.7


@lesson("06-downhill")
def downhill(work):
    yield [(np.transpose(work.descent.frame)[0] < work.descent.landscape.bottom).all()]
    for _ in range(12):
        work.descent.step()
    sizes = np.linalg.norm(np.diff(work.descent.walks["gd"].path, axis=0), axis=1)
    yield (np.diff(walk(work)[0]) < 0).all(), sizes[-1] < sizes[0] / 5
    left = {name: walk(work, name)[1][-1] for name in work.descent.walks}
    yield len(left) == 5, left.pop("newton") < 0.001, min(left.values()) > 0.2
    step, image = work.practice.next_step(), work.pad.image / 255
    error = np.where(np.arange(10) == 3, -0.9, 0.1)
    yield (
        np.allclose(step.p - step.y, error),
        np.allclose(step.gradient, error[:, None, None] * image, atol=1e-4),
    )
    pressed = class_pictures(work.models.current)[0].sum(axis=(1, 2))
    yield pressed[3] > 0 > np.delete(pressed, 3).max(), outputs(work)[3] > 0.3
    yield [0.74 < work.practice.curves["test_accuracy"][-1] < 0.86]


@lesson("07-learning-rate")
def rates(work):
    distances = walk(work)[1]
    yield len(distances) == 16, distances[-1] > 0.55 * distances[0]
    yield [0.35 < (np.diff(walk(work)[0]) > 0).mean() < 0.65]
    small, large, right = (run.curves["loss"] for run in work.runs.shown)
    yield (
        small[-1] > 0.9 * small[0],
        (np.diff(right) < 0).all(),
        (np.diff(large) > 0.2).sum() > 8,
        (large[1:] > 1.15 * right[1:]).all(),
        work.form.values()["learning_rate"] == 0.3,
    )
    *safe, high, highest = swept(work, "loss")
    yield (np.diff(safe) < -0.1).all(), high is highest is None


@lesson("08-newton")
def newton(work):
    misfits = []
    for _ in range(5):
        loss, parabola = work.descent.landscape.along(
            work.descent.walks["newton"].next.point, np.array([0.0, 1])
        )
        misfits.append(abs(loss[1] - parabola[1]) / (parabola[0] - parabola[1]))
        work.descent.step()
    yield misfits[0] > 0.2, misfits[-1] < 0.05
    zeros = [-np.log10(distance) for distance in walk(work)[1] if 1e-13 < distance < 0.05]
    yield len(zeros) >= 3, (np.divide(zeros[1:], zeros[:-1]) > 1.9).all()
    descent, lbfgs, newton = (run.results for run in work.runs.shown)
    yield (
        np.isclose(lbfgs["objective"], newton["objective"], 1e-3),
        descent["objective"] > 1.1 * newton["objective"],
        newton["epochs"] < min(10, lbfgs["epochs"] - 2),
        lbfgs["epochs"] < descent["epochs"] == 100,
    )


@lesson("09-least-squares")
def squares(work):
    near = work.descent.landscape
    answers = near.curve(work.descent.start, near.x)
    yield ((answers > 0.5) == near.targets).mean() >= 0.75, answers.max() > 1.1
    far, slope = work.descent.landscape, work.descent.start[0]
    sigmoids = [type(near)(each.x, each.targets) for each in (near, far)]
    before, after = (each.curve(each.bottom, near.x) for each in sigmoids)
    yield slope < 0.5 * near.bottom[0], np.abs(after - before).max() < 0.01
    best, squared = (run.results["validation_accuracy"] for run in work.runs.shown)
    yield [1 - squared > 1.5 * (1 - best)]


@lesson("10-two-classes")
def two_classes(work):
    both = work.models.current
    yield both.family.id == "softmax", np.allclose(*(both.weights * [1, -1]).T, atol=1e-4)
    gap, bars = np.diff(both.scores(work.pad.image[None])), outputs(work)
    yield np.isclose(sigmoid(gap).item(), bars[1]), len(class_pictures(both)[0]) == 1
    yield len(work.models.current.bias) == 1, np.allclose(outputs(work), bars, atol=0.01)


@lesson("11-distributions")
def distributions(work):
    yield work.on_pad == "Softmax", np.isclose(outputs(work).sum(), 1)
    yield work.on_pad == "One-vs-all", abs(outputs(work).sum() - 1) > 0.1
    yield work.on_pad == "Least squares", outputs(work).min() < -0.03
    step = work.practice.next_step()
    expected = (step.p - step.y)[:, None, None] * (work.pad.image / 255)
    yield step.before.family.is_quadratic, np.allclose(step.gradient, expected, atol=1e-3)


@lesson("12-overfitting")
def overfitting(work):
    free = shown(work)["No L2"]
    yield (
        free.results["accuracy"] == 1,
        free.results["validation_loss"] > 1.5 * free.curves["validation_loss"].min(),
    )
    held = work.descent.landscape
    yield [held.bottom[0] < 0.6 * type(held)(held.x, held.targets).bottom[0]]
    results = shown(work)["With L2"].results
    yield (
        shown(work)["No L2"] is free,
        results["loss"] > free.results["loss"] + 0.05,
        results["validation_loss"] < 0.6 * free.results["validation_loss"],
    )
    losses = swept(work, "validation_loss")
    yield min(losses[0], losses[-1]) > 1.5 * min(losses), swept(work, "accuracy")[-1] < 0.9
    own, new = work.plane.boundary.accuracies()
    yield own == 1, new < 0.8


@lesson("13-features")
def features(work):
    for low, high in ((0.95, 1), (0.4, 0.62), (0.95, 1), (0.95, 1), (0.95, 1)):
        yield [low <= accuracy <= high for accuracy in work.plane.boundary.accuracies()]
    pixels, hidden, directions = (1 - run.results["validation_accuracy"] for run in work.runs.shown)
    yield directions < 0.6 * hidden, hidden < 0.7 * pixels


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_each_step_shows_what_it_claims(work, path):
    work.course.open(path)
    work = work.in_hand
    work.practice.job.delay = 0
    claims = CLAIMS[path.stem](work)
    failed = {}
    for number, step in enumerate(read_lesson(path).steps):
        work.course.go(number)
        work.practice.put_on_pad(step.view == "drawing")
        work.course.answer(step.answer)
        work.inbox.wait()
        while work.descent.steps_to_play or work.plane.is_playing:
            work.descent.tick()
            work.plane.tick()
        if not all(checks := [bool(check) for check in next(claims)]):
            failed[step.title] = checks
    assert (failed, next(claims, None), work.said) == ({}, None, [])
