import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.boundary.regions import Boundary, polynomial
from digitpad.scenes.clouds import TOYS, Cloud


def fitted(cloud, **settings):
    *_, last = Boundary.untrained(BoundaryState(**settings), cloud).fitting()
    return last


@pytest.mark.parametrize(
    ("toy", "is_straight"), [("and", True), ("or", True), ("xor", False), ("ring", False)]
)
def test_a_toy_needs_a_line_or_else_features_or_hidden_units(toy, is_straight):
    cloud = TOYS[toy]()
    assert (fitted(cloud).accuracies()[1] > 0.93) == is_straight
    assert (
        min(fitted(cloud, degree=2).accuracies()[1], fitted(cloud, hidden=8).accuracies()[1]) > 0.93
    )


def test_the_fit_is_scikit_learns_and_the_units_do_not_matter(small):
    cloud = Cloud.of_images(small, "367")
    ours, features = fitted(cloud, degree=2, l2=0.01), polynomial(cloud, cloud.points[:200], 2)
    theirs = LogisticRegression(C=1 / (0.01 * 200), tol=1e-9, max_iter=1000).fit(
        features, cloud.targets[:200]
    )
    np.testing.assert_allclose(ours.layers[0].weights, theirs.coef_.T, atol=0.01)
    labels = cloud.targets.astype(str).tolist()
    plain, scaled = (
        Cloud.of_table(cloud.points * unit + shift, labels, ("a", "b"))
        for unit, shift in ((1, 0), ([1e4, 1e-3], 500))
    )
    np.testing.assert_allclose(fitted(plain).regions(20), fitted(scaled).regions(20), atol=1e-6)


@pytest.mark.parametrize("degree", [1, 2])
def test_a_units_line_is_where_it_turns_on(degree):
    boundary = fitted(TOYS["ring"](), degree=degree, hidden=1)
    points = boundary.unit_lines()
    levels = boundary.layers[0](polynomial(boundary.cloud, points[~np.isnan(points[:, 0])], degree))
    assert len(levels) > 1
    assert np.abs(levels).max() < 0.02


def test_one_image_many_times_is_no_cloud():
    with pytest.raises(InputError, match="two different images"):
        Cloud.of_images(Dataset.of("same", np.zeros((4, 28, 28), np.uint8), list("abab")), "ab")
