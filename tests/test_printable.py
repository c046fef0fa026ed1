"""Nothing that a file holds, or is called, can give orders to the terminal."""

import io
import sys
from dataclasses import replace

import numpy as np
import pytest

import digitpad
from digitpad import progress, remarks
from digitpad.cli.terminal import progress_bar
from digitpad.model.trained import Origin
from digitpad.printable import printable

ORDERS = "\x1b[2J", "\x9b2J", "\x07", "\u202e", "\u2066"


@pytest.mark.parametrize("order", ORDERS, ids=ascii)
def test_a_models_text_and_a_files_name_are_spelt_out(order, cli, plain_pixels, small, tmp_path):
    model = replace(
        plain_pixels,
        classes=tuple(digit + order for digit in plain_pixels.classes),
        trained_on=Origin(f"set{order}", "0"),
    )
    digitpad.save_model(model, path := tmp_path / "m.npz")
    np.save(rows := tmp_path / "rows.npy", small.images[:2])
    for command in (
        ["predict", rows, "--model", path],
        ["evaluate", "--model", path],
        ["predict", f"missing{order}.png"],
        ["export", "--out", "m.csv", f"surplus{order}"],
    ):
        _, lines, err = cli(*command)
        printed = "\n".join([*lines, err])
        assert order not in printed
        assert ascii(order)[1:-1] in printed

    assert cli("predict", rows, "--model", path, "--json")[1][0]["label"] == "5" + order
    with pytest.raises(digitpad.DigitpadError) as raised:
        digitpad.evaluate(model=model)
    with pytest.warns(digitpad.DigitpadWarning) as warned:
        remarks.say(order)
    assert order not in f"{raised.value} {warned[0].message} {model!r}"


def test_a_name_cannot_forge_a_line(cli):
    _, _, err = cli("predict", "a\rb\nSaved.png")
    assert (len(err.splitlines()), r"a\rb\nSaved.png" in err) == (1, True)


def test_the_progress_bar_spells_them_out_too(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)  # its thread would outlive the test
    with progress_bar():
        progress.report("Reading \x1b]0;title\x07")
    assert r"Reading \x1b]0;title\x07" in sys.stderr.getvalue()


def test_ordinary_text_and_the_help_are_left_alone(cli):
    text = "fünf 二 \u0665 می\u200cروم C:\\x1b"
    assert printable(text) == text
    assert len(cli("train", "--help")[1]) > 20
