import json
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import digitpad
from digitpad.engine.features import FEATURE_MAPS
from digitpad.errors import DigitpadError
from digitpad.figures.page import png_of
from digitpad.training.catalogue import BUILT_IN, Catalogue
from digitpad.training.plugins import run_plugin
from tests.support.figures import why_figure

EXAMPLES = Path(__file__).parents[2] / "examples"


def row_sums(images):
    return images.sum(axis=2)  # unscaled: up to 7,000


@pytest.mark.parametrize("optimizer", ["lbfgs", "newton"])
def test_own_features_reach_the_optimum_and_work_everywhere(small, tmp_path, optimizer):
    model = digitpad.train(small, features=row_sums, optimizer=optimizer, l2=100, validation=0)
    X = row_sums(small.images).astype(float)
    theirs = LogisticRegression(C=1 / (100 * len(X)), solver="newton-cholesky").fit(
        X, small.targets
    )
    loss = -theirs.predict_log_proba(X)[np.arange(len(X)), small.targets].mean()
    assert model.results["objective"] == pytest.approx(
        loss + 50 * (theirs.coef_**2).sum(), rel=2e-3
    )
    for figure in (digitpad.plot_weights(model), why_figure(model, small.images[0])):
        png_of(figure, dpi=20)
    digitpad.export(model, tmp_path / "w.csv")
    with pytest.raises(DigitpadError, match="ONNX cannot hold"):
        digitpad.export(model, tmp_path / "m.onnx")


def test_a_saved_model_names_its_features_and_takes_no_others(small, tmp_path):
    model = digitpad.train(small, features=lambda images: images[:, 14] / 255, epochs=3)
    digitpad.save_model(model, path := tmp_path / "m.npz")
    with pytest.raises(DigitpadError, match="needs the features “lambda”"):
        digitpad.load_model(path)
    with pytest.raises(DigitpadError, match="now gives other numbers"):
        digitpad.load_model(path, features=lambda images: images[:, 13] / 255)
    again = digitpad.load_model(path, features=lambda images: images[:, 14] / 255)
    assert digitpad.predict(small.images[:9], again) == digitpad.predict(small.images[:9], model)


def test_a_function_that_is_changed_is_not_served_from_the_cache(small):
    def pixels(images):
        images[:, :, :cut] = 0  # its own copy
        return images.reshape(-1, 784) / 255

    accuracies = []
    for cut in (0, 20):  # noqa: B007
        accuracies.append(digitpad.train(small, features=pixels, epochs=9).results["accuracy"])
    assert accuracies[0] > accuracies[1] + 0.2
    assert FEATURE_MAPS["pixels"].__name__ == "Pixels"


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        (lambda images: None, "but gave None"),
        (lambda images: images.mean(axis=0), r"the shape \(28, 28\)"),
        (lambda images: images - images.mean(axis=0), "whatever others come with it"),
        (lambda images: np.log(images.sum(axis=1)), "NaN or infinity, in column 0"),
        (lambda images: np.tile(images, 9), "the limit is 5,000"),
        (lambda images: images.nothing, r"test_own_code.py, line \d+: AttributeError"),
        (lambda images: sys.exit(), "SystemExit"),
    ],
)
def test_a_mistake_in_features_is_named(small, features, cause):
    with pytest.raises(DigitpadError, match=cause):
        digitpad.train(small, features=features)


@dataclass(frozen=True)
class Formal(digitpad.Optimizer):
    learning_rate: float = 0.25

    def step(self, objective, point, state):
        return digitpad.Step(point.parameters - self.learning_rate * point.gradient, state)


class InPlace:
    def __init__(self, learning_rate=0.25):
        self.learning_rate = learning_rate

    def step(self, objective, point, state):
        parameters = point.parameters
        parameters -= self.learning_rate * point.gradient
        return parameters.astype(float)


@pytest.mark.parametrize("optimizer", [Formal, Formal(0.25), InPlace, InPlace()])
@pytest.mark.parametrize("rate", [None, 0.1])
def test_an_own_optimizer_in_any_form_is_the_built_in_one(small, optimizer, rate):
    settings, seen = {"features": "pixels", "epochs": 5}, []
    ours = digitpad.train(small, optimizer="gd", learning_rate=rate or 0.25, **settings)
    theirs = digitpad.train(
        small, optimizer=optimizer, learning_rate=rate, on_epoch=seen.append, **settings
    )
    assert theirs.history == ours.history
    assert [model.results["epochs"] for model in seen] == list(range(6))
    assert not seen[0].weights.any()


