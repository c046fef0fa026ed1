"""The controls that are made from a state's fields set it, show it, and outlast a restart."""

import numpy as np

from digitpad.scenes.boundary.boundary_state import BoundaryState


def test_the_controls_show_after_a_restart_what_they_were_set_to(app):
    app.tab("descent")
    app.choose("digit_0", "7")
    app.choose("descent_optimizer", "Adam")
    app["descent_rate"].setValue(0)
    app.tab("weights")
    app.choose("enlarge", "3")
    app.choose("minus", "8")
    app.tab("boundary")
    app.choose("third_class", "none")
    app.settle()
    app["degree"].setValue(2)
    app.drag("decision_regions", (2.5, 2.5))

    app.restart()
    app.tab("boundary")
    boxes = "first_class", "second_class", "third_class"
    assert [app[box].currentText() for box in boxes] == ["3", "6", "none"]
    assert app["degree"].picked == 3
    np.testing.assert_allclose(app.work.plane.boundary.points[200], (2.5, 2.5), atol=0.05)
    app.tab("descent")
    boxes = "digit_0", "digit_1", "descent_optimizer"
    assert [app[box].currentText() for box in boxes] == ["7", "1", "Adam"]
    assert app["descent_rate"].picked == 0.01
    app.choose("descent_optimizer", "Newton")
    assert not app["descent_rate"].isEnabled()
    app.tab("weights")
    assert [app[box].currentText() for box in ("enlarge", "minus")] == ["3", "8"]
    assert app["weights"].marked == 3
    assert not app.error


def test_a_class_called_none_is_not_taken_for_no_class(app, tmp_path, small):
    labels = np.array(["all", "none", "some"])[small.targets[:60] % 3]
    np.savez(tmp_path / "words.npz", images=small.images[:60], labels=labels)
    app.drop(tmp_path / "words.npz")
    app.tab("boundary")
    app.choose("second_class", "some")
    app.settle()
    assert app.work.plane.boundary.cloud.classes == ("all", "some")


def test_a_fit_that_was_left_playing_goes_on_when_its_tab_comes_back(app):
    app.tab("boundary")
    plane = app.work.plane
    plane.set_up(BoundaryState(points="spiral", hidden=8))
    app.wait(lambda: plane.boundary.steps > 0)
    app.tab("why")
    steps = plane.boundary.steps
    app.tab("boundary")
    app.wait(lambda: plane.boundary.steps > steps, seconds=10)
    assert app["boundary_play"].text() == "Pause"
