"""The time to check one student's functions, and to mark a class's files.

python -m benchmarks.marking
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measure import median, python
from digitpad.course.homework.checker.checking import check_all
from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.running.process import StudentProcess
from tests.support.submissions import RIGHT, submission, with_body

SLIPS = {
    "softmax": RIGHT["softmax"].replace("axis=1", "axis=0"),
    "gradient": RIGHT["gradient"].replace("P - Y", "Y - P"),
}
ENDLESS = {"loss": with_body("loss", "while True: pass")}


def one_check(functions):
    """As the window does it, with the start of the process."""
    pieces = [CodePiece(name, text) for name, text in (RIGHT | functions).items()]
    started = perf_counter()
    with StudentProcess(pieces) as process:
        check_all(process)
    return perf_counter() - started


def whole_class(answers):
    with TemporaryDirectory() as folder:
        for number, functions in enumerate(answers):
            Path(folder, f"{number}.py").write_text(submission(**functions))
        measured = python("-m", "digitpad", "check", folder, "--json")
    assert len(measured.output.splitlines()) == len(answers)
    return measured.seconds


if __name__ == "__main__":
    for title, functions in {"all right": {}, "two slips": SLIPS, "endless loop": ENDLESS}.items():
        seconds = median(lambda functions=functions: one_check(functions), key=float)
        print(f"Check, {title}: {seconds:.2f} s")
    seconds = whole_class([{}] * 50 + [SLIPS] * 45 + [ENDLESS] * 5)
    print(f"100 files, of which 45 have slips and 5 never end: {seconds:.1f} s")
