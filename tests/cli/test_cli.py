import csv
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import digitpad
from digitpad.store import library
from tests.support.drawings import DIGITS, LETTERS, write_jsonl
from tests.support.forms import FORMS
from tests.support.photos import NUISANCES

QUICK = ["--features", "pixels", "--limit", "300", "--epochs", "5"]


def python(*words, **environment):
    kept = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, *words]
    return subprocess.run(
        command, env=kept | environment, capture_output=True, text=True, timeout=60
    )


def test_predict_gives_a_line_per_input_in_order(cli, tmp_path):
    drawings = write_jsonl(
        tmp_path / "d.jsonl", [(None, DIGITS["7"]), (None, []), (None, LETTERS["W"])]
    )
    (photo := tmp_path / "p.jpg").write_bytes(
        NUISANCES["shadow"](DIGITS["2"], np.random.default_rng(0))
    )
    status, (seven, blank, letter, two), _ = cli("predict", drawings, photo, "--json")
    assert status == 0
    fields = {"source", "index", "characters", "label", "value", "unsure", "probabilities"}
    assert set(seven) == fields
    assert (seven["source"], seven["index"], seven["label"], seven["unsure"]) == (
        str(drawings),
        0,
        "7",
        False,
    )
    assert sum(seven["probabilities"].values()) == pytest.approx(1)
    assert (blank["index"], blank["label"], letter["unsure"]) == (1, None, True)
    assert (two["source"], two["index"], two["label"]) == (str(photo), 0, "2")


def test_train_then_evaluate(cli, tmp_path):
    status, (trained,), remarks = cli(
        "train", "--out", tmp_path / "m.npz", "--classes", "3,8", "--json", *QUICK
    )
    assert (status, trained["epochs"]) == (0, 5)
    assert 0 < trained["objective"] < np.log(2)
    assert "training split" in remarks
    status, (scores,), remarks = cli("evaluate", "--model", tmp_path / "m.npz", "--json")
    assert (scores["count"], scores["skipped"]) == (1984, 8016)
    assert scores["accuracy"] > 0.85
    assert "test split" in remarks
    assert "0 (980)" in remarks


def test_a_model_of_other_data_asks_for_data(cli, tmp_path, small):
    data = FORMS["Keras"](tmp_path, small.images[:300], small.targets[:300])
    cli("train", data, "--out", tmp_path / "m.npz", *QUICK)
    status, _, message = cli("evaluate", "--model", tmp_path / "m.npz")
    assert status == 2
    assert "trained on data.npz, not on MNIST" in message
    assert str(tmp_path).encode("utf-32-le") not in (tmp_path / "m.npz").read_bytes()
    _, (scores,), _ = cli("evaluate", data, "--model", tmp_path / "m.npz", "--rows=all", "--json")
    assert scores["count"] == 3


def test_a_diverging_run_exits_1_and_writes_nothing(cli, tmp_path):
    status, _, message = cli("train", "--out", tmp_path / "m.npz", "--learning-rate", "1e6", *QUICK)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "diverged" in message


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["predict", "gone.png"], "gone.png: it cannot be read"),
        (["evaluate", "--model", "gone.npz"], "gone.npz: it cannot be read"),
        (["train", "--out", "no/such/m.npz"], "cannot be written"),
        (["train", "--out", "m.npz", "--epochs", "0"], "Epochs must be"),
        (["train", "--out", "m.npz", "--epochs", "many"], "not many"),
        (["train", "--out", "m.npz", "--hidden", "9", "--family", "least-squares"], "softmax"),
        (["train", "one.jsonl", "--out", "m.npz"], "one.jsonl: training needs two classes"),
        (["train", "one.jsonl", "--out", "one.jsonl"], "would overwrite"),
        (["predict", "one.jsonl", "--csv", "one.jsonl"], "would overwrite"),
        (["evaluate", "part.jsonl"], "part.jsonl: row 2 has no label"),
        (["teach", "part.jsonl", "--out", "m.npz"], "part.jsonl: row 2: the label is missing"),
    ],
)
def test_bad_input_exits_2_with_one_message(words, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl(tmp_path / "one.jsonl", [("1", DIGITS["1"])])
    write_jsonl(tmp_path / "part.jsonl", [("1", DIGITS["1"]), (None, DIGITS["2"])])
    status, out, message = cli(*words)
    assert (status, out, message.count("\n")) == (2, [], 1)
    assert cause in message


def test_teach_writes_only_its_output_and_never_its_base(cli, tmp_path, home):
    drawings = write_jsonl(tmp_path / "d.jsonl", [("3", LETTERS["K"]), ("x", LETTERS["M"])])
    status, _, remarks = cli("teach", drawings, "--out", tmp_path / "m.npz")
    assert (status, home.exists()) == (0, False)
    assert "Skipped 1" in remarks
    assert cli("predict", drawings, "--model", tmp_path / "m.npz", "--json")[1][0]["label"] == "3"
    (tmp_path / "link.npz").hardlink_to(tmp_path / "m.npz")
    assert (
        cli("teach", drawings, "--model", tmp_path / "m.npz", "--out", tmp_path / "link.npz")[0]
        == 2
    )


def test_predictions_as_csv_never_hold_a_formula(cli, tmp_path, small):
    labels = ["=1+1", "七", "-3", "+"]
    digitpad.save_model(
        digitpad.train((small.images[:4], labels), features="pixels"), tmp_path / "m.npz"
    )
    np.save(tmp_path / "rows.npy", small.images[:4])
    full, kaggle = tmp_path / "full.csv", tmp_path / "kaggle.csv"
    cli("predict", tmp_path / "rows.npy", "--model", tmp_path / "m.npz", "--csv", full)
    rows = list(csv.DictReader(full.read_text("utf-8-sig").splitlines()))
    assert [row["label"] for row in rows] == ["'=1+1", "七", "-3", "'+"]
    assert float(rows[0]["p(=1+1)"]) > 0.9
    cli("predict", tmp_path / "rows.npy", "--kaggle", kaggle)
    assert kaggle.read_bytes() == b"ImageId,Label\n1,5\n2,0\n3,4\n4,1\n"


def test_a_saved_model_is_found_by_name(cli, plain_pixels):
    library.save(plain_pixels, "Mine")
    assert (
        cli("evaluate", "--model", "Mine", "--json")[1]
        == cli("evaluate", "--model", "Plain pixels", "--json")[1]
    )


def test_the_version_is_printed_and_has_its_entry_in_the_changelog(cli, pytestconfig):
    assert cli("--version") == (0, [f"digitpad {digitpad.__version__}"], "")
    changelog = (pytestconfig.rootpath / "CHANGELOG.md").read_text("utf-8")
    assert f"\n## {digitpad.__version__}\n" in changelog


def test_the_command_line_never_imports_qt():
    script = (
        "import sys, digitpad.cli; digitpad.cli.main(['evaluate']); print('PySide6' in sys.modules)"
    )
    assert python("-c", script).stdout.split()[-1] == "False"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("environment", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_no_display_is_one_sentence(environment):
    ended = python("-m", "digitpad", **environment)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "display" in ended.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_is_clean(tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    words = ["train", "--out", tmp_path / "m.npz", "--features", "pixels", "--optimizer", "gd"]
    with subprocess.Popen(
        [sys.executable, "-m", "digitpad", *words],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Epoch" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        while b"interrupted" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])
    assert b"Traceback" not in shown
