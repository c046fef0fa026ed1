import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from scipy.io import savemat

from digitpad.errors import InputError
from digitpad.scenes.clouds import read_cloud
from tests.support.drawings import DIGITS

RNG = np.random.default_rng(0)
MARKS = RNG.uniform([30, 3000], [100, 9000], (100, 2)).round(2)
PASSED = (MARKS @ [1, 0.01] > 125).astype(int)


def settled(app):
    app.wait(lambda: app.work.plane.is_settled)
    app.settle()
    return app.work.plane.boundary


def test_the_fit_plays_pauses_and_steps(app):
    app.tab("boundary")
    assert settled(app).accuracies()[1] > 0.9
    app.draw(DIGITS["6"])
    assert len(app["decision_regions"].getPlotItem().items[-1].data) == 1
    app.choose("points", "XOR")
    app.click("boundary_reset")
    app["boundary_hidden"].setValue(5)
    app.click("boundary_play")
    app.click("boundary_step")
    app.settle()
    assert (app.work.plane.is_playing, app.work.plane.boundary.steps) == (False, 8)
    assert "hidden unit" in app["boundary_note"].text()
    app.click("boundary_play")
    app.wait(lambda: app.work.plane.boundary.accuracies()[1] > 0.95)


def test_points_are_added_dragged_and_removed_and_the_fit_follows(app):
    app.tab("boundary")
    app.choose("points", "AND")
    app["sample_size"].setValue(0)
    before = settled(app)
    app.choose("adding", "both")
    app.drag("decision_regions", (1.5, 1.5))
    app.drag("decision_regions", (1.5, 1.5), (1, 0.5), (-0.5, -0.5))
    after = settled(app)
    np.testing.assert_allclose(after.points[10], (-0.5, -0.5), atol=0.02)
    assert (after.targets[10], after.regions(5)[0, 0, 1] > 100 * before.regions(5)[0, 0, 1]) == (
        1,
        True,
    )
    app.drag("decision_regions", (-0.5, -0.5), button=Qt.MouseButton.RightButton)
    np.testing.assert_allclose(settled(app).regions(5), before.regions(5), atol=0.01)


def test_a_course_exercise_opens_here_in_its_own_units(app, tmp_path, cli):
    np.savetxt(path := tmp_path / "ex2data1.txt", np.column_stack([MARKS, PASSED]), "%g", ",")
    app.drop(path)
    assert (app.window.tabs.picked, app["points"].currentText()) == ("boundary", "ex2data1.txt")
    assert settled(app).accuracies() == (pytest.approx(1, abs=0.03), None)
    assert app["decision_regions"].viewRect().contains(65, 6000)
    assert "Boundary tab" in cli("train", path, "--out", tmp_path / "m.npz")[2]


TABLE = pd.DataFrame({"x": MARKS[:, 0], "y": MARKS[:, 1], "result": PASSED})
WAYS = {
    "header.csv": lambda path: TABLE.to_csv(path, index=False),
    "index.csv": lambda path: TABLE.to_csv(path),
    "numbered.csv": lambda path: pd.DataFrame(TABLE.to_numpy()).to_csv(path, index=False),
    "class first.tsv": lambda path: TABLE[["result", "x", "y"]].to_csv(
        path, sep="\t", index=False, header=False
    ),
    "german.csv": lambda path: TABLE.to_csv(
        path, sep=";", decimal=",", index=False, encoding="utf-16"
    ),
    "spaces.dat": lambda path: np.savetxt(path, TABLE),
    "book.xlsx": lambda path: TABLE.to_excel(path, index=False),
    "array.npy": lambda path: np.save(path, TABLE.to_numpy()),
    "ex6data1.mat": lambda path: savemat(path, {"X": MARKS, "y": PASSED[:, None]}),
}


@pytest.mark.parametrize("name", WAYS)
def test_points_as_people_save_them(name, tmp_path):
    WAYS[name](tmp_path / name)
    cloud = read_cloud(tmp_path / name)
    rows = np.column_stack([cloud.points, np.array(cloud.classes, int)[cloud.targets]])
    np.testing.assert_allclose(sorted(rows.tolist()), sorted(TABLE.to_numpy().tolist()), rtol=1e-6)


def test_three_measurements_are_no_classes_and_three_images_no_points(tmp_path, small):
    np.savetxt(tmp_path / "a.csv", RNG.random((50, 3)), delimiter=",")
    with pytest.raises(InputError, match="column 3 has 50 different values"):
        read_cloud(tmp_path / "a.csv")
    np.savetxt(tmp_path / "b.csv", small.images[:3].reshape(3, -1).T, "%d", ",")
    assert read_cloud(tmp_path / "b.csv") is None
