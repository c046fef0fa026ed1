"""What the name of a published file says of its content, as metadata would."""

import re
from string import ascii_uppercase

EMNIST = re.compile(
    r"emnist[-_](balanced|byclass|bymerge|digits|letters|mnist)"
    r"([-_](train|test)([-_]images[-_.]idx3[-_]ubyte)?)?(\.\w+)*",
    re.IGNORECASE,
)


def is_stored_transposed(file_name: str) -> bool:
    """Whether this is one of EMNIST's own files, whose images all lie mirrored on their side."""
    return bool(EMNIST.fullmatch(file_name))


def class_names(file_name: str) -> dict[str, str]:
    """What the labels stand for. EMNIST numbers its letters from 1."""
    match = EMNIST.fullmatch(file_name)
    if match and match[1].lower() == "letters":
        return {str(number): letter for number, letter in enumerate(ascii_uppercase, start=1)}
    return {}
