"""The command line. It starts the window when given no command, and only then imports Qt."""

from digitpad.cli.entry import main

__all__ = ["main"]
