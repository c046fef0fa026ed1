"""Reading a Kaggle file, against pandas in the same run: `python -m benchmarks.loading`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import digitpad
from benchmarks.measure import median, python
from tests.support.forms import frame

TIMED = """
import sys, time, {0}
started = time.perf_counter()
{0}.{1}(sys.argv[1])
print(time.perf_counter() - started)
"""


def load(module, function, path):
    script = TIMED.format(module, function)
    return median(lambda: python("-c", script, path), key=lambda run: run.record)


def main():
    data = digitpad.load_data().take(slice(42_000))
    header, rows = frame(data.images, data.targets).to_csv(index=False).split("\n", 1)
    with TemporaryDirectory() as folder:
        one, ten = Path(folder) / "one.csv", Path(folder) / "ten.csv"
        for path, copies in ((one, 1), (ten, 10)):
            with path.open("w") as file:
                file.writelines([header, "\n", *[rows] * copies])
        peer, ours, large = (
            load("pandas", "read_csv", one),
            load("digitpad", "load_data", one),
            load("digitpad", "load_data", ten),
        )
    print(f"42,000 rows: {ours.record:.2f} s, {ours.record / peer.record:.2f} of pandas' time")
    print(f"420,000 rows: {large.record / ours.record:.1f} times as long, {large.gigabytes:.2f} GB")


if __name__ == "__main__":
    main()
