import numpy as np
import pytest
from scipy import ndimage
from skimage import measure, transform
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.features.components import principal_axes, products
from digitpad.engine.features.directions import edge_planes
from digitpad.engine.features.projecting import project_onto_pixels
from digitpad.engine.features.upright import SPREAD, upright
from digitpad.ink.rendering import render
from tests.support.drawings import DIGITS, MINUS


@pytest.mark.parametrize("kind", FEATURE_MAPS.values())
def test_one_image_gets_the_features_that_it_gets_in_a_batch(kind, small):
    feature_map = kind.fit(small.images)
    odd = [render([]), render([np.zeros((1, 2))]), render(MINUS), np.full((28, 28), 255, np.uint8)]
    batch = feature_map(np.concatenate([odd, small.images[:600]]))
    width = {"Quadratic": 860, "Directions": 692}.get(kind.__name__, 784)
    assert batch.shape == (604, width)
    assert batch.dtype == np.float32
    assert np.isfinite(batch).all()
    np.testing.assert_allclose(feature_map(small.images[500:501])[0], batch[504], atol=2e-3)
    assert (
        sum(np.count_nonzero(tile) for tile in feature_map.tiles(np.ones(width)).values()) == width
    )


def test_pixels_are_the_image_row_by_row_over_255(small):
    np.testing.assert_allclose(
        FEATURE_MAPS["pixels"]()(small.images), small.images.reshape(-1, 784) / 255, atol=1e-7
    )


def test_upright_standardises_place_slant_and_size():
    image = render(DIGITS["0"])
    leaning = transform.AffineTransform(scale=1.2, shear=(-0.3, 0), translation=(-8, -2))
    moved = (transform.warp(image, leaning) * 255).astype(np.uint8)
    for result in upright(np.array([image, moved])):
        moments = measure.moments_central(result, order=2) / result.sum()
        np.testing.assert_allclose(measure.centroid(result), 13.5, atol=0.15)
        assert moments[1, 1] / moments[2, 0] == pytest.approx(0, abs=0.03)
        assert moments[2, 0] ** 0.5 == pytest.approx(SPREAD, abs=0.2)


def test_the_eight_planes_add_up_to_sobels_gradient(small):
    ink = small.images[:1] / np.float32(255)
    planes, angles = edge_planes(ink)[..., 0], np.radians(np.arange(8) * 45)
    assert (planes >= 0).all()
    assert np.count_nonzero(planes, axis=0).max() == 2
    for axis, component in ((1, np.cos(angles)), (0, np.sin(angles))):
        expected = ndimage.sobel(ink[0], axis, mode="constant") / 4
        np.testing.assert_allclose(np.tensordot(component, planes, 1), expected, atol=1e-5)


def test_components_and_products_match_scikit_learn(small):
    rows = small.images.reshape(-1, 784) / 255
    mean, axes, *_ = principal_axes(rows, 5)
    components = (rows - mean) @ axes
    np.testing.assert_allclose(
        abs(components), abs(PCA(5, svd_solver="full").fit_transform(rows)), atol=1e-3
    )
    expected = PolynomialFeatures((2, 2), include_bias=False).fit_transform(components)
    np.testing.assert_allclose(products(components), expected)


@pytest.mark.parametrize("count", [12, 200])
def test_the_axes_of_a_few_rows_match_scikit_learn(small, count):
    rows = small.images[:count].reshape(-1, 784) / 255
    _, axes, variances, total = principal_axes(rows, 20)
    peer = PCA(8, svd_solver="full").fit(rows)
    np.testing.assert_allclose(abs(peer.components_ @ axes[:, :8]), np.eye(8), atol=1e-4)
    np.testing.assert_allclose(variances[:8], peer.singular_values_**2 / count, rtol=1e-4)
    assert total == pytest.approx(rows.var(axis=0).sum())
    assert np.count_nonzero(axes.any(axis=0)) == min(count - 1, 20)


@pytest.mark.parametrize("count", [100, 900])
def test_a_projection_is_a_ridge_regression(small, count):
    pixels = small.images[:count].reshape(-1, 784) / 255
    features = np.sqrt(pixels[:, 400:410])
    peer = Ridge(0.05 * count * pixels.var(axis=0).sum()).fit(pixels, features)
    np.testing.assert_allclose(project_onto_pixels(pixels, features), peer.coef_.T, atol=1e-4)
