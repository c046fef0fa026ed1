"""Every view's state can be written as JSON or TOML, and a damaged one is refused as a whole."""

import json
import subprocess
import sys
import tomllib
from contextlib import suppress
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digitpad.errors import InputError
from digitpad.scenes.boundary.boundary_state import TOY_CAPTIONS, BoundaryState
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.clouds import TOYS
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.mistakes.mistakes_state import MistakesState
from digitpad.scenes.two_numbers.landscape import MEASURES
from digitpad.scenes.two_numbers.two_numbers_scene import CURVES, WALKERS
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.scenes.why.why_state import WhyState
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState

STATES = [
    TwoNumbersState(
        digits=("3", "8"),
        rate=0.5,
        other_rates={"adam": 0.1},
        walked={"gd": 3},
        x=(0.5,) * 40,
        dot=(1.0, -2.0),
        frame=((-3.0, 3.0), (-4.0, 1.0)),
    ),
    YourDrawingState(start="model", label="é", rate=0.2),
    BoundaryState(classes=("a,b", "c"), rows=30, added=((1, 0.5, 1e9),), removed=(4,)),
    ByHandState(pixels=(0.1, 0, 0, 1), classes=2, exp=False, nudged=("z1", "w7.2"), focus=(0, 3)),
    WeightsState(view="units", enlarged="3", minus="8", unit=2),
    WhyState(view="numbers", this="3", that="8", shift=-2.5),
    MistakesState(data="file", rows="all", writer="é", true_class="4", read_as="9"),
    DataState(data="drawings", split="test", label="7", row=12, view="scaled"),
]
each_state = pytest.mark.parametrize("state", STATES, ids=lambda state: state.id)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


def as_toml(value):
    if not isinstance(value, dict):
        return json.dumps(value)
    return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"


@each_state
def test_a_state_comes_back_from_json_and_from_toml(state):
    table = state.as_table()
    assert state.from_table(json.loads(json.dumps(table))) == state
    assert state.from_table(tomllib.loads(f"state = {as_toml(table)}")["state"]) == state
    assert type(state)().as_table() == {}


@each_state
@settings(max_examples=15)
@given(value=ANY_JSON)
def test_any_value_of_any_field_is_read_or_refused(state, value):
    for field in fields(state):
        with suppress(InputError):
            read = state.from_table({field.name: value})
            assert state.from_table(read.as_table()) == read


@pytest.mark.parametrize(
    "table",
    [
        {"colour": "red"},
        {"optimizer": "RMSProp"},
        {"l2": -1},
        {"digits": ["1", "x"]},
        {"x": [0.0] * 39},
        {"dot": [0, float("nan")]},
        {"frame": [[1, 1], [0, 1]]},
        {"walked": {"gd": 61}},
    ],
    ids=str,
)
def test_a_wrong_field_is_refused(table):
    with pytest.raises(InputError):
        TwoNumbersState.from_table(table)


@each_state
def test_every_stop_of_a_slider_is_a_value_that_its_field_takes(state):
    for name, setting in state.settings().items():
        for stop in setting.stops:
            assert getattr(state.from_table({name: stop}), name) == stop


def test_every_option_names_something():
    options = {name: set(each.options) for name, each in TwoNumbersState.settings().items()}
    assert options["measure"] == set(MEASURES)
    assert options["family"] == set(CURVES)
    assert options["optimizer"] == {"all", *(optimizer.id for optimizer in WALKERS.values())}
    assert set(TOY_CAPTIONS) == set(TOYS)


def test_each_optimizer_keeps_its_own_rate():
    adam = TwoNumbersState(rate=5).changed(optimizer="adam")
    assert adam.rate is None
    both = adam.changed(rate=0.1)
    assert both.changed(optimizer="all").rate == 5
    assert both.changed(optimizer="newton").rates == {"gd": 5, "adam": 0.1}


def test_other_points_start_afresh_but_another_curve_keeps_the_dragged_points():
    dragged = STATES[0].changed(l2=0.1)
    assert dragged.changed(measure="top") == TwoNumbersState(("3", "8"), "top", l2=0.1)
    assert dragged.changed(digits=("8", "8")) == TwoNumbersState(("8", "3"), l2=0.1)
    line = dragged.changed(family="least-squares")
    assert line == TwoNumbersState(("3", "8"), family="least-squares", l2=0.1, x=dragged.x)


def test_the_scenes_load_without_matplotlib():
    code = "import sys, digitpad.workspace; sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
