"""Start the process for a student's code, wait for its replies, and stop it at the limits."""

import math
import queue
import subprocess
import threading
import time
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, NamedTuple, cast

import psutil

from digitpad import progress
from digitpad.course.homework.calls import CallTrouble, Failure
from digitpad.course.homework.running import child, protocol
from digitpad.course.homework.running.protocol import MOST_PRINTED, Busy, Printed, Request
from digitpad.processes import start_module

MOST_MEMORY = 2_000_000_000  # bytes
LONGEST_IMPORTS = 60  # seconds, for one statement or call
SECONDS_BETWEEN_LOOKS = 0.03
LONGEST_GAP = 0.25  # seconds; a longer one between looks means that the whole machine stalled

BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
TEMPORARY_FOLDERS = ("TMPDIR", "TEMP", "TMP")


class Allowance(NamedTuple):
    """The seconds that one statement or call may take, apart from its imports."""

    working: float
    """The processor's time, which does not run out sooner on a busy machine."""
    in_all: float
    """The clock's time, which also runs while the code sleeps."""


TO_START = Allowance(working=60, in_all=60)


class StoppedError(Exception):
    """The process gave no reply, and is of no more use."""

    def __init__(self, message: str, doing: Busy) -> None:
        self.failure = Failure(CallTrouble.STOPPED, message, doing.line)
        self.function = doing.function


class Printout:
    """The start of what was printed."""

    def __init__(self) -> None:
        self._text = ""
        self._adding = threading.Lock()

    def add(self, text: str) -> None:
        with self._adding:
            self._text += text[: MOST_PRINTED + 1 - len(self._text)]

    def __str__(self) -> str:
        if len(self._text) <= MOST_PRINTED:
            return self._text
        note = f"… Only the first {MOST_PRINTED:,} characters that were printed are shown."
        return f"{self._text[:MOST_PRINTED]}\n{note}"


class Meter:
    """What a process, with those that it has started, has used of its allowance."""

    def __init__(self, pid: int, allowance: Allowance) -> None:
        self.pid = pid
        self.allowance = allowance
        self.looked_at = time.monotonic()
        self.processor_seconds = math.inf  # Counting starts at the first look, if there is one.
        self.working = 0.0
        self.in_all = 0.0
        self.importing = 0.0

    def start_another_call(self) -> None:
        """Give the next call a whole allowance of its own."""
        self.working = 0.0
        self.in_all = 0.0

    def excess(self, is_importing: bool) -> str | None:
        """A sentence on the limit that has been passed, if one has."""
        now = time.monotonic()
        if now - self.looked_at < SECONDS_BETWEEN_LOOKS:
            return None
        gap = min(now - self.looked_at, LONGEST_GAP)
        self.looked_at = now
        processor_seconds, memory = usage_of(self.pid)
        if is_importing:
            self.importing += gap
        else:
            self.in_all += gap
            used = max(0, processor_seconds - self.processor_seconds)
            self.working += min(used, gap)  # code on several cores gets as long as code on one
        self.processor_seconds = processor_seconds

        if memory > MOST_MEMORY:
            return f"It took more than {MOST_MEMORY / 1e9:g} GB of memory, and was stopped."
        if self.working > self.allowance.working:
            return (
                f"It was still running after {self.allowance.working:g} seconds, and was stopped. "
                "Is there a loop that never ends?"
            )
        if self.in_all > self.allowance.in_all:
            return f"It had not finished after {self.allowance.in_all:g} seconds, and was stopped."
        if self.importing > LONGEST_IMPORTS:
            return f"It was still importing after {LONGEST_IMPORTS:g} seconds, and was stopped."
        return None


def usage_of(pid: int) -> tuple[float, int]:
    """The processor's seconds and the bytes of memory, of a process and its descendants."""
    seconds = 0.0
    memory = 0
    with suppress(psutil.Error):  # any of them may end at any moment
        process = psutil.Process(pid)
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                times = member.cpu_times()
                seconds += times.user + times.system
                memory += member.memory_info().rss
    return seconds, memory


class WatchedChild:
    """The student's process, from its start to its end. It first replies that it is ready."""

    def __init__(self, folder: Path, printout: Printout) -> None:
        self.printout = printout
        self.heard: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.process = start_module(
            child,
            variables={
                **dict.fromkeys(BLAS_THREADS, "1"),
                **dict.fromkeys(TEMPORARY_FOLDERS, str(folder)),
                "MPLBACKEND": "agg",  # so that `plt.show()` opens no window to wait for
            },
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for digitpad, which then stops it
        )
        self.requests = cast(IO[bytes], self.process.stdin)
        self.readers = [
            threading.Thread(target=self.read_replies, args=[self.process.stdout], daemon=True),
            threading.Thread(target=self.read_printing, args=[self.process.stderr], daemon=True),
        ]
        for reader in self.readers:
            reader.start()

    def ask(self, request: Request, allowance: Allowance) -> object:
        with suppress(OSError):  # it has ended, which waiting for the reply will show
            self.requests.write(protocol.encoded(request))
            self.requests.flush()
        return self.reply(allowance)

    def reply(self, allowance: Allowance) -> object:
        meter = Meter(self.process.pid, allowance)
        doing = Busy()
        while True:
            progress.report()
            try:
                message = self.heard.get(timeout=SECONDS_BETWEEN_LOOKS)
            except queue.Empty:  # no news, but the limits must be checked all the same
                message = doing
            if message is None:
                raise StoppedError("It made Python itself stop or crash.", doing)
            if not isinstance(message, Busy):
                return message
            if message.calls != doing.calls:
                meter.start_another_call()
            doing = message
            excess = meter.excess(doing.is_importing)
            if excess:
                raise StoppedError(excess, doing)

    def stop(self) -> None:
        child.end_family(self.process.pid)
        self.process.wait()
        with suppress(OSError):
            self.requests.close()
        for reader in self.readers:
            reader.join(timeout=1)  # a process that got away may hold the pipe open

    def read_replies(self, pipe: BufferedReader) -> None:
        with pipe:
            while message := protocol.decoded(pipe.readline(protocol.LONGEST_MESSAGE)):
                if isinstance(message, Printed):
                    self.printout.add(message.text)
                else:
                    self.heard.put(message)
        self.heard.put(None)

    def read_printing(self, pipe: BufferedReader) -> None:
        """Collect what C code and other programs print, which passes Python's streams by."""
        with pipe:
            while content := pipe.read1():
                self.printout.add(content.decode(errors="replace"))
