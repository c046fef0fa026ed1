"""Try the bundle as a lab would: from another folder, with no Python on the path."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import digitpad
from tests.support.drawings import DIGITS
from tests.support.forms import FORMS
from tests.support.submissions import NAMES, submission, with_body

HERE = Path(__file__).parent
PROGRAM = HERE.parent.parent / "dist" / "digitpad" / "digitpad"
DATA = ["Kaggle", "gzipped", "Kaggle's zip", "tar", "IDX images", "Keras", "npy", "mat", "workbook"]
PICTURES = ["png", "jpg", "heic", "avif", "bmp", "gif", "tiff", "webp", "pgm"]


@pytest.fixture
def run(tmp_path):
    """Run the bundled program, and get what it printed as JSON, if it was asked to."""
    inherited = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
    homes = dict.fromkeys(("DIGITPAD_HOME", "HOME", "USERPROFILE"), str(tmp_path))
    env = inherited | homes | {"QT_QPA_PLATFORM": "offscreen", "PATH": ""}

    def run(*words):
        done = subprocess.run(
            [PROGRAM, *words], cwd=tmp_path, env=env, capture_output=True, timeout=60
        )
        assert done.returncode == 0, done.stderr.decode()
        if "--json" in words:
            return [json.loads(line) for line in done.stdout.splitlines()]
        return []

    return run


@pytest.fixture(scope="module")
def rows():
    return digitpad.load_data(split="test").take(slice(200))


@pytest.mark.parametrize("form", [*DATA, "Hugging Face", "pictures"])
def test_data(run, rows, tmp_path, form):
    (tmp_path / "data").mkdir()
    path = FORMS[form](tmp_path / "data", rows.images, rows.targets)
    (scores,) = run("evaluate", path, "--rows", "all", "--json")
    assert scores["count"] == 200
    assert scores["accuracy"] > 0.95


def test_pictures_and_drawings(run, rows, tmp_path):
    pillow_heif.register_heif_opener()
    seven = Image.fromarray(255 - np.pad(rows.images[0], 10)).resize((400, 400))
    for ending in PICTURES:
        seven.save(tmp_path / f"seven.{ending}")
    strokes = [np.asarray(stroke).tolist() for stroke in DIGITS["7"]]
    (tmp_path / "seven.jsonl").write_text(json.dumps({"strokes": strokes}))
    assert [line["label"] for line in run("predict", "seven.*", "--json")] == ["7"] * 10


def test_training_figures_and_export(run, tmp_path):
    run("train", "--limit", "2000", "--styles", "500", "--out", "m.npz")
    run("export", "--model", "m.npz", "--out", "m.onnx")
    run("sweep", "--limit", "500", "--over", "l2=1e-3,1", "--figure", "sweep.pdf")
    assert (tmp_path / "m.onnx").stat().st_size > 10_000
    assert (tmp_path / "sweep.pdf").read_bytes().startswith(b"%PDF")


def test_marking(run, tmp_path):
    plots = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
    with_scipy = with_body("softmax", "import scipy.special", "return scipy.special.softmax(Z, 1)")
    (tmp_path / "a.py").write_text(submission(plots, softmax=with_scipy))
    (tmp_path / "b.py").write_text(submission(scores=with_body("scores", "while True: print(1)")))
    right, endless = run("check", "a.py", "b.py", "--json")
    assert (right["passed"], right["remarks"]) == (NAMES, [])
    assert endless["passed"] == NAMES[1:]


def test_the_window(run, tmp_path):
    run("--plugin", HERE / "smoke_window.py")
    assert (tmp_path / "train.png").stat().st_size > 20_000
    assert "</svg>" in (tmp_path / "why.svg").read_text("utf-8")
