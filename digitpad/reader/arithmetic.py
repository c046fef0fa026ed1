"""Work out a written sum exactly, in fractions. The text is only ever parsed, and never run."""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from digitpad.reader.kinds import SPELLINGS

LONGEST = 200  # a longer text is not worked out
MOST_DECIMALS = 12  # a value that needs more is given as a fraction

OPERATIONS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
AS_PYTHON = str.maketrans({",": ".", "×": "*", "÷": "/"})

ONLY_A_SUM = re.compile(r"[0-9.,+\-×÷/()]+")
HAS_AN_OPERATION = re.compile(r"[0-9.)][+\-×÷/(]")
MAY_BE_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")
UNWRITTEN_TIMES = re.compile(r"(?<=[0-9)])(?=\()|(?<=\))(?=[0-9])")


def value_of(text: str) -> str | None:
    """Return the value of a sum, which may end in "=". Any other text has none.

    Nor has a sum that people would work out in different ways, such as 1,500+1 or 6÷2(1+2).
    """
    text = text.translate(str.maketrans(SPELLINGS))
    is_asked = text.endswith("=")
    text = text.removesuffix("=")
    is_a_sum = ONLY_A_SUM.fullmatch(text) and (is_asked or HAS_AN_OPERATION.search(text))
    if not is_a_sum or len(text) > LONGEST or MAY_BE_THOUSANDS.search(text):
        return None
    source = text.translate(AS_PYTHON)
    if "/" in source and UNWRITTEN_TIMES.search(source):
        return None
    source = UNWRITTEN_TIMES.sub("*", source)
    try:
        return written(worked_out(ast.parse(source, mode="eval").body, source))
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None


def worked_out(node: ast.expr, source: str) -> Fraction:
    match node:
        case ast.Constant():  # from its digits, since 0.1 as a float is not exactly a tenth
            return Fraction(source[node.col_offset : node.end_col_offset])
        case ast.UnaryOp(ast.USub(), operand):
            return -worked_out(operand, source)
        case ast.BinOp(left, operation, right) if type(operation) in OPERATIONS:
            return OPERATIONS[type(operation)](worked_out(left, source), worked_out(right, source))
    raise ValueError("That is not arithmetic.")


def written(value: Fraction) -> str:
    """Write a value as a whole number or a decimal if that is exact, and else as a fraction."""
    if (value * 10**MOST_DECIMALS).denominator != 1:
        return str(value)
    return f"{'-' if value < 0 else ''}{decimal_digits(abs(value))}"


def decimal_digits(value: Fraction) -> str:
    whole, rest = divmod(int(value * 10**MOST_DECIMALS), 10**MOST_DECIMALS)
    return f"{whole}.{rest:0{MOST_DECIMALS}}".rstrip("0").removesuffix(".")
