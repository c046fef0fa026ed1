"""Cut Python into its top-level statements, so that one with a syntax error spoils no other."""

import ast
import re
import threading
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

MOST_BROKEN = 100  # After so many statements that are not Python, the rest counts as one.

# Where the text cannot be parsed, a statement is taken to start at a line like this.
AT_THE_MARGIN = re.compile(r"(?!(else|elif|except|finally|return)\b)[^\s#)\]}]| def ")
DEFINITION = re.compile(r"^([ \t]*)(?:def|class)\s+(\w+)", re.MULTILINE)
HAS_NO_CODE = re.compile(r"\s*(#|$)")
RETURN = re.compile(r"\s*return\b")
# Python gives the last two for code that is nested too deeply.
NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)
LONGEST_QUOTE = 60  # characters

_parsing = threading.Lock()


@dataclass(frozen=True)
class Statement:
    """A top-level statement, with the comments and blank lines above it."""

    text: str
    first_line: int
    """The number of the first line of `text`."""
    code_line: int
    """The number of its first line of code."""
    nodes: tuple[ast.stmt, ...]
    """There are several where semicolons join them, and none if it has a syntax error."""

    @cached_property
    def defines(self) -> set[str]:
        """The names that it gives to functions, classes and imports."""
        if not self.nodes:
            headers = DEFINITION.findall(self.text)
            return {name for indent, name in headers if indent == headers[0][0]}
        names = set()
        for node in self._outside_functions():
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.alias):
                names.add(node.asname or node.name.partition(".")[0])
        return names

    @cached_property
    def assigns(self) -> set[str]:
        """The top-level variables that it sets."""
        names = (node for node in self._outside_functions() if isinstance(node, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, ast.Store)}

    @cached_property
    def binds(self) -> set[str]:
        return self.defines | self.assigns

    @cached_property
    def reads(self) -> set[str]:
        """The names that it takes from other statements."""
        inside = [node for top in self.nodes for node in ast.walk(top)]
        names = [node for node in inside if isinstance(node, ast.Name)]
        read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        parameters = {node.arg for node in inside if isinstance(node, ast.arg)}
        local = (stored | parameters) - self.assigns
        return read - local

    @cached_property
    def is_definition(self) -> bool:
        """Whether it is a `def`, or was meant as one."""
        return bool(self.defines) and all(isinstance(node, ast.FunctionDef) for node in self.nodes)

    @cached_property
    def calls_something(self) -> bool:
        """Whether running it makes a call or a loop, and so could take long."""
        slow_kinds = ast.Call | ast.For | ast.While
        return any(isinstance(node, slow_kinds) for node in self._outside_functions())

    def _outside_functions(self) -> list[ast.AST]:
        found: list[ast.AST] = list(self.nodes)
        for node in found:  # the list grows as it is read
            if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
                found.extend(ast.iter_child_nodes(node))
        return found


def statements(text: str) -> list[Statement]:
    """Cut a text into statements, which share out all its lines. A text with no code has none."""
    lines = lines_of(text)
    spans = with_whole_functions(spans_of(lines), lines)
    found = []
    start = 0
    for span in spans:
        end = len(lines) if span is spans[-1] else end_with_comments(lines, span.end)
        own_text = "".join(lines[start:end])
        found.append(Statement(own_text, start + 1, span.start + 1, span.nodes))
        start = end
    return found


def lines_of(text: str) -> list[str]:
    """The lines as Python counts them. `str.splitlines` would also cut at a form feed."""
    return [f"{line}\n" for line in re.split(r"\r\n|\r|\n", text.rstrip("\r\n"))]


def end_with_comments(lines: list[str], end: int) -> int:
    """Move a statement's end past any indented comments under it, which belong to it."""
    for index in range(end, len(lines)):
        if re.match(r"\s+#", lines[index]):
            end = index + 1
        elif lines[index].strip():
            break
    return end


class Span(NamedTuple):
    """The code of a statement is `lines[start:end]`."""

    start: int
    end: int
    nodes: tuple[ast.stmt, ...] = ()


def spans_of(lines: list[str]) -> list[Span]:
    """Find each statement. A broken one reaches to the next line that starts at the margin."""
    margins = [index for index in range(len(lines)) if may_start_a_statement(lines, index)]
    spans: list[Span] = []
    start = 0
    for _ in range(MOST_BROKEN):
        sound_end, nodes = sound_part(lines, start, margins)
        spans += sound_spans(nodes, start)
        if sound_end == len(lines):
            return spans
        start = next((margin for margin in margins if margin > sound_end), len(lines))
        end = start
        while end > sound_end + 1 and HAS_NO_CODE.match(lines[end - 1]):
            end -= 1
        spans.append(Span(sound_end, end))
    if start < len(lines):
        spans.append(Span(start, len(lines)))
    return spans


def may_start_a_statement(lines: list[str], index: int) -> bool:
    is_decorated = index > 0 and lines[index - 1].startswith("@")
    return bool(AT_THE_MARGIN.match(lines[index])) and not is_decorated


def sound_part(lines: list[str], start: int, margins: list[int]) -> tuple[int, list[ast.stmt]]:
    """Where the statements from `start` stop being Python, and those statements."""
    end = len(lines)
    while end > start:
        try:
            return end, parse("".join(lines[start:end])).body
        except NOT_PYTHON as error:
            line_at_fault = getattr(error, "lineno", None) or 1
            last_to_doubt = min(start + line_at_fault, end) - 1
            end = max((margin for margin in margins if margin <= last_to_doubt), default=start)
    return start, []


def sound_spans(nodes: list[ast.stmt], offset: int) -> list[Span]:
    spans: list[Span] = []
    for node in nodes:
        decorators = getattr(node, "decorator_list", [])
        first_part = decorators[0] if decorators else node
        start = offset + first_part.lineno - 1
        end = offset + (node.end_lineno or node.lineno)
        shares_a_line = bool(spans) and start < spans[-1].end
        if shares_a_line:
            above = spans.pop()
            spans.append(Span(above.start, end, (*above.nodes, node)))
        else:
            spans.append(Span(start, end, (node,)))
    return spans


def with_whole_functions(spans: list[Span], lines: list[str]) -> list[Span]:
    """Join a stray `return` to the function above it, whose lines have lost their indent."""
    whole: list[Span] = []
    last_function = None
    for span in spans:
        own_lines = lines[span.start : span.end]
        is_broken = all(isinstance(node, ast.Return) for node in span.nodes)
        if DEFINITION.search("".join(own_lines)):
            last_function = len(whole)
        elif last_function is not None and is_broken and any(map(RETURN.match, own_lines)):
            span = Span(whole[last_function].start, span.end)
            del whole[last_function:]
        whole.append(span)
    return whole


def quoted_line(text: str, number: int) -> str:
    """The start of a line, between backticks. Python may blame the line after the last."""
    lines = lines_of(text)
    code = lines[min(number, len(lines)) - 1].strip().replace("`", "'")
    return f"`{code}`" if len(code) <= LONGEST_QUOTE else f"`{code[:LONGEST_QUOTE]}…`"


def parse(text: str) -> ast.Module:
    # It would warn of such things as "\s". All threads share the filters, so they take turns.
    with _parsing, warnings.catch_warnings(action="ignore"):
        return ast.parse(text)
