import re
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from digitpad.gui.tabs import TABS
from tests.support.drawings import DIGITS, line

PLUGIN = Path(__file__).parent.parent.parent / "examples" / "plugin.py"


def plug_in(app, answer, path=PLUGIN):
    answer("file_to_open", path)
    app.do("open_plugin")
    app.settle()


def test_a_plugin_joins_the_form_the_sweeps_and_descent(app, answer):
    plug_in(app, answer)
    app.draw(DIGITS["3"])
    app.train(features="coarse", optimizer="RMSProp", limit=500, epochs=9)
    assert "coarse · RMSProp · Rate 0.01" in app["runs"].model().index(0, 1).data()
    app.click("copy_command")
    assert "plugin.py" in QApplication.clipboard().text()
    app.click("sweep")
    app.choose("vary", "Optimizer")
    assert app["sweep_values"].text().endswith("newton, RMSProp")
    for key in TABS:
        app.tab(key)
        app.window.grab()
    app.tab("descent")
    app.choose("descent_optimizer", "RMSProp")
    app.choose("measure", "shadows, its first number")
    app.choose("measure", "how much ink")
    app.click("descent_step")
    move = np.diff(app.work.descent.walks["RMSProp"].path, axis=0)
    np.testing.assert_allclose(np.abs(move), 0.01 / np.sqrt(0.1), rtol=1e-4)
    assert not app.error


def test_a_restart_keeps_all_of_the_form_but_a_plugins_parts(app, answer):
    plug_in(app, answer)
    app.work.form.use({"optimizer": "RMSProp", "learning_rate": 0.02, "limit": 777, "l2": 0.02})
    app.restart()
    assert app.work.form.choices == {"limit": 777, "l2": 0.02}


def test_own_features_are_explained_exactly_and_not_called_a_likeness(app, answer):
    plug_in(app, answer)
    app.draw(DIGITS["3"])
    app.train(features="coarse", limit=500, epochs=9)
    app.tab("why")
    app.window.grab()
    said = " ".join(cell.say(None) for cell in app["flow"].cells)
    assert "a weight for each feature" in said
    assert not re.search("rough view|estimate", said)


def test_only_the_users_own_pick_runs_code(app, answer, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        f"open({str(tmp_path / 'ran')!r}, 'w').close()\n" + PLUGIN.read_text("utf-8"), "utf-8"
    )
    plug_in(app, answer, path)
    app.train(features="coarse", limit=100, epochs=1)
    answer("file_to_save", tmp_path / "a.runs")
    app.do("Export runs")
    app.settle()
    (tmp_path / "ran").unlink()
    app.restart()
    assert app.error == "“coarse, L-BFGS” needs the features “coarse”, from the plug-in mine.py."
    for dropped in (tmp_path / "a.runs", path):
        app.drop(dropped)
    assert ((tmp_path / "ran").exists(), "is code" in app.error) == (False, True)
    app.choose("model", "Last run")
    app.click("error_way_0")
    app.settle()
    assert (app["model"].currentText(), app.error) == ("Last run", "")


def test_an_error_is_shown_with_its_line_and_the_window_lives_on(app, answer, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "def fussy(images):\n"
        "    assert (images[:, :9].any(axis=(1, 2))).all()\n"
        "    return images[:, 14] / 255\n"
        "class Broken:\n"
        "    def step(self, objective, point, state):\n"
        "        return 1 / 0\n"
    )
    plug_in(app, answer, path)
    app.train(optimizer="Broken", limit=100)
    assert app.error == "mine.py, line 6: ZeroDivisionError: division by zero"
    app.click("dismiss_error")
    app.tab("descent")
    app.choose("descent_optimizer", "Broken")
    assert "line 6" in app.error
    app.train(features="fussy", classes="0,1", limit=20, validation=0)
    app.tab("why")
    app.draw([line(0.2, 0.5, 0.8, 0.5)])
    app.settle()
    assert (app.error[:31], app["verdict"].text()) == ("mine.py, line 2: AssertionError", "")
    app.click("clear")
    app.draw(DIGITS["0"])
    assert app["verdict"].text()


def test_bare_weights_are_drawn_on_explained_taught_and_exported(
    app, answer, tmp_path, plain_pixels
):
    np.savez(tmp_path / "Mine.npz", weights=plain_pixels.weights, bias=plain_pixels.bias)
    app.drop(tmp_path / "Mine.npz")
    app.draw(DIGITS["0"])
    assert (app["model"].currentText(), app["verdict"].text()) == ("Mine", "0")
    app.work.teaching.teach("0")
    app.click("test_digit")
    for key in TABS:
        app.tab(key)
    answer("file_to_save", tmp_path / "m.onnx")
    app.do("export_model")
    app.settle()
    assert ((tmp_path / "m.onnx").exists(), app.error, app["summary"].text()[:2]) == (
        True,
        "",
        "92",
    )
