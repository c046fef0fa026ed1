"""Run a command, and turn what goes wrong into one message and an exit status."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import NoReturn

from digitpad import remarks
from digitpad.cli.terminal import flush, progress_bar, say
from digitpad.errors import DigitpadError, DivergedError

# Exit statuses
DIVERGED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            return run(argv)
        finally:
            flush()
    except DigitpadError as error:
        say(f"digitpad: {error}")
        return DIVERGED if isinstance(error, DivergedError) else BAD_INPUT
    except MemoryError:
        say("digitpad: there is not enough memory for that; try fewer rows, with --limit.")
        return BAD_INPUT
    except KeyboardInterrupt:
        say("digitpad: interrupted.")
        return INTERRUPTED
    except BrokenPipeError:  # as in `digitpad predict … | head`
        return 0


def run(argv: Sequence[str] | None) -> int:
    with starting_up():
        from digitpad.cli.arguments import COMMANDS, parser

        arguments = parser().parse_args(argv)
    arguments.plugin = [*arguments.first_plugins, *arguments.plugin]
    if arguments.command is None:
        from digitpad.gui.launch import launch

        return launch(arguments.plugin)
    with starting_up():
        from digitpad.cli.shells import expanded, refuse_forgotten_quotes
        from digitpad.engine.fast.blocks import one_blas_thread
        from digitpad.training.catalogue import BUILT_IN
        from digitpad.training.plugins import run_plugin

        command = resolve_name(f"digitpad.cli.{COMMANDS[arguments.command].function}")
    with one_blas_thread(), progress_bar(), remarks.listening(say):
        arguments.catalogue = BUILT_IN
        for path in arguments.plugin:
            arguments.catalogue = arguments.catalogue.joined(run_plugin(path))
        for name in {"files", "data"} & vars(arguments).keys():
            paths = expanded(getattr(arguments, name))
            refuse_forgotten_quotes(paths)
            setattr(arguments, name, paths)
        command(arguments)
    return 0


@contextmanager
def starting_up() -> Iterator[None]:
    """Leave at once on Ctrl-C, which an import could otherwise turn into an ImportError."""

    def leave(*_: object) -> NoReturn:
        say("digitpad: interrupted.")
        os._exit(INTERRUPTED)

    has_usual_handler = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not (has_usual_handler and is_main_thread):  # Ctrl-C is then another's to handle
        yield
        return
    signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
