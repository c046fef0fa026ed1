"""A student's code in a process of its own."""

import subprocess
import sys
import textwrap
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import scipy.special

from digitpad import progress
from digitpad.course.homework.calls import Answer, CallTrouble
from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.running import process, protocol, watched_child
from digitpad.course.homework.running.epoch import LearntEpoch, run_epoch
from digitpad.course.homework.running.namespace import Namespace
from digitpad.course.homework.running.process import StudentProcess
from tests.support.submissions import RIGHT, submission, with_body

Z = np.array([[1.0, 2.0, 3.0], [0.0, 0.0, 0.0]])
Y = np.eye(3)[:2]
ARGUMENTS = {
    "scores": (Z, np.eye(3), np.zeros(3)),
    "softmax": (Z,),
    "loss": (np.full((2, 3), 1 / 3), Y),
    "gradient": (Z, Y, Y),
    "step": (Z, Z[0], Z, Z[0], 0.5),
}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(process, "TO_ANSWER", watched_child.Allowance(working=0.25, in_all=20))


def editors(**texts):
    return StudentProcess([CodePiece(name, text) for name, text in (RIGHT | texts).items()])


def file(*more, **functions):
    return StudentProcess([CodePiece("work.py", submission(*more, **functions))])


def failures(student):
    outcomes = {name: student(name, arguments) for name, arguments in ARGUMENTS.items()}
    return {name: each for name, each in outcomes.items() if not isinstance(each, Answer)}


def is_gone(pid):
    for _ in range(1000):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.01)
    return False


def test_answers_and_printing_come_back():
    talkative = with_body("softmax", "print('größe', Z.shape)", "Z += 1")
    from_c = with_body("loss", "os.write(1, b'from C')")
    with editors(softmax=f"import os\nprint(os.getcwd())\n{talkative}", loss=from_c) as student:
        answer = student("softmax", [Z])
        assert "größe (2, 3)\n" in student.printed
        assert failures(student) == {}
    np.testing.assert_allclose(answer.values[0], scipy.special.softmax(Z, axis=1))
    assert answer.changed_inputs == (0,)
    assert "from C" in student.printed
    working_folder = Path(student.printed.splitlines()[0])
    assert working_folder.is_absolute()
    assert not working_folder.exists()


def test_each_fault_is_its_own_functions_and_has_its_editors_line():
    with editors(
        scores="# mine\ndef scores(X, W, b):\n    return (X @ W + b\n",
        softmax=with_body("softmax", "pass", "input('Z? ')"),
        loss=with_body("loss", "import sys", "sys.exit(1)"),
        step="df step(W, b, dW, db, rate):\n    return W, b\n",
    ) as student:
        found = failures(student)
    assert {name: (each.trouble, each.line) for name, each in found.items()} == {
        "scores": (CallTrouble.SYNTAX, 3),
        "softmax": (CallTrouble.STOPPED, 3),
        "loss": (CallTrouble.STOPPED, 3),
        "step": (CallTrouble.SYNTAX, 1),
    }
    assert "typed" in found["softmax"].message
    assert student.remarks == []


def test_a_script_around_the_functions_costs_no_mark():
    above = "import no_such_library\ndata = np.loadtxt('mnist.csv')\n!pip install numpy\nEPS = 0"
    below = (
        "for step in range(2):\n    loss = 0.5\n"
        "from numpy import *\n"
        "if __name__ == '__main__':\n    print('main')\n"
        "from no_such_library import loss\n"
        "raise SystemExit\n"
    )
    hinted = "def softmax(Z: NDArray) -> NDArray:\n    return Z + EPS\n"
    with file(above, below, softmax=hinted) as student:
        assert failures(student) == {}
    assert student.printed == ""
    assert len(student.remarks) == 5
    assert student.remarks[0].startswith("Line 2, `import no_such_library`: ")
    assert "ModuleNotFoundError" in student.remarks[0]


