from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import digitpad
from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.errors import DivergedError, InputError
from digitpad.ink.rendering import render
from digitpad.ink.strokes import Drawing
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.cross_validation import cross_validate
from digitpad.training.folds import deal
from digitpad.training.running import train
from tests.support.drawings import DIGITS, LETTERS

QUICK = {"features": "pixels", "l2": 0.01}


def checked(data, folds=None, drawings=(), **settings):
    return cross_validate(BUILT_IN.recipe(data, **QUICK | settings), data, drawings, folds)


def noise(labels, writers=None):
    """Images that say nothing of their labels."""
    images = np.random.default_rng(0).integers(0, 256, (len(labels), 28, 28), np.uint8)
    data = Dataset.of("noise", images, list(labels))
    return data.written_by(list(writers)) if writers else data


@pytest.fixture(scope="module")
def rows(small):
    """120 images of 0, 1 and 7."""
    kept = np.flatnonzero(np.isin(small.targets, (0, 1, 7)))[:120]
    return Dataset.of("rows", small.images[kept], [small.label(row) for row in kept])


@pytest.fixture(scope="module")
def seats(rows):
    return rows.written_by([f"seat {row // 20}" for row in range(120)])


def relabelled(data, wrong):
    targets = data.targets.copy()
    targets[wrong] = (targets[wrong] + 1) % len(data.classes)
    return replace(data, targets=targets)


def test_it_agrees_with_scikit_learn_on_the_same_folds(small):
    data = small.take(slice(150))
    result = checked(data, folds=3)
    rival = LogisticRegression(C=1 / (0.01 * 100), tol=1e-6, max_iter=500)
    pixels = data.images.reshape(150, -1) / 255
    folds = PredefinedSplit(result.fold_of_row)
    with one_blas_thread():
        theirs = cross_val_predict(rival, pixels, data.targets, cv=folds, method="predict_proba")
    assert result.probabilities == pytest.approx(theirs, abs=0.02)
    assert result.evaluation.loss == pytest.approx(log_loss(data.targets, theirs), rel=0.01)
    guesses = result.probabilities.argmax(axis=1)
    assert (result.evaluation.confusion == confusion_matrix(data.targets, guesses)).all()
    assert result.accuracy == pytest.approx(
        (theirs.argmax(axis=1) == data.targets).mean(), abs=0.01
    )
    assert (result.writers, result.by_writer) == ({}, False)


def halves(images):
    return images.reshape(len(images), 14, -1).sum(axis=2)


@pytest.mark.parametrize(
    "settings",
    [
        {"features": "directions", "styles": 30},
        {"features": "quadratic"},
        {"features": "upright", "family": "one-vs-all"},
        {"features": halves, "hidden": 4, "epochs": 3},
        {"family": "least-squares"},
        {"classes": ("1", "7"), "family": "one-vs-all"},
        {"limit": 9},
    ],
)
def test_a_fold_is_read_by_the_model_that_training_on_the_others_gives(seats, settings):
    recipe = BUILT_IN.recipe(seats, **QUICK | settings)
    result = cross_validate(recipe, seats, folds=2)
    fold = deal(recipe, seats, 2)[1]
    *_, last = train(replace(recipe, validation=0), seats.take(fold.training))
    expected = recipe.family.outputs(last.model.scores(seats.images[fold.held_out]))
    assert result.probabilities[result.fold_of_row == 1] == pytest.approx(expected, abs=0.01)
    assert len(fold.training) <= settings.get("limit", 60)


@given(
    st.lists(st.tuples(st.integers(0, 25), st.sampled_from("abc"), st.integers(0, 6)), min_size=8),
    st.booleans(),
    st.integers(0, 9),
)
def test_every_row_is_held_out_once_and_never_beside_its_copy_or_its_writer(table, named, seed):
    pictures, labels, writers = zip(*table, strict=True)
    images = np.zeros((len(table), 28, 28), np.uint8)
    images[:, 0, 0] = pictures
    data = Dataset.of("some", images, labels)
    data = data.written_by([str(writer) for writer in writers]) if named else data
    try:
        folds = deal(BUILT_IN.recipe(data, seed=seed), data)
    except InputError:
        assert named or len(set(pictures)) == 1
        return
    share_a_class = len(set(zip(labels, writers, strict=True))) > len(set(labels))
    assert sorted(np.concatenate([fold.held_out for fold in folds])) == list(range(len(table)))
    for fold in folds:
        assert fold.held_out.size
        assert not set(images[fold.training, 0, 0]) & set(images[fold.held_out, 0, 0])
        if named and share_a_class:
            assert not set(data.writers[fold.training]) & set(data.writers[fold.held_out])


