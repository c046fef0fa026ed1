"""A command line that a shell will take word for word."""

import re
import shlex
import sys
from collections.abc import Sequence


def command_line(words: Sequence[str], platform: str = sys.platform) -> str:
    return " ".join(map(for_windows, words)) if platform == "win32" else shlex.join(words)


def for_windows(word: str) -> str:
    """For PowerShell, and for the Command Prompt too wherever one quoting suits both."""
    if re.fullmatch(r"[\w=.:\\/-]+", word, re.ASCII):
        return word
    if re.search(
        r'[$`"“”„]|%.*%', word
    ):  # something that one of them would change in double quotes
        return "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"  # noqa: RUF001
    return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'
