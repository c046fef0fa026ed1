"""The Python that converts a student's objective to our form: as a lambda, and as a function."""

import ast
from textwrap import indent
from typing import NamedTuple

INDENT = "    "
LONGEST_CALL = 72  # characters; a longer call is shown with a line for each argument


class Wrapper(NamedTuple):
    """Each field is Python. The loss, dW and db are taken from `r`, the result of the call."""

    parameters: str
    call: str
    loss: str
    dW: str
    db: str

    def as_lambda(self) -> str:
        parts = f"({self.loss}, {self.dW}, {self.db})"
        if parts == "(r[0], r[1], r[2])":
            return f"lambda {self.parameters}: {self.call}[:3]"
        return f"lambda {self.parameters}: (lambda r: {parts})({self.call})"

    def as_function(self, name: str) -> str:
        """Return the same code as a `def` of short lines, for a student to read."""
        body = [
            f"r = {in_short_lines(self.call)}",
            "return (",
            f"{INDENT}{self.loss},  # the loss",
            f"{INDENT}{self.dW},  # dW",
            f"{INDENT}{self.db},  # db",
            ")",
        ]
        return f"def {name}({self.parameters}):\n" + indent("\n".join(body), INDENT)


def in_short_lines(source: str) -> str:
    """Lay out a long call or a long list with a line for each of its items."""
    if len(source) <= LONGEST_CALL:
        return source
    node = ast.parse(source, mode="eval").body
    items: list[ast.expr | ast.keyword]
    if isinstance(node, ast.Call):
        opening = f"{ast.unparse(node.func)}("
        items = [*node.args, *node.keywords]
    else:
        assert isinstance(node, ast.List)
        opening = "["
        items = list(node.elts)
    lines = [f"{INDENT}{ast.get_source_segment(source, item)}," for item in items]
    closing = source[-1]
    return "\n".join([opening, *lines, closing])
