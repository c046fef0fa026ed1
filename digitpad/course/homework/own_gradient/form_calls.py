"""The ways in which an objective of another form might be called, each as a line of Python.

In these lines, {X}, {Y}, {W}, {b} and {l2} are gaps for a layout to fill.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from inspect import Parameter
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.own_gradient.roles import Role, parameters_of, role_of

MOST_CALLS = 120  # every order of five arguments
MOST_ARGUMENTS = 7  # that a function requires; more would have too many orders to try
NEEDED = (Role.WEIGHTS, Role.INPUTS, Role.LABELS)
OPTIONAL = tuple(role for role in Role if role not in NEEDED)

# Only methods of these names are called, in this order. Another might train, or write a file.
METHOD_NAMES = ("forward.*", ".*(loss|cost|objective|entropy|propagate).*", ".*(grad|backward).*")


class Layout(NamedTuple):
    """Python that turns our arrays into those of another convention."""

    X: str
    W: str
    b: str = ""
    """It is empty if the bias is packed in with the weights."""
    is_stacked: bool = False
    """Whether the bias is a row of the weights."""


ONES_LAST = "np.c_[X, np.ones(len(X))]"
ONES_FIRST = "np.c_[np.ones(len(X)), X]"
LABELS = ("Y", "Y.argmax(1)", "Y.T", "Y.argmax(1)[:, None]", "Y.argmax(1) + 1")


def layouts(has_bias: bool) -> Iterator[Layout]:
    """The layouts for a function that takes a bias of its own, or for one that does not."""
    for turn in ("", ".T"):
        X = f"X{turn}"
        for W in ("W", "W.T"):
            if has_bias:
                yield from (Layout(X, W, b) for b in ("b", "b[:, None]", "b[None]"))
            else:
                yield Layout(X, f"np.r_[{W}.ravel(), b]")
                yield Layout(X, f"({W}, b)")
                yield from (Layout(X, f"dict({key}={W}, b=b)") for key in ("W", "w"))

    # A bias is the weight of a pixel that is always 1. This also finds db where none is returned.
    zero_bias = "0 * b" if has_bias else ""
    for stacked, with_ones in (("np.vstack([W, b])", ONES_LAST), ("np.vstack([b, W])", ONES_FIRST)):
        for X in (with_ones, f"{with_ones}.T", "X", "X.T"):
            for folding in ("", ".T", ".ravel()", ".T.ravel()"):
                yield Layout(X, stacked + folding, zero_bias, is_stacked=True)


def calls_of(given: Any, name: str, example: Example) -> Iterator[str]:
    """Lines that call a function, or that make an object of a class and call its methods."""
    if inspect.isclass(given):
        yield from method_calls(given, name, example)
    else:
        yield from islice(function_calls(given, name), MOST_CALLS)


def required_by(function: Callable[..., Any]) -> list[Parameter]:
    return [
        parameter
        for parameter in parameters_of(function)
        if parameter.default is Parameter.empty
        and parameter.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    ]


def by_keyword(function: Callable[..., Any]) -> dict[Role, str]:
    """The other arguments that their names tell us to pass, as in `reg={l2}`."""
    required = required_by(function)
    keywords: dict[Role, str] = {}
    for parameter in parameters_of(function):
        role = role_of(parameter.name)
        if parameter not in required and role and role is not Role.EPSILON:
            keywords[role] = f"{parameter.name}={role.value}"
    return keywords


def function_calls(function: Callable[..., Any], name: str) -> Iterator[str]:
    """Every order of the arguments that the parameters' names do not rule out."""
    hinted = [role_of(parameter.name) for parameter in required_by(function)]
    keywords = by_keyword(function)
    needed = [role for role in NEEDED if role not in keywords]
    optional = [role for role in OPTIONAL if role not in keywords]
    if len(hinted) < len(needed) or len(hinted) > MOST_ARGUMENTS:
        return
    for extras in combinations(optional, len(hinted) - len(needed)):
        for roles in permutations([*needed, *extras]):
            if all(hint in (None, role) for hint, role in zip(hinted, roles, strict=True)):
                yield call_of(name, [*(role.value for role in roles), *keywords.values()])


def method_calls(model_class: type, name: str, example: Example) -> Iterator[str]:
    """Yield a list that makes an object, gives it our weights, and calls its methods.

    The list's last item is the object's attributes, since a method may store its gradient there.
    """
    # Arguments of no known role are taken for the two sizes, and any further ones for an epsilon.
    sizes = iter((Role.FEATURES, Role.CLASSES))
    roles = [role_of(each.name) or next(sizes, Role.EPSILON) for each in required_by(model_class)]
    making = call_of(name, [*(role.value for role in roles), *by_keyword(model_class).values()])
    try:
        filled = making.format(X="X", Y="Y", W="W", b="b", l2=0)
        model = eval(filled, {name: model_class} | vars(example))
        attributes = {role_of(attribute): attribute for attribute in vars(model)}
    except Exception:  # it is not made from its sizes, or keeps no attributes
        return

    settings = [
        f"{attributes[role]}={role.value}"
        for role in (Role.WEIGHTS, Role.BIAS)
        if role in attributes
    ]
    methods = dict.fromkeys(
        method
        for names in METHOD_NAMES
        for method in dir(model_class)
        if re.fullmatch(names, method) and callable(getattr(model, method))
    )
    calls = [method_call(model, method) for method in methods]
    steps = [f"m := {making}", call_of("vars(m).update", settings), *filter(None, calls), "vars(m)"]
    yield f"[{', '.join(steps)}]"


def method_call(model: object, method: str) -> str | None:
    """The call of one method. An argument of no known role is what `forward` gives."""
    function = getattr(model, method)
    arguments = []
    for parameter in required_by(function):
        role = role_of(parameter.name)
        if role is None or re.search("pred|hat|prob", parameter.name):
            if method == "forward" or not hasattr(model, "forward"):
                return None
            arguments.append("m.forward({X})")
        else:
            arguments.append(role.value)
    return call_of(f"m.{method}", [*arguments, *by_keyword(function).values()])


def call_of(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({', '.join(arguments)})"
