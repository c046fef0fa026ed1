"""What the tests of Add to a lesson share."""

import numpy as np

from digitpad.course.adding.step_writing import table_of
from digitpad.engine.network import flatten


def quick_run(work, **choices):
    work.form.use({"features": "pixels", "limit": 200, "epochs": 3} | choices)
    work.train()
    work.inbox.wait()
    return work.trainer.latest


def assert_same_weights(model, other):
    assert model.classes == other.classes
    assert np.array_equal(flatten(model.layers), flatten(other.layers))


def assert_shows(shown, added):
    """Both are what `look_at_view` saw: in the lesson, and when the step was added."""
    assert (shown.tab, shown.view, shown.is_sweep) == (added.tab, added.view, added.is_sweep)
    assert tables_of(shown) == tables_of(added)
    assert [run.name for run in shown.runs] == [run.name for run in added.runs]
    for run, original in zip(shown.runs, added.runs, strict=True):
        assert np.array_equal(run.curves["loss"], original.curves["loss"])
    assert shown.saved_models.keys() == added.saved_models.keys()
    assert shown.form == added.form
    assert shown.pad.picked == added.pad.picked
    assert np.abs(shown.pad.image.astype(int) - added.pad.image).max() <= 2
    if added.practice:
        assert_same_weights(shown.practice.copy.model, added.practice.copy.model)
        assert shown.practice.copy.steps == added.practice.copy.steps
    else:
        assert shown.pad.model_name == added.pad.model_name
        assert_same_weights(shown.pad.model, added.pad.model)


def tables_of(seen):
    return {key: table_of(key, state) for key, state in seen.states.items()}
