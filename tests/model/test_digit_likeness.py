"""Digits are known by their looks, since other things can be labelled 0 to 9 too."""

from dataclasses import replace

import numpy as np
import pytest

import digitpad
from digitpad.model.digit_likeness import holds_digits, is_of_digits, suit_other_things


@pytest.mark.parametrize("kind", ["digits", "numbered things", "named things"])
def test_only_digits_are_taken_for_digits_even_before_training(small, kind):
    data = small.take(np.arange(100))
    if kind == "numbered things":
        data = replace(data, images=np.ascontiguousarray(np.rot90(data.images, axes=(1, 2))))
    if kind == "named things":
        data = data.renamed(dict(zip("0123456789", "abcdefghij", strict=True)))
    models = []
    digitpad.train(data, features="pixels", epochs=1, on_epoch=models.append)
    assert {holds_digits(data), *map(is_of_digits, models)} == {kind == "digits"}


def test_drawings_suit_other_things_unless_they_would_only_bring_digits():
    assert suit_other_things(["ß"], ["a", "b"])
    assert suit_other_things(["a", "7"], ["a", "b"])
    assert not suit_other_things(["+", "7"], ["7", "boot"])
