"""Typed numbers, wherever they are typed. What could mean two things is refused."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import digitpad
from digitpad.cli.arguments import parser
from digitpad.errors import InputError
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import SETTINGS
from digitpad.training.sweep_plans import USUAL_SETTINGS, SweepPlan
from digitpad.wording import plain_value


def typed_values(setting, text):
    return SETTINGS[setting].read_list(text)


@pytest.mark.parametrize(
    ("setting", "text", "value"),
    [
        ("l2", "0,001", 0.001),
        ("l2", " 0,5 ", 0.5),
        ("l2", ",5", 0.5),
        ("l2", "12,75", 12.75),
        ("l2", "1,000", 1000),
        ("l2", "1,234.5", 1234.5),
        ("l2", "1.000", 1),
        ("l2", "2,5e-3", 0.0025),
        ("l2", "7×10⁻⁶", 7e-6),
        ("l2", "7,5 × 10⁻⁶", 7.5e-6),
        ("l2", "7*10^-6", 7e-6),
        ("l2", "10⁻⁵", 1e-5),
        ("l2", "1e−4", 1e-4),
        ("learning_rate", "1,000,000,000,000", 1e12),
        ("validation", "0,125", 0.125),
        ("limit", "1,500", 1500),
        ("limit", "1e4", 10_000),
        ("limit", "10⁴", 10_000),
        ("seed", "007", 7),
        ("seed", "2,147,483,647", 2**31 - 1),
    ],
)
def test_one_number(setting, text, value):
    read = SETTINGS[setting].read(text)
    assert (read, type(read)) == (value, SETTINGS[setting].parse)


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        *[("limit", text) for text in ("1,5", "1,0", "1.000", "2.5", "1,00", "10,00,000", "0")],
        *[("l2", text) for text in ("−1", "nan", "inf", "1,2,3", "0,1.5", "10⁻", "5²", "1 2", ",")],
        ("limit", "1e999"),
    ],
)
def test_what_is_no_such_number_is_quoted_as_it_was_typed(setting, text):
    with pytest.raises(InputError, match=rf"must be a .* from .*, not {re.escape(text)}\.$"):
        SETTINGS[setting].read(text)


def test_one_number_with_two_meanings():
    with pytest.raises(InputError, match=r"Write “1\.5” or “1500”"):
        SETTINGS["learning_rate"].read("1,500")


@pytest.mark.parametrize(
    ("over", "values"),
    [
        ("l2=1e-6,1e-4,1e-2,1", [1e-6, 1e-4, 1e-2, 1]),
        ("l2=1e-6,1e-4, 1e-2 1;", [1e-6, 1e-4, 1e-2, 1]),
        ("l2=0,001; 0,01; 0,1", [0.001, 0.01, 0.1]),
        ("l2=0,001, 0,01, 0,1", [0.001, 0.01, 0.1]),
        ("l2=0,1, 0,5", [0.1, 0.5]),
        ("l2=0,5 2", [0.5, 2]),
        ("l2=0,5;", [0.5]),
        ("l2=0,001", [0.001]),
        ("l2=0,001,0,01", [0.001, 0.01]),
        ("l2=0,0.1", [0, 0.1]),
        ("l2=0,1,10", [0, 1, 10]),
        ("l2=0,1e-4,1e-2", [0, 1e-4, 1e-2]),
        ("l2=0,10⁻⁵, 7 × 10⁻⁶", [0, 1e-5, 7e-6]),
        ("learning_rate=0,1", [0.1]),
        ("validation=0,1,0,2", [0.1, 0.2]),
        ("limit=100,300,1000", [100, 300, 1000]),
        ("limit=30,100,300", [30, 100, 300]),
        ("limit=1,000", [1000]),
        ("limit=1,000 2,000", [1000, 2000]),
        ("limit=1,000, 2,000", [1000, 2000]),
        ("limit=1,000,2,000", [1000, 2000]),
        ("limit=300, 1,000, 30,000", [300, 1000, 30_000]),
        ("limit=1,500; 2,250", [1500, 2250]),
        ("hidden=2,4,8", [2, 4, 8]),
        ("hidden=2,2,4,", [2, 2, 4]),
        ("hidden=100,200", [100, 200]),
        ("seed=0,1", [0, 1]),
        ("optimizer=gd,adam; newton", ["gd", "adam", "newton"]),
        ("l2= ,;", []),
    ],
)
def test_a_list_with_one_meaning(over, values):
    assert typed_values(*over.split("=")) == values


@pytest.mark.parametrize(
    ("over", "meanings"),
    [
        ("l2=0,1", [[0.1], [0, 1]]),
        ("l2=1,5e-4", [[1.5e-4], [1, 5e-4]]),
        ("l2=0,5, 1", [[0.5, 1], [0, 5, 1]]),
        ("l2=0,001,0,1", [[0.001, 0.1], [0.001, 0, 1]]),
        ("l2=0,1,0,5", [[0.1, 0.5], [0.1, 0, 5], [0, 1, 5]]),
        ("l2=1; 1,500", [[1.5], [1500]]),
        ("learning_rate=1,500", [[1.5], [1500], [1, 500]]),
        ("limit=100,200", [[100_200], [100, 200]]),
    ],
)
def test_a_list_with_more_is_refused_with_how_to_write_each(over, meanings):
    setting, text = over.split("=")
    with pytest.raises(InputError, match="more than one meaning") as refusal:
        typed_values(setting, text)
    _, *offered = re.findall("“(.*?)”", str(refusal.value))
    assert [typed_values(setting, way) for way in offered] == meanings


@pytest.mark.parametrize(
    ("over", "culprit"),
    [
        ("learning_rate=0,1,10", "0"),
        ("learning_rate=0, 1, 1", "0"),
        ("learning_rate=0,5; lots", "lots"),
        ("hidden=2,4,5000", "5000"),
        ("styles=10 000", "000"),
        ("limit=1.000, 2.000", "1.000"),
    ],
)
def test_a_value_that_the_setting_cannot_take_is_named(over, culprit):
    with pytest.raises(InputError, match=rf"not {culprit}\.$"):
        typed_values(*over.split("="))


@pytest.mark.parametrize("setting", USUAL_SETTINGS)
def test_suggested_values_read_back(setting):
    values = SweepPlan(setting, {}, BUILT_IN).suggested()
    assert typed_values(setting, ", ".join(map(str, values))) == values


RATES = st.builds(lambda n, power: float(f"{n}e{power}"), st.integers(1, 999), st.integers(-12, 9))


@given(st.lists(RATES, min_size=2), st.sampled_from([", ", "; ", " "]))
def test_numbers_with_points_read_back(rates, between):
    assert typed_values("learning_rate", between.join(map(str, rates))) == rates


@given(RATES)
def test_a_printed_rate_reads_back_or_is_offered(rate):
    printed = plain_value(rate)
    if re.fullmatch(r"\d+,(?!000)\d+", printed):
        with pytest.raises(InputError, match=f"“{rate:.0f}”"):
            SETTINGS["learning_rate"].read(printed)
    else:
        assert SETTINGS["learning_rate"].read(printed) == rate


@given(st.lists(st.integers(1, 10**6), min_size=2))
def test_printed_counts_read_back(counts):
    assert typed_values("limit", "; ".join(map(plain_value, counts))) == counts


@given(st.sampled_from(["l2", "limit"]), st.text("0015,,,.; e-×⁻⁶", max_size=14))
def test_any_text_gives_allowed_values_or_a_refusal(setting, text):
    try:
        values = typed_values(setting, text)
    except InputError:
        return
    assert [SETTINGS[setting].checked(value) for value in values] == values


def test_python_takes_decimal_commas(small):
    sweep = digitpad.sweep(small, over="l2=0,002; 0,2", features="pixels", limit=50, epochs=1)
    assert [point.value for point in sweep] == [0.002, 0.2]


def test_flags_take_them_too():
    words = "train --out m.npz --l2 0,01 --limit 1,000 --range -0,5 2,5"
    given = parser().parse_args(words.split())
    assert (given.l2, given.limit, given.range) == (0.01, 1000, [-0.5, 2.5])
    given = parser().parse_args(["evaluate", "--range", "−1", "-1e-3"])
    assert given.range == [-1, -0.001]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--range", "0", "65,535"], "Write “65.535” or “65535”"),
        (["--range", "0", "white"], "--range must be a number, not white"),
        (["--l2="], "L2 must be a number from 0 to 1,000,000, not nothing"),
    ],
)
def test_a_flags_mistake_is_told(cli, words, cause):
    status, _, remarks = cli("train", "--out", "m.npz", *words)
    assert status == 2
    assert cause in remarks