def test_a_function_is_told_why_it_or_its_helper_is_missing():
    with file(
        "from no_such_library import exp",
        "def scores(X, W, b)\n    return 0\n",
        softmax="def softmax(Z):\n    return exp(Z)\n",
        loss=RIGHT["loss"].replace("loss", "compute_loss"),
        gradient="def gradient(X, Y, P):\n    return np.zeros((2000, 2000))\n",
        step="if False:\n    def step(): pass\n",
    ) as student:
        found = failures(student)
    assert (
        found["scores"].trouble is CallTrouble.SYNTAX
    )  # the later definition is the one that counts
    assert "No module named 'no_such_library'" in found["softmax"].message
    assert "`compute_loss`" in found["loss"].message
    assert "1,000,000 numbers" in found["gradient"].message
    assert "left margin" in found["step"].message


@pytest.mark.parametrize(
    ("first_line", "words"), [("", "unexpected indent"), ("class Model:\n", "outside any class")]
)
def test_functions_that_are_all_indented(first_line, words):
    text = first_line + textwrap.indent("".join(RIGHT.values()), "    ")
    with StudentProcess([CodePiece("work.py", text)]) as student:
        assert [words in each.message for each in failures(student).values()] == [True] * 5


def test_it_starts_afresh_after_a_hang_or_a_crash(impatient):
    with editors(
        scores="print('once')\n" + with_body("scores", "while True: print('x' * 100)"),
        loss=with_body("loss", "import os", "os._exit(0)"),
    ) as student:
        found = failures(student)
    assert list(found) == ["scores", "loss"]
    assert "never ends" in found["scores"].message
    assert found["scores"].line == 3
    assert "crash" in found["loss"].message
    assert student.printed.count("once") == 1
    assert len(student.printed) < protocol.MOST_PRINTED + 100
    assert "Only the first" in student.printed.splitlines()[-1]


def test_a_statement_that_hangs_is_left_out_with_the_rest_of_the_script(impatient):
    above = "def spin():\n    while True: pass\nspin()\nwhile True: print('again')\nONE = float(1)"
    with file(above, softmax="def softmax(Z):\n    return Z * ONE\n") as student:
        assert failures(student) == {}
    assert student.remarks[0].startswith("Line 4, `spin()`: It was still running")
    assert "not run" in student.remarks[1]
    assert student.printed == ""


def test_a_slow_import_is_not_a_hang(impatient, tmp_path):
    (tmp_path / "heavy.py").write_text(
        "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass\n"
    )
    above = f"import sys\nsys.path.append({str(tmp_path)!r})"
    with file(above, loss=with_body("loss", "import heavy")) as student:
        assert failures(student) == {}


def test_sleep_and_memory_have_limits(monkeypatch):
    with editors(
        softmax=with_body("softmax", "import time", "time.sleep(100)"),
        loss=with_body("loss", "import time", "kept = np.ones(20_000_000)", "time.sleep(100)"),
    ) as student:
        monkeypatch.setattr(watched_child, "MOST_MEMORY", 150_000_000)
        assert "memory" in student("loss", ARGUMENTS["loss"]).message
        student("scores", ARGUMENTS["scores"])
        monkeypatch.setattr(process, "TO_ANSWER", watched_child.Allowance(working=20, in_all=0.1))
        assert "not finished" in student("softmax", [Z]).message


SPAWNS_AND_HANGS = with_body(
    "softmax",
    "import os, subprocess, sys",
    "other = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])",
    "print(os.getpid(), other.pid, 'started')",
    "while True: pass",
)


def test_cancelling_ends_it_and_all_that_it_started():
    def cancel_once_started(*_):
        if "started" in student.printed:
            raise progress.Cancelled

    with editors(softmax=SPAWNS_AND_HANGS) as student:
        with progress.listening(cancel_once_started), pytest.raises(progress.Cancelled):
            student("softmax", [Z])
        assert all(is_gone(int(pid)) for pid in student.printed.split()[:2])


