"""A lesson's arithmetic, its blanks, and the numbers that students type."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.course.blanks import expressions_in, filled
from digitpad.course.expressions import Expression
from digitpad.course.typed_numbers import readings_of
from digitpad.errors import InputError

NAMES = {"a": 2.0, "b": -0.5, "pad.label": "3", "pad.is_own": True}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + a * 3 ** 2 / 4 − b", 6),
        ("-a ** 2", -4),
        ("exp(a) / (exp(a) + exp(b))", 1 / (1 + math.exp(-2.5))),
        ("ln(a) + log10(100) + sqrt(9) + abs(b)", math.log(2) + 5.5),
        ("max(a, b, 1) - min(a, b)", 2.5),
        ("b < 0 < a <= 2", True),
        ("b < a < 1", False),
        ("pad.is_own and not a > 3", True),
        ("pad.label == '3' and pad.label == 3 and pad.label != 4", True),
        ("pad.is_own == true", True),
        ("a > 1 or run.loss < 1", True),
    ],
)
def test_an_expression_has_its_usual_value(text, expected):
    assert Expression(text).value(NAMES) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    ["run.loss < 1", "not run.diverged", "1 / (a - 2)", "ln(b)", "b ** 0.5", "a ** 9999",
     "pad.label * 9", "pad.label < 4"],
)  # fmt: skip
def test_one_that_cannot_be_worked_out_has_no_value_and_does_not_hold(text):
    assert Expression(text).value(NAMES) is None
    assert not Expression(text).holds(NAMES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9", "too large"),
        ("a + 9**9**9", "too large"),
        ("9" * 390, "too large"),
        ("1 / 0", "has no value"),
        ("-" * 300 + "a", "inside one another"),
        ("(" * 300, "cannot be read"),
        ("a+" * 300 + "a", "longer than"),
        ("", "cannot be read"),
        ("a\0", "cannot be read"),
        ("a ^ 2", "write a power with"),
        ("log(a)", "no function “log”"),
        ("print('a')", "no function “print”"),
        ("exp(a, b)", "takes one number"),
        ("max(a)", "two numbers or more"),
        ("'a' * 9", "is a label"),
        *(
            (text, "not something")
            for text in ("a.b.c", "a.b()", "[a]", "a[0]", "lambda: 1", "2j", "a is b", "exp(*a)")
        ),
    ],
    ids=lambda text: text[:12],
)
def test_all_else_is_plainly_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Expression(text)


@given(st.lists(st.sampled_from([*"ab9()+-*/<.,' ", "**", "exp", "not ", " or ", "1e308"])))
def test_any_text_is_refused_or_gives_a_number_or_none(pieces):
    try:
        expression = Expression("".join(pieces))
    except InputError:
        return
    number = expression.number(NAMES)
    assert number is None or math.isfinite(number)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("«a» and «b»", "2 and −0.5"),
        (r"$\frac{«a»}{«exp(a):.2f»}$", r"$\frac{2}{7.39}$"),
        ("«0.1 + 0.2» «1 / 3» «30000 * a:,»", "0.3 0.333333 60,000"),
        ("«a:+.1f» «b / 1000:.1f» «-b:.0%»", "+2.0 0.0 50%"),
        ("«pad.is_own» «run.loss:.2f»", "yes …"),
        ("«label»", r"\*\*\<b\>\$"),
    ],
)
def test_blanks_are_filled_in(text, expected):
    assert filled(text, {**NAMES, "label": "**<b>$"}) == expected


@pytest.mark.parametrize("text", ["«a", "a»", "«a:.999999f»", "«a:99999»", "«»", "«a»" * 101])
def test_a_wrong_blank_is_refused(text):
    with pytest.raises(InputError):
        expressions_in(text)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((typed, [0.25]) for typed in ("0.25", " ,25 ", "0,250", "1/4", "25 %", "+2.5E-1")),
        *((typed, [-0.5]) for typed in ("−0,5", "- .5", "–1 / 2")),
        ("7,840", [7.84, 7840]),
        ("7 840", [7840]),
        *((typed, []) for typed in ("", "a", "1/0", "nan", "inf", "1 2", "1 1/2", "1.2.3", "%")),
    ],
)
def test_a_typed_number_is_read_as_it_was_meant(typed, expected):
    assert readings_of(typed) == expected
