"""Time and memory of a whole process, from an empty data folder. For Linux."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from time import perf_counter


@dataclass
class Measured:
    seconds: float
    gigabytes: float
    output: str

    @property
    def record(self):
        return json.loads(self.output)


def python(*words):
    with TemporaryDirectory() as home:
        started = perf_counter()
        command, environment = (
            [sys.executable, *map(str, words)],
            os.environ | {"DIGITPAD_HOME": home},
        )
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
        return Measured(perf_counter() - started, usage.ru_maxrss * 1024 / 1e9, output)


def train(*flags):
    return python("-m", "digitpad", "train", "--out=model.npz", "--json", *flags)


def median(measure, key=lambda measured: measured.seconds, times=3):
    return sorted((measure() for _ in range(times)), key=key)[times // 2]