def test_it_does_not_outlive_a_digitpad_that_is_killed(tmp_path):
    parent = f"""
import os, tempfile
from digitpad import progress
from digitpad.course.homework.running.process import CodePiece, StudentProcess
tempfile.tempdir = {str(tmp_path)!r}
def die(*_):
    if "started" in student.printed:
        print(student.printed, flush=True)
        os._exit(0)
pieces = [CodePiece("softmax", {SPAWNS_AND_HANGS!r})]
with StudentProcess(pieces) as student, progress.listening(die):
    student("softmax", [0.0])
"""
    first, second, _ = subprocess.check_output([sys.executable, "-c", parent], timeout=60).split()
    assert is_gone(int(first))
    assert is_gone(int(second))


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"hello\n",
        b'{"type": "Popen", "args": "x"}',
        b'{"type": "array", "dtype": "O", "shape": [1], "bytes": "AAAAAAAAAAA="}',
    ],
)
def test_only_known_messages_are_read(line):
    assert protocol.decoded(line) is None


def test_an_epoch_is_plain_gradient_descent():
    random = np.random.default_rng(0)
    images = random.integers(256, size=(30, 28, 28), dtype=np.uint8)
    targets = random.integers(4, size=30)
    order = random.permutation(30)[:25]
    W = np.zeros((784, 4))
    b = np.zeros(4)
    with editors() as student:
        student.hold_rows(images, targets)
        epoch = student.train_epoch(W, b, order, 10, 0.01)

    losses = []
    for rows in np.split(order, [10, 20]):
        X = images[rows].reshape(-1, 784) / 255
        logs = scipy.special.log_softmax(X @ W + b, axis=1)
        losses += list(-logs[np.arange(len(rows)), targets[rows]])
        error = np.exp(logs) - np.eye(4)[targets[rows]]
        W = W - 0.01 * X.T @ error / len(rows)
        b = b - 0.01 * error.mean(axis=0)
    np.testing.assert_allclose(epoch.weights, W)
    np.testing.assert_allclose(epoch.bias, b)
    assert epoch.loss == pytest.approx(np.mean(losses))


def test_a_crash_in_training_names_its_function():
    with editors(gradient=with_body("gradient", "import os", "os._exit(1)")) as student:
        student.hold_rows(np.zeros((2, 28, 28), np.uint8), np.arange(2))
        halt = student.train_epoch(np.zeros((784, 2)), np.zeros(2), np.arange(2), 2, 0.1)
    assert halt.function == "gradient"
    assert halt.failure.trouble is CallTrouble.STOPPED


@pytest.mark.parametrize(
    ("name", "returned", "words"),
    [
        ("softmax", "Z * np.nan", "NaN"),
        ("scores", "X.T", "shape (3, 2)"),
        ("gradient", "X.T @ P", "two things"),
        ("step", "W, b[:, None]", "shape (3, 1)"),
        ("loss", "np.nan", None),
        ("gradient", "X.T @ (Y - P), (Y - P).sum(axis=0, keepdims=True)", None),
    ],
)
def test_training_goes_on_while_it_can(name, returned, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "assignment", None)  # so that the namespace's is taken out
    namespace = Namespace()
    text = submission(**{name: with_body(name, f"return {returned}")})
    namespace.run(protocol.RunStatement("work.py", text, 1, tuple(RIGHT), is_quiet=False))
    outcome = run_epoch(namespace.call, [(Z, Y)] * 2, np.zeros((3, 3)), np.zeros(3), 0.1)
    if words:
        assert outcome.function == name
        assert words in outcome.failure.message
    else:
        assert isinstance(outcome, LearntEpoch)
        assert outcome.bias.shape == (3,)
        assert outcome.weights.any()


def test_code_on_many_cores_gets_as_long_as_code_on_one(monkeypatch):
    clock = 0.0
    monkeypatch.setattr(watched_child, "time", SimpleNamespace(monotonic=lambda: clock))
    monkeypatch.setattr(watched_child, "usage_of", lambda _: (8 * clock, 0))
    meter = watched_child.Meter(0, watched_child.Allowance(working=2, in_all=6))
    while not meter.excess(is_importing=False):
        clock += 0.1
    assert clock == pytest.approx(2.1, abs=0.11)
