"""What an argument of a student's objective stands for, as far as its name tells."""

import inspect
import re
from collections.abc import Callable
from enum import Enum
from typing import Any


class Role(Enum):
    """Each value is the Python that supplies such an argument. A layout fills in any {gap}."""

    INPUTS = "{X}"
    LABELS = "{Y}"
    WEIGHTS = "{W}"
    BIAS = "{b}"
    L2 = "{l2}"
    CLASSES = "len(b)"
    FEATURES = "len(W)"
    ROWS = "len(X)"
    EPSILON = "1e-12"


USUAL_NAMES = {
    Role.INPUTS: r"xs?(_.*)?|data|inputs?|features|images",
    Role.LABELS: r"ys?(_.*)?|labels?|targets?|one_?hot",
    Role.WEIGHTS: r"w|weights?|theta|coef|param(eter)?s",
    Role.BIAS: r"b|bias(es)?|intercept",
    Role.L2: r"l2.*|reg(_.*|ul.*)?|la?mb?da.*|lamb?d?|(weight_)?decay|wd|penalty",
    Role.CLASSES: r"k|(n|num)_?(class(es)?|labels|outputs|out)|output_(size|dim)",
    Role.FEATURES: r"(n|num)_?(features|inputs|in)|input_(size|dim)|dim",
    Role.EPSILON: r"eps(ilon)?|tiny|tol(erance)?",
}


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # something written in C may not say what it takes
        return []


def role_of(name: str) -> Role | None:
    """The role that a name usually has. It narrows the search, and the numbers confirm it."""
    plain = name.strip("_").lower()
    return next((role for role, names in USUAL_NAMES.items() if re.fullmatch(names, plain)), None)