@pytest.mark.parametrize("writers", [None, "p" * 30 + "q" * 30 + "r" * 30])
def test_copies_do_not_give_their_labels_away(writers):
    data = noise("abc" * 20).take(np.r_[0:60, 0:15, 30:45])
    data = data.written_by(list(writers)) if writers else data
    assert checked(data).accuracy < 0.5


def test_added_drawings_are_learnt_unless_they_are_held_out_or_by_a_held_out_writer():
    pen = BUILT_IN.recipe(**QUICK).pen
    shapes = [DIGITS["0"], DIGITS["1"], DIGITS["8"], DIGITS["7"], LETTERS["W"]]
    images = np.array([render(strokes, pen) for strokes in shapes])
    data = Dataset.of("few", images, list("0101W")).written_by(list("ppqqq"))
    another_w = [stroke * [1, 0.9] for stroke in LETTERS["W"]]

    def chance_of_w(drawing):
        return checked(data, drawings=[drawing]).probabilities[-1, -1]

    assert chance_of_w(Drawing(another_w, "W")) > 0.5
    assert chance_of_w(Drawing(LETTERS["W"], "W")) == 0
    assert chance_of_w(Drawing(another_w, "W", "q")) == 0


def test_a_writer_with_shifted_labels_comes_last_and_spoilt_rows_come_first(seats):
    spoilt = [*range(40, 60), 3, 111]
    result = checked(relabelled(seats, spoilt), l2=0.03, features="directions")
    assert next(iter(result.writers.items())) == ("seat 2", 0)
    assert list(result.writers.values()) == sorted(result.writers.values())
    assert len({suspect.index for suspect in result.suspects[:22]} & set(spoilt)) >= 20
    sureness = [suspect.probability for suspect in result.suspects]
    assert sureness == sorted(sureness, reverse=True)
    # The same mistakes, spread over all the writers, say more about the next writer.
    assert result.spread > 1.5 * checked(relabelled(seats, slice(0, 120, 6))).spread


def test_a_suspect_is_numbered_among_all_the_rows_when_only_some_classes_are_learnt(rows):
    last_one = np.flatnonzero(rows.targets == 1)[-1]
    result = checked(relabelled(rows, last_one), classes=("1", "7"))
    first = result.suspects[0]
    assert (first.index, first.label, first.read_as) == (last_one, "7", "1")
    assert result.evaluation.unknown == {"0": np.count_nonzero(rows.targets == 0)}


def test_a_seed_repeats_its_folds_and_another_deals_others(rows):
    first, again, other = (checked(rows, seed=seed) for seed in (1, 1, 2))
    assert (first.probabilities == again.probabilities).all()
    assert (first.fold_of_row != other.fold_of_row).any()


def test_the_two_writers_of_a_rare_class_go_to_different_folds():
    data = noise("ab" * 6 + "cc", "ppqqrrssttuu" + "pq")
    for seed in range(10):
        for fold in deal(BUILT_IN.recipe(data, seed=seed), data, 2):
            assert 2 in data.targets[fold.training]


def test_writers_who_share_a_name_are_held_out_together_and_scored_apart(seats):
    result = checked(replace(seats, namesakes={"seat 0": "Sam", "seat 5": "Sam"}), folds=5)
    assert np.bincount(result.fold_of_row)[result.fold_of_row[[0, -1]]].tolist() == [40, 40]
    assert len(result.writers) == 6


def test_a_writer_with_most_rows_has_a_fold_alone(rows):
    result = checked(rows.written_by(list("p" * 90 + "qrs" * 10)), folds=2)
    assert len(set(result.fold_of_row[:90])) == len(set(result.fold_of_row[90:])) == 1


def test_a_class_that_one_writer_has_counts_as_wrong_and_is_suspected(seats):
    labels = ["x"] * 3 + [seats.label(row) for row in range(3, 120)]
    result = checked(Dataset.of("x", seats.images, labels).written_by(seats.writers))
    assert result.evaluation.recall[-1] == 0
    suspects = [suspect for suspect in result.suspects if suspect.label == "x"]
    assert {one.index: one.read_as for one in suspects} == {
        row: seats.label(row) for row in range(3)
    }
    assert all(0.5 <= suspect.probability < 1 for suspect in suspects)
    assert np.isfinite(result.evaluation.loss)
    (remark,) = result.remarks
    assert f"“x” (by {seats.writers[0]})" in remark
    assert "3 rows" in remark


