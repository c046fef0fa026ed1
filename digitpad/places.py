"""Where things are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

_package = Path(__file__).resolve().parent

# A wheel carries these inside the package; a checkout has them beside it.
_root = _package if (_package / "resources").is_dir() else _package.parent
RESOURCES = _root / "resources"
DOCS = _root / "docs"
HANDWRITING = RESOURCES / "models" / "handwriting.npz"
PLAIN_PIXELS = RESOURCES / "models" / "plain-pixels.npz"
SORTER = RESOURCES / "models" / "sorter.npz"


def home() -> Path:
    """The folder of the user's models, drawings and settings. It may not exist yet."""
    chosen = os.environ.get("DIGITPAD_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("digitpad", False)
