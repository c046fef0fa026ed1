"""How a run's ending, and a diverged run's curve, reach the command line and Python."""

import pytest

import digitpad
from digitpad.errors import DivergedError

QUICK = {"features": "pixels", "limit": 300}


@pytest.mark.parametrize("epochs", [29, 31, 33])
def test_too_large_a_rate_swings_whatever_the_last_epoch(cli, tmp_path, epochs):
    flags = "--features=pixels", "--limit=2000", "--learning-rate=10", f"--epochs={epochs}"
    status, (scores,), _ = cli("train", *flags, "--json", "--out", tmp_path / "m.npz")
    assert (status, scores["ending"].split(":")[0]) == (0, "Swinging")


def test_a_sweep_prints_each_ending(cli):
    _, lines, _ = cli("sweep", "--features=pixels", "--limit=100", "--over=l2=0,0.01")
    assert [line.split("; ")[-1] for line in lines] == ["no minimum.", "converged."]


@pytest.mark.parametrize(
    ("settings", "said"),
    [({"l2": 0}, "No minimum"), ({"learning_rate": 3, "l2": 0.03, "epochs": 20}, "Swinging")],
)
def test_python_is_warned(small, settings, said):
    with pytest.warns(digitpad.DigitpadWarning, match=said):
        digitpad.train(small, **QUICK, **settings)


@pytest.mark.parametrize("rate", [100, 1e9])
def test_a_diverged_run_keeps_its_curve_with_the_rise(small, rate):
    with pytest.raises(DivergedError) as raised:
        digitpad.train(small, learning_rate=rate, **QUICK)
    history = raised.value.history
    for name in ("loss", "validation_loss"):
        assert history[name][-1] > 20 * history[name][0]

    sweep = digitpad.sweep(small, over={"learning_rate": [0.3, rate]}, epochs=9, **QUICK)
    kept, lost = sweep.points
    assert (kept.history, lost.history, lost.model) == (kept.model.history, history, None)
    drawn = [line for axes in digitpad.plot_sweep(sweep).axes for line in axes.lines]
    assert history["loss"] in [list(line.get_ydata()) for line in drawn]
