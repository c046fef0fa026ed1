"""Time and memory of a whole process, from an empty data folder. For Linux."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

HERE = Path(__file__).parent.parent


@dataclass
class Measured:
    """What a process took, and what it printed."""

    seconds: float
    gigabytes: float
    output: str
    cpu_seconds: float

    @property
    def record(self):
        return json.loads(self.output)


@contextmanager
def checkout(commit):
    """A temporary folder with the project as it was at a commit."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=HERE)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


def python(*words, code=HERE):
    """Run Python with these arguments, on the digitpad in the folder `code`."""
    with TemporaryDirectory() as home:
        command = [sys.executable, *map(str, words)]
        environment = os.environ | {"DIGITPAD_HOME": home, "PYTHONPATH": str(code)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled once
        started = perf_counter()
        with subprocess.Popen(
            command,
            env=environment,
            cwd=home,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command} failed")
        seconds = perf_counter() - started
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Measured(seconds, usage.ru_maxrss * 1024 / 1e9, output, cpu_seconds)


def train(*flags, code=HERE):
    return python("-m", "digitpad", "train", "--out=model.npz", "--json", *flags, code=code)


def in_turns(measure, theirs, ours=HERE, key=lambda measured: measured.seconds, times=3):
    """The medians for two rivals, such as an earlier checkout and this one, which take turns."""
    runs = [(measure(theirs), measure(ours)) for _ in range(times)]
    return [sorted(one_rival, key=key)[times // 2] for one_rival in zip(*runs, strict=True)]


def median(measure, key=lambda measured: measured.seconds, times=3):
    """The middle one of several measurements."""
    return sorted((measure() for _ in range(times)), key=key)[times // 2]
