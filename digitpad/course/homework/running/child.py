"""The process that runs a student's code. It answers requests for as long as digitpad is there."""

import faulthandler
import io
import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn

import numpy as np

from digitpad.course.homework.calls import Answer, Arguments, Failure
from digitpad.course.homework.running import protocol
from digitpad.course.homework.running.epoch import run_epoch
from digitpad.course.homework.running.namespace import Namespace, NoKeyboard
from digitpad.course.homework.running.protocol import Busy, Call, Done, Printed, RunStatement, Train
from digitpad.engine.arrays import Features, OneHot

SECONDS_BETWEEN_REPORTS = 0.1
LONGEST_FREEZE = 30  # seconds
BYTES_PER_CHARACTER = 4  # at most, in UTF-8


class Printer(io.RawIOBase):
    """What is printed goes to digitpad, until there is more than it will show."""

    def __init__(self, send: Callable[[object], None]) -> None:
        self.send = send
        self.is_quiet = False
        self.room = (protocol.MOST_PRINTED + 1) * BYTES_PER_CHARACTER

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, content: Any) -> int:
        if self.room and not self.is_quiet:
            kept = bytes(content[: self.room])
            self.room -= len(kept)
            self.send(Printed(kept.decode(errors="replace")))
        return len(content)


class Child:
    """The main thread runs the code. One more listens for requests, and another sends reports."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self.requests = requests
        self.replies = replies
        self.sending = threading.RLock()
        self.waiting: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.printer = Printer(self.send)
        self.namespace = Namespace()
        self.is_working = False
        self.function = ""
        self.calls = 0
        self.announced: set[str] = set()

    def serve(self) -> NoReturn:
        sys.stdin = NoKeyboard()
        sys.stdout = io.TextIOWrapper(
            self.printer, "utf-8", "backslashreplace", newline="\n", write_through=True
        )
        sys.stderr = sys.stdout
        threading.Thread(target=self.listen, daemon=True).start()
        threading.Thread(target=self.keep_reporting, daemon=True).start()
        self.send(Done())
        while True:
            request = self.waiting.get()
            self.is_working = True
            reply = self.answer(request)
            with self.sending:  # no report on this request may come after its reply
                self.is_working = False
                self.send(reply)

    def answer(self, request: object) -> object:
        self.printer.is_quiet = isinstance(request, RunStatement) and request.is_quiet
        self.announced.clear()
        match request:
            case RunStatement():
                return self.namespace.run(request)
            case Call():
                return self.namespace.call(request.function, request.arguments)
            case Train():
                W = request.weights
                b = request.bias
                return run_epoch(self.call_in_training, batches(request), W, b, request.rate)
        raise ValueError("That is no request.")

    def call_in_training(self, name: str, arguments: Arguments) -> Answer | Failure:
        self.function = name
        self.calls += 1
        if name not in self.announced:  # a crash would leave no time to say whose it was
            self.announced.add(name)
            self.send(Busy(name, self.calls))
        return self.namespace.call(name, arguments)

    def send(self, message: object) -> None:
        with self.sending, suppress(OSError):  # digitpad has gone, which `listen` deals with
            self.replies.write(protocol.encoded(message))
            self.replies.flush()

    def listen(self) -> NoReturn:
        for line in self.requests:
            self.waiting.put(protocol.decoded(line))
        try:
            end_family(os.getpid())
        finally:
            os._exit(1)

    def keep_reporting(self) -> NoReturn:
        while True:
            # Code such as 9**9**9 freezes every Python thread, so none would see digitpad go.
            # This timer runs in C, and ends the process unless it is put off in time.
            faulthandler.dump_traceback_later(LONGEST_FREEZE, exit=True, file=2)
            time.sleep(SECONDS_BETWEEN_REPORTS)
            with self.sending:
                if self.is_working:
                    self.send(self.doing())

    def doing(self) -> Busy:
        innermost = sys._current_frames()[threading.main_thread().ident or 0]
        stack = list(traceback.walk_stack(innermost))[::-1]
        is_importing = any(frame.f_globals is IMPORT_SYSTEM for frame, _ in stack)
        return Busy(self.function, self.calls, self.namespace.own_line(stack), is_importing)


# Every import that loads a module passes through the functions of this one.
IMPORT_SYSTEM = vars(sys.modules["_frozen_importlib"])


def batches(request: Train) -> Iterator[tuple[Features, OneHot]]:
    images = np.load(request.images_file, mmap_mode="r")
    targets = np.load(request.targets_file)
    one_hot_rows = np.eye(len(request.bias))
    for start in range(0, len(request.order), request.batch_size):
        rows = request.order[start : start + request.batch_size]
        yield np.asarray(images[rows]) / 255, one_hot_rows[targets[rows]]


def end_family(pid: int) -> None:
    """Kill the process and all that it has started."""
    import psutil  # The child needs it only at its very end.

    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)  # this reaches those whose own parent has ended
    with suppress(psutil.Error):
        psutil.Process(pid).kill()


def take_the_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the channel off standard input and output, where even C code could get at it."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


if __name__ == "__main__":
    Child(*take_the_pipes()).serve()
