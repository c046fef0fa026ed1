"""Apple's Accelerate can raise floating-point flags on a correct product. Models must not care."""

from pathlib import Path

import numpy as np
import pytest

import digitpad
from digitpad.engine.network import Layer
from digitpad.places import RESOURCES

FIXTURES = Path(__file__).parent.parent / "fixtures"
SHIPPED = [RESOURCES / "models" / name for name in ("handwriting.npz", "plain-pixels.npz")]
MODELS = [*SHIPPED, *sorted(FIXTURES.glob("model-*.npz"))]


@pytest.fixture
def flagged_products(monkeypatch):
    """Make each layer's product raise every flag, though its result is right. Lists the layers."""
    calls = []
    true_call = Layer.__call__

    def flagging_call(layer, inputs):
        calls.append(layer)
        np.divide([1, 0, 1e300, 1e-300], [0, 0, 1e-300, 1e300])
        return true_call(layer, inputs)

    monkeypatch.setattr(Layer, "__call__", flagging_call)
    return calls


@pytest.mark.parametrize("caller_wants", ["warn", "raise"])
@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem)
def test_a_model_opens_and_saves_despite_flags(path, caller_wants, flagged_products, tmp_path):
    with np.errstate(all=caller_wants):
        model = digitpad.load_model(path)
        digitpad.save_model(model, tmp_path / "copy.npz")
        copy = digitpad.load_model(tmp_path / "copy.npz")
    assert flagged_products
    np.testing.assert_array_equal(copy.layers[0].weights, model.layers[0].weights)


def test_bare_weights_open_despite_flags(flagged_products, tmp_path):
    weights = np.random.default_rng(0).normal(size=(784, 10)).astype(np.float32)
    np.savez(tmp_path / "weights.npz", W=weights, b=np.zeros(10))
    model = digitpad.load_model(tmp_path / "weights.npz")
    assert flagged_products
    assert len(model.classes) == 10
