from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.reader.arithmetic import value_of


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2+3×4", "14"),
        ("8-3-2", "3"),
        ("12÷4/3", "1"),
        ("0.1+0.2", "0.3"),
        ("1,5+1", "2.5"),
        ("0,125×8", "1"),
        ("1/3", "1/3"),
        ("1/4-1", "-0.75"),
        ("2(3+4)", "14"),
        ("5×-2", "-10"),
        ("7−3=", "4"),
        ("10×10=", "100"),
        ("3-3", "0"),
        ("99999999999999999999+1", "100000000000000000000"),
    ],
)
def test_a_sum_has_its_exact_value(text, value):
    assert value_of(text) == value


NO_SUMS = ["", "35", "3.5", "-4", "(4)", "3+", "(1+2", "2××3", "8//2", "1.2.3+1", "1+1=3", "()="]
NO_SUMS += ["1/0", "12/03/2026", "1+2\n3+4", "...=", "1+...", "K+1", "1+" * 200 + "1"]


@pytest.mark.parametrize("text", NO_SUMS)
def test_other_text_has_no_value(text):
    assert value_of(text) is None


@pytest.mark.parametrize("text", ["1,500+1", "6÷2(1+2)"])
def test_a_sum_that_people_would_work_out_differently_has_no_value(text):
    assert value_of(text) is None


def joined(left, sign, right):
    (left_text, a), (right_text, b) = left, right
    value = {"+": a + b, "-": a - b, "×": a * b, "÷": a / (b or 1)}[sign]
    return f"({left_text}{sign}{right_text if b or sign != '÷' else 1})", value


NUMBERS = st.integers(0, 9999).map(lambda n: (f"{n // 100}.{n % 100:02}", Fraction(n, 100)))
SUMS = st.recursive(
    NUMBERS, lambda sums: st.builds(joined, sums, st.sampled_from("+-×÷"), sums), max_leaves=8
)


@given(SUMS)
def test_any_sum_agrees_with_fractions(written):
    text, value = written
    assert Fraction(value_of(text + "=")) == value


@given(st.text("0123456789.,+-×÷/=()", max_size=12))
def test_any_reading_gives_a_number_or_nothing(text):
    value = value_of(text)
    assert value is None or Fraction(value).denominator >= 1
