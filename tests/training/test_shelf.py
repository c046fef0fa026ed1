"""Prepared rows are kept for later runs, within bounds that count all that they hold."""

import tracemalloc
import weakref

import numpy as np
import pytest

from digitpad.training import prepare, shelf
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.cross_validation import cross_validate
from digitpad.training.shelf import Shelf


def megabytes(count):
    """An array that claims so much memory, and takes none."""
    return np.broadcast_to(np.uint8(0), count * 1_000_000)


def shelf_of(**sizes):
    kept = Shelf()
    for name, size in sizes.items():
        kept.put(name, megabytes(size))
    return kept


def still_on(kept, names):
    return "".join(name for name in names if kept.get(name) is not None)


def tiny_recipe(data, **choices):
    return BUILT_IN.recipe(data, limit=20, validation=0, styles=0, **choices)


def test_what_was_used_longest_ago_is_dropped_first():
    kept = shelf_of(a=100, b=100, c=100)
    kept.get("a")
    kept.put("d", megabytes(100))
    assert still_on(kept, "abcd") == "acd"


def test_the_newest_value_has_a_larger_limit():
    assert still_on(shelf_of(a=100, b=450), "ab") == "ab"
    assert still_on(shelf_of(a=450, b=100), "ab") == "b"
    assert still_on(shelf_of(a=100, b=550), "ab") == "a"


@pytest.mark.parametrize(("needed", "left"), [(1e6, "ab"), (4e8, "b"), (8e9, "")])
def test_larger_work_leaves_room_for_less(needed, left):
    kept = shelf_of(a=100, b=100)
    kept.make_room(needed)
    assert still_on(kept, "ab") == left


def test_old_rows_are_freed_before_new_ones_are_prepared(small, monkeypatch):
    def prepare_if_freed(*arguments):
        assert old() is None
        return prepare_afresh(*arguments)

    prepare.forget()
    old = weakref.ref(prepare.prepared(tiny_recipe(small), small)[0])
    prepare_afresh = prepare.prepare
    monkeypatch.setattr(shelf, "MAX_WITH_WORK", 0)
    monkeypatch.setattr(prepare, "prepare", prepare_if_freed)
    prepare.prepared(tiny_recipe(small, seed=1), small)


def test_cross_validation_frees_kept_rows_only_if_it_needs_the_room(small, monkeypatch):
    few = small.take(slice(100))
    recipe = BUILT_IN.recipe(few, features="pixels", epochs=1)
    old = weakref.ref(prepare.prepared(recipe, few)[0])
    cross_validate(recipe, few, folds=2)
    assert old()
    monkeypatch.setattr(shelf, "MAX_WITH_WORK", 0)
    cross_validate(recipe, few, folds=2)
    assert not old()


@pytest.mark.parametrize("features", ["pixels", "directions"])
def test_the_bound_counts_all_that_tiny_runs_hold(features, mnist, monkeypatch):
    """Their doubt, their feature map and their key each outweigh their features."""
    monkeypatch.setattr(shelf, "MAX_EARLIER", 3e6)
    prepare.prepared(tiny_recipe(mnist, features=features), mnist)  # this fills MNIST's own caches
    prepare.forget()
    tracemalloc.start()
    try:
        for seed in range(8):
            prepare.prepared(tiny_recipe(mnist, features=features, seed=seed), mnist)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    newest = 2.1e6
    assert held < shelf.MAX_EARLIER + newest
