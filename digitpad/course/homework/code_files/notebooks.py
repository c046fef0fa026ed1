"""The Python in a Jupyter notebook."""

import json
import re

from digitpad.course.homework.code_files.statements import NOT_PYTHON, parse
from digitpad.errors import InputError

# IPython's own lines: `%matplotlib inline`, `!pip install x`, `files = !ls` and `np.exp?`.
MAGIC = re.compile(r"^([ \t]*)((?:\w+ *= *)?(?:%%?[A-Za-z]|![^=\n]).*|[\w.]+\?\??)$", re.MULTILINE)
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
MAGICS_OVER_PYTHON = {"time", "timeit", "capture", "prun", "writefile", "file"}


def code_of_notebook(content: bytes) -> str:
    """Its code cells in order, with IPython's magics made into comments."""
    try:
        cells = json.loads(content)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("it is not a whole notebook; save it again from Jupyter.") from None
    codes = [without_magics(source.replace("\r\n", "\n")).strip("\n") for source in sources]
    return "\n\n\n".join(code for code in codes if code.strip()) + "\n"


def without_magics(cell: str) -> str:
    cell_magic = CELL_MAGIC.match(cell)
    if cell_magic and cell_magic[1] not in MAGICS_OVER_PYTHON:
        return ""
    cell = without_first_indent(cell)
    try:
        parse(cell)
    except NOT_PYTHON:
        return MAGIC.sub(as_comment, cell)
    return cell


def without_first_indent(cell: str) -> str:
    """IPython runs a cell that is indented as a whole."""
    first_line = cell.lstrip("\n").partition("\n")[0]
    indent = first_line.removesuffix(first_line.lstrip())
    if not first_line.strip() or first_line.lstrip().startswith("#"):
        return cell
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def as_comment(magic: re.Match[str]) -> str:
    indent, words = magic.groups()
    # An indented line may be all that its block has.
    return f"{indent}pass  # {words}" if indent else f"# {words}"
