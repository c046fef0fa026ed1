import pytest

from digitpad.analysis.boundary import Boundary, Cloud, ring, xor
from digitpad.errors import InputError


@pytest.mark.parametrize("toy", [xor, ring])
def test_a_line_fails_where_a_polynomial_or_a_hidden_layer_succeeds(toy):
    def unseen(**model):
        return Boundary.fit(toy(), rows=300, l2=1e-3, **model).accuracies()[1]

    assert unseen(degree=1) < 0.7
    assert unseen(degree=2) > 0.95
    assert unseen(degree=1, hidden=16) > 0.95


def test_copies_of_one_image_are_too_few(small):
    with pytest.raises(InputError, match="two different images"):
        Cloud.of_images(small.take([0, 0, 0]), small.classes)


def test_a_high_degree_overfits_few_points(small):
    cloud = Cloud.of_images(small, ["3", "8"])
    own, unseen = Boundary.fit(cloud, rows=30, degree=9, l2=1e-7).accuracies()
    assert own == 1
    assert unseen < Boundary.fit(cloud, rows=30, degree=1, l2=1e-2).accuracies()[1] - 0.03
