"""Start one of digitpad's modules as a process of its own, from Python or from a bundle."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).parent.parent  # the folder that holds the package
# This flag keeps the module's neighbours from hiding libraries. A bundle knows the request by it.
SAFE_PATH = "-P"
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # only Windows would open one


def start_module(
    module: ModuleType, *arguments: str, variables: Mapping[str, str] = {}, **options: Any
) -> subprocess.Popen[bytes]:
    """Run the module's file. `variables` add to its environment, and `options` are `Popen`'s."""
    # It must import this very digitpad, even one that is not installed.
    search_path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, SAFE_PATH, str(module.__file__), *arguments],
        env={**os.environ, "PYTHONPATH": search_path, **variables},
        creationflags=NO_CONSOLE,
        **options,
    )


def module_of(file: str) -> str:
    """The name of the module whose file `start_module` gave. A bundle has only the name."""
    return ".".join(Path(file).relative_to(ROOT).with_suffix("").parts)