def test_two_classes_of_which_one_has_a_single_row():
    result = checked(noise("aaaaaab"))
    assert result.probabilities[-1].tolist() == [1, 0]
    assert "“b”" in result.remarks[0]


def test_writers_who_each_wrote_another_class_are_dealt_by_rows(rows):
    result = checked(rows.written_by([rows.label(row) for row in range(120)]))
    assert result.accuracy > 0.9
    assert not result.by_writer
    assert "new hand" in result.remarks[0]


def test_250_classes():
    data = noise([str(label) for label in range(250)])
    twice = data.take(np.r_[0:250, 0:250])
    twice.images[250:, 0, 0] += 1
    result = checked(twice, folds=2, family="least-squares")
    assert result.probabilities.shape == (500, 250)
    assert result.accuracy == 1


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (noise("ababab", "ppqqrr"), {"folds": 4}, "3 distinct writers, which cannot fill 4 folds"),
        (noise("abab"), {"folds": 5}, "4 distinct images"),
        (noise("abab"), {"folds": 1}, "from 2"),
        (noise("abab"), {"folds": 2.5}, "whole number"),
        (noise("abab"), {"folds": "5"}, "whole number"),
        (noise("aaaa"), {}, "two classes"),
        (noise("abc"), {}, "two different images"),
        (noise("abcabc"), {"limit": 2}, "too few for 3 classes"),
        (noise("abab"), {"classes": "a,z"}, "no class “z”"),
        (noise(["a", "b", None]), {}, "row 3 has no label"),
        (noise("ab").take([0, 1, 0, 1]).written_by(list("ppqq")), {}, "copies"),
    ],
)
def test_what_cannot_be_cross_validated_is_refused_with_its_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        checked(data, **settings)


def test_a_fold_that_diverges_gives_no_score(rows):
    with pytest.raises(DivergedError):
        checked(rows, learning_rate=1e4)


def test_progress_only_rises_and_a_listener_can_stop_it(rows):
    fractions = []

    def stop_halfway(stage, fraction):
        if fraction is not None:
            fractions.append(fraction)
            if fraction > 0.5:
                raise progress.Cancelled

    with progress.listening(stop_halfway), pytest.raises(progress.Cancelled):
        checked(rows)
    assert fractions == sorted(fractions)
    assert fractions[-1] < 0.7


def test_python_takes_arrays_and_settings_and_passes_remarks_on(rows):
    labels = ["x"] + [rows.label(row) for row in range(1, 120)]
    with pytest.warns(digitpad.DigitpadWarning, match="“x”"):
        result = digitpad.cross_validate((rows.images, labels), folds=3, features="pixels")
    assert result.accuracy > 0.9
    assert "120 rows, in 3 folds" in repr(result)


@pytest.mark.parametrize("features", ["directions", "pixels", "upright", "quadratic"])
def test_the_default_l2_grows_as_the_rows_get_fewer_and_mnists_stays(mnist, features):
    def l2_of(data, **settings):
        return BUILT_IN.recipe(data, features=features, **settings).l2

    def sized(count):
        return replace(mnist, targets=np.zeros(count, int))

    usual = 7e-6 if features == "directions" else 1e-4
    assert l2_of(None) == l2_of(mnist, limit=100) == l2_of(sized(59_900)) == usual
    assert usual == l2_of(sized(200_000)) < l2_of(sized(20_000)) < l2_of(sized(800))
    assert l2_of(sized(5)) == l2_of(sized(200)) <= 0.01
    assert l2_of(sized(800), l2=0) == 0
    assert l2_of(sized(800), hidden=5) == usual


def test_the_default_l2_resists_wrong_labels_better_than_mnists(small):
    data = relabelled(small.take(slice(400)), slice(0, 400, 12))

    def truly_right(l2):
        guesses = checked(data, folds=3, features="directions", l2=l2).evaluation.guesses
        return (guesses == small.targets[:400]).mean()

    assert truly_right(None) > truly_right(7e-6) + 0.02


def test_renaming_a_class_changes_no_fold(rows, seats):
    for data in (rows, seats):
        before = checked(data)
        after = checked(data.renamed({"0": "ring"}))
        assert np.array_equal(before.fold_of_row, after.fold_of_row)