def test_own_optimizers_take_batches_join_sweeps_and_are_told_of_mistakes(small):
    class Batched(InPlace):
        batch_size, epochs = 32, 2

    sweep = digitpad.sweep(
        small, over={"optimizer": ["gd", Batched, InPlace(-1)]}, features="pixels", epochs=2
    )
    assert (sweep.best.value, sweep.points[2].diverged) == ("Batched", True)
    assert "check their sign" in sweep.points[2].ending
    for optimizer, cause in (
        (print, "is no optimizer"),
        (SimpleNamespace(step=lambda *_: (0, 0)), "must return"),
    ):
        with pytest.raises(DigitpadError, match=cause):
            digitpad.train(small, features="pixels", optimizer=optimizer)


@pytest.mark.parametrize("batch", [None, 64])
def test_an_optimizer_that_never_moves_is_told_so(small, batch):
    class Forgetful:
        batch_size = batch

        def step(self, objective, point, state):
            return point.parameters, state

    class Hesitant(Forgetful):
        def step(self, objective, point, has_waited):
            return point.parameters - (0.1 if has_waited else 0) * point.gradient, True

    with pytest.raises(DigitpadError, match="Forgetful never moved"):
        digitpad.train(small, features="pixels", optimizer=Forgetful, epochs=2)
    assert digitpad.train(small, features="pixels", optimizer=Hesitant, epochs=2).weights.any()


def test_an_optimizer_with_lr_is_told_the_name_to_use(small):
    class Short:
        def __init__(self, lr=0.1):
            self.lr = lr

        def step(self, objective, point, state):
            return point.parameters - self.lr * point.gradient, state

    settings = {"features": "pixels", "optimizer": Short, "epochs": 2}
    advice = "calls its learning rate lr. Name it learning_rate"
    with pytest.warns(digitpad.DigitpadWarning, match=advice):
        digitpad.train(small, **settings)
    with pytest.raises(DigitpadError, match=advice):
        digitpad.train(small, learning_rate=0.5, **settings)
    with pytest.raises(DigitpadError, match=advice):
        digitpad.sweep(small, over="learning_rate", **settings)


def test_a_plugin_from_the_command_line(cli, tmp_path):
    plugin, model = ("--plugin", EXAMPLES / "plugin.py"), tmp_path / "m.npz"
    _, (scores,), _ = cli(
        "train",
        *plugin,
        "--features=shadows",
        "--optimizer=RMSProp",
        "--limit=2000",
        "--out",
        model,
        "--json",
    )
    assert scores["validation_accuracy"] > 0.7
    assert b"examples" not in model.read_bytes().replace(b"\0", b"")
    status, _, err = cli("evaluate", "--model", model)
    assert (status, "“shadows”, from the plug-in plugin.py" in err) == (2, True)
    assert cli(*plugin, "evaluate", "--model", model)[0] == 0
    _, lines, _ = cli("sweep", *plugin, "--over=features=coarse,shadows", "--limit=200")
    assert len(lines) == 2


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x = 1\ndef f(:\n", "p.py, line 2: SyntaxError"),
        ("\n\nimport nothing", "line 3: ModuleNotFound"),
        ("x = 1", "it has no features"),
    ],
)
def test_a_plugin_that_fails(cli, tmp_path, code, cause):
    (tmp_path / "p.py").write_text(code, "utf-8-sig")
    status, _, err = cli("--plugin", tmp_path / "p.py", "evaluate")
    assert (status, cause in err, "Traceback" in err) == (2, True, False)


def test_the_example_notebook_runs_with_a_progress_bar(tmp_path, monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(
        sys.modules, "__main__", sys.modules["__main__"]
    )  # a shell puts its own there
    shell, shown = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False})), []
    shell.kernel, shell.display_pub.publish = (
        object(),
        lambda data, **_: shown.append(data["text/html"]),
    )
    try:
        cells = json.loads((EXAMPLES / "tour.ipynb").read_text("utf-8"))["cells"]
        results = [shell.run_cell("".join(c["source"])) for c in cells if c["cell_type"] == "code"]
    finally:
        InteractiveShell.clear_instance()
    assert [result.error_in_exec for result in results] == [None] * 2
    assert results[-1].result._repr_png_().startswith(b"\x89PNG")
    assert (any("<progress value" in html for html in shown), shown[-1]) == (True, "")


