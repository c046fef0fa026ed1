"""A lesson's arithmetic. An expression is parsed into a tree and walked; it is never run as code.

Every number is a float and every expression is short, so none can take long or fill the memory.
"""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from digitpad.errors import InputError

MAX_LENGTH = 400  # characters
MAX_DEPTH = 40  # operations inside one another

Value = float | str
"""A number or a label. True and false count as the numbers 1 and 0."""
Names = Mapping[str, Value]
"""The value of each name that has one just now."""

ONE_NUMBER_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "exp": math.exp,
    "ln": math.log,
    "log10": math.log10,
    "sqrt": math.sqrt,
    "abs": abs,
}
FUNCTIONS: dict[str, Callable[..., float]] = {**ONE_NUMBER_FUNCTIONS, "min": min, "max": max}
CONSTANTS = {"true": True, "false": False}

SIGNS: dict[type, Callable[[float], float]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
}
ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
EQUALITIES: dict[type, Callable[[Any, Any], bool]] = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
ORDERINGS: dict[type, Callable[[float, float], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class NoValueError(InputError):
    """An expression has no value with these names: one is missing, or the arithmetic fails."""


class Expression:
    """An expression that has been checked. Making one from a wrong text raises InputError."""

    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())
        self._tree = parse(self.text)
        self.names = names_in(self._tree, depth=1)
        """The values and facts that it uses."""

    def __repr__(self) -> str:
        return f"Expression({self.text!r})"

    def value(self, names: Names) -> Value | None:
        """Work it out. The result is None if a name is missing, or the arithmetic fails."""
        try:
            return evaluate(self._tree, names)
        except NoValueError:
            return None

    def number(self, names: Names) -> float | None:
        """Its value, if that is a finite number."""
        value = self.value(names)
        if value is None or isinstance(value, str) or not math.isfinite(value):
            return None
        return float(value)

    def holds(self, names: Names) -> bool:
        return bool(self.value(names))


def parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise InputError(f"an expression is longer than {MAX_LENGTH} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):  # Python's advice on style
            return ast.parse(text.replace("−", "-"), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError(f"“{text}” cannot be read as an expression.") from None


def names_in(node: ast.expr, depth: int) -> frozenset[str]:
    """Check a tree, and collect its names. A part that uses none is worked out, as a check."""
    if depth > MAX_DEPTH:
        raise InputError(f"an expression has more than {MAX_DEPTH} operations inside one another.")
    name = name_of(node)
    if name:
        return frozenset() if name in CONSTANTS else frozenset([name])
    names = frozenset[str]().union(*(names_in(part, depth + 1) for part in parts_of(node)))
    if not names:
        evaluate(node, {})
    return names


def name_of(node: ast.expr) -> str:
    """The name that a node is, such as `a` or `hand.loss`. Any other node gives an empty text."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name(subject), name):
            return f"{subject}.{name}"
    return ""


def parts_of(node: ast.expr) -> list[ast.expr]:
    """The expressions that an operation works on. All that is not in the language is refused."""
    match node:
        case ast.Constant(int() | float() | str()):
            return []
        case ast.UnaryOp(sign, operand) if type(sign) in SIGNS:
            return [operand]
        case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
            return [left, right]
        case ast.BinOp(_, ast.BitXor(), _):
            raise InputError("write a power with **, as in a**2.")
        case ast.BoolOp(_, operands):
            return operands
        case ast.Compare(left, signs, others) if all(map(is_comparison, signs)):
            return [left, *others]
        case ast.Call(ast.Name(function), arguments, []):
            check_call(function, len(arguments))
            return arguments
    raise InputError(f"“{ast.unparse(node)}” is not something that an expression can hold.")


def is_comparison(sign: ast.cmpop) -> bool:
    return type(sign) in EQUALITIES or type(sign) in ORDERINGS


def check_call(function: str, count: int) -> None:
    if function not in FUNCTIONS:
        raise InputError(f"there is no function “{function}”; there are {', '.join(FUNCTIONS)}.")
    if function in ONE_NUMBER_FUNCTIONS and count != 1:
        raise InputError(f"{function} takes one number.")
    if function not in ONE_NUMBER_FUNCTIONS and count < 2:
        raise InputError(f"{function} takes two numbers or more.")


def evaluate(node: ast.expr, names: Names) -> Value:
    try:
        return apply(node, names)
    except OverflowError:
        raise NoValueError(f"“{ast.unparse(node)}” is too large a number.") from None
    except (ZeroDivisionError, ValueError):
        raise NoValueError(f"“{ast.unparse(node)}” has no value.") from None


def apply(node: ast.expr, names: Names) -> Value:
    """Carry out one operation of a tree that has been checked."""

    def number(part: ast.expr) -> float:
        return as_number(evaluate(part, names))

    match node:
        case ast.Constant(str(label)):
            return label
        case ast.Constant(int(constant) | float(constant)):
            return float(constant)
        case ast.UnaryOp(sign, operand):
            return SIGNS[type(sign)](number(operand))
        case ast.BinOp(left, sign, right):
            return ARITHMETIC[type(sign)](number(left), number(right))
        case ast.BoolOp(ast.And(), operands):
            return all(evaluate(operand, names) for operand in operands)
        case ast.BoolOp(ast.Or(), operands):
            return any(evaluate(operand, names) for operand in operands)
        case ast.Compare(left, signs, others):
            pairs = pairwise(evaluate(part, names) for part in (left, *others))
            return all(compare(sign, *pair) for sign, pair in zip(signs, pairs, strict=True))
        case ast.Call(ast.Name(function), arguments):
            return FUNCTIONS[function](*map(number, arguments))
    return look_up(name_of(node), names)


def look_up(name: str, names: Names) -> Value:
    value = CONSTANTS[name] if name in CONSTANTS else names.get(name)
    if value is None:
        raise NoValueError(f"“{name}” has no value yet.")
    return value


def compare(sign: ast.cmpop, left: Value, right: Value) -> bool:
    """Compare two values. The label "3" equals the number 3, but labels have no order."""
    if type(sign) in ORDERINGS:
        return ORDERINGS[type(sign)](as_number(left), as_number(right))
    if isinstance(left, str) or isinstance(right, str):
        return EQUALITIES[type(sign)](as_label(left), as_label(right))
    return EQUALITIES[type(sign)](left, right)


def as_number(value: Value) -> float:
    if isinstance(value, str):
        raise NoValueError(f"“{value}” is a label, where a number is needed.")
    return float(value)


def as_label(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:g}"
