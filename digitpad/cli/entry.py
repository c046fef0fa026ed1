"""Run a command, and turn what goes wrong into one message and an exit status."""

import os
import sys
from collections.abc import Sequence

from digitpad.cli.arguments import parser
from digitpad.cli.terminal import progress_bar, say
from digitpad.engine.blocks import one_blas_thread
from digitpad.errors import DigitpadError, DivergedError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        if arguments.command is None:
            from digitpad.gui.launch import launch

            return launch()
        with one_blas_thread(), progress_bar():
            arguments.run(arguments)
            sys.stdout.flush()
    except DigitpadError as error:
        say(f"digitpad: {error}")
        return 1 if isinstance(error, DivergedError) else 2
    except MemoryError:
        say("digitpad: there is not enough memory for that; try fewer rows, with --limit.")
        return 2
    except KeyboardInterrupt:
        say("digitpad: interrupted.")
        return 130
    except BrokenPipeError:  # as in `digitpad predict … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