def test_the_memory_limit_counts_the_width_of_own_features():
    def wide(images):
        return np.tile(images.reshape(len(images), -1), 5)

    # 3,920 numbers a row: 8.8 GB of features, and the images and the curvature besides.
    with pytest.raises(DigitpadError, match=r"needs about 9\.\d GB"):
        digitpad.train(features=wide, styles=500_000)


def test_closures_of_one_name_are_a_point_each(small):
    def pooled(step):
        return lambda images: images[:, ::step, ::step] / 255

    sweep = digitpad.sweep(small, over={"features": [pooled(2), pooled(4), pooled(7)]}, epochs=2)
    assert [len(point.model.weights) for point in sweep] == [196, 49, 16]
    assert [point.value for point in sweep] == ["lambda 1", "lambda 2", "lambda 3"]


def test_a_users_parts_join_no_table_of_the_engines(small):
    digitpad.train(small, features=lambda images: images / 255, epochs=1)
    digitpad.load_plugin(EXAMPLES / "plugin.py")
    assert list(FEATURE_MAPS) == ["pixels", "upright", "quadratic", "directions"]


def test_each_run_starts_from_its_own_copy_of_an_optimizer(small):
    class Heavy:
        learning_rate, speed = 0.1, 0

        def step(self, objective, point, state):
            self.speed = 0.9 * self.speed - self.learning_rate * point.gradient
            return point.parameters + self.speed, state

    given = Heavy()
    runs = [digitpad.train(small, features="pixels", optimizer=given, epochs=4) for _ in range(2)]
    assert runs[0].history == runs[1].history
    assert given.speed == 0


def test_an_optimizer_may_decay_its_own_rate(small):
    rates = []

    class Decaying:
        learning_rate = 0.5

        def step(self, objective, point, state):
            rates.append(self.learning_rate)
            self.learning_rate /= 2
            return point.parameters - rates[-1] * point.gradient, state

    digitpad.train(small, features="pixels", optimizer=Decaying, learning_rate=0.2, epochs=3)
    assert rates == [0.2, 0.1, 0.05]


def test_a_step_that_gives_nan_is_not_called_too_large(small):
    class Signs:
        def step(self, objective, point, state):
            return point.parameters - 0.001 * point.gradient / np.abs(point.gradient), state

    with pytest.raises(DigitpadError, match=r"Signs\.step gave NaN.*division by zero"):
        digitpad.train(small, features="pixels", optimizer=Signs)


@pytest.mark.parametrize(
    "wrapping",
    [
        lambda images: images**2 / 255**2,
        lambda images: (images[:, ::2] + images[:, 1::2]) / 510,
        lambda images: np.diff(images, axis=2) / 255,
    ],
)
def test_arithmetic_that_overflows_a_byte_is_named(wrapping, small):
    with pytest.raises(DigitpadError, match=r"line \d+: OverflowError.*uint8.*Divide them by 255"):
        digitpad.train(small, features=wrapping)


@pytest.mark.parametrize(
    "sound", [lambda images: (255 - images) / 255, lambda images: ~images // 2 / 127]
)
def test_arithmetic_that_fits_a_byte_is_left_alone(sound, small):
    assert digitpad.train(small, features=sound, epochs=20).results["accuracy"] > 0.8


def test_the_rate_of_an_optimizer_that_takes_batches_fades(small):
    rates = []

    class Batched:
        learning_rate, batch_size = 0.2, 100

        def step(self, objective, point, state):
            rates.append(self.learning_rate)
            return point.parameters - self.learning_rate * point.gradient, state

    digitpad.train(small, features="pixels", optimizer=Batched, limit=200, epochs=2)
    assert rates == pytest.approx(0.1 * (1 + np.cos(np.pi * np.arange(4) / 4)))


def test_a_name_may_be_in_any_letter_case_unless_two_parts_then_match():
    catalogue = BUILT_IN.joined(run_plugin(EXAMPLES / "plugin.py"))
    rmsprop = catalogue.optimizers["RMSProp"]
    assert catalogue.resolve("optimizer", "rmsprop") is rmsprop
    assert catalogue.resolve("features", "Coarse") is catalogue.features["coarse"]

    with_namesake = catalogue.joined(Catalogue({}, {"Adam": rmsprop}))
    assert with_namesake.resolve("optimizer", "Adam") is rmsprop
    assert with_namesake.resolve("optimizer", "adam") is BUILT_IN.optimizers["adam"]
    with pytest.raises(DigitpadError, match="must be one of"):
        with_namesake.resolve("optimizer", "ADAM")
