"""Reading a student's file, and sharing it among the editors."""

import os
import random

import pytest

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.code_files.source import MOST_CHARACTERS, joined, read_file, split
from digitpad.course.homework.code_files.statements import statements
from digitpad.errors import InputError
from tests.support.submissions import NAMES, RIGHT, notebook, submission

STUBS = {name: exercise.stub for name, exercise in EXERCISES.items()}


@pytest.mark.parametrize("texts", [RIGHT, STUBS])
def test_the_editors_come_back_from_their_file(texts):
    assert split(joined(texts)) == texts


def test_what_is_missing_gets_its_stub():
    assert split("") == STUBS
    assert split(RIGHT["loss"]) == STUBS | {"loss": RIGHT["loss"]}


def test_helpers_trials_and_comments_stay_with_their_function():
    texts = {
        "scores": f"import math\n\n{RIGHT['scores']}    # done\n",
        "softmax": "# safe\ndef softmax(Z):\n    return shift(Z)\n\ndef shift(Z):\n    return Z\n",
        "loss": f"EPS = 1e-12\n{RIGHT['loss']}\nmine = loss(1, 1)\nprint(mine)\n",
        "gradient": f"@cache\n{RIGHT['gradient']}",
        "step": f"{RIGHT['step']}\n# the end\n",
    }
    assert split(joined(texts)) == texts


BROKEN = [
    "def softmax(Z)\n    return Z\n",
    "def softmax(Z):\n    return np.exp(Z\n",
    'def softmax(Z):\n    """Never closed.\n    return Z\n',
    "def softmax(Z):\nE = Z\nreturn E\n",
    "def softmax(Z):\n    E = Z\nS = 1\n    return E / S\n",
    "def softmax(Z):\n    E = Z\n\treturn E\n",
    "def softmax(Z):\n    return “Z”\n",
    " def softmax(Z):\n    return Z\n",
    "def softmax(Z):\n",
    "def softmax(Z):\n    return " + "(" * 500 + "\n",
]


@pytest.mark.parametrize("others", [RIGHT, STUBS])
@pytest.mark.parametrize("broken", BROKEN, ids=range(len(BROKEN)))
def test_a_syntax_error_stays_in_its_function(broken, others):
    texts = others | {"softmax": broken}
    assert split(joined(texts)) == texts
    sound = {name for each in statements(joined(texts)) if each.nodes for name in each.defines}
    assert sound == {"np", *NAMES} - {"softmax"}


def test_functions_in_another_order_still_run():
    text = "RATE = 3\ndef step(rate=RATE):\n    return rate\nseen = step()\ntwice = 2 * seen\n"
    text += "ONE = 1\ndef scores(one=ONE):\n    return one\n"
    variables = {}
    exec(joined(split(text)), variables)
    assert variables["twice"] == 6
    assert variables["scores"]() == 1


def test_no_line_is_lost_and_a_second_round_changes_nothing():
    others = ["import os\n", "# note\n", "A = 1; B = 2\n", "print(softmax(A))\n", "loss = 3\n"]
    others += ['"""Words\nat the margin\n"""\n', "!pip install x\n", "def helper():\n    pass\n"]
    parts = [*RIGHT.values(), *others, *BROKEN[:2], "\n", "\f\n"]
    generator = random.Random(0)
    for _ in range(200):
        text = "".join(generator.sample(parts, generator.randrange(len(parts))))
        texts = split(text)
        kept = joined(texts).splitlines()
        assert all(line in kept for line in text.splitlines() if line), text
        assert split(joined(texts)) == texts, text


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8-sig", "\r\n"),
        ("utf-8", "\r"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n"),
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, newline):
    text = submission("# n × d, café")
    (tmp_path / "WORK.PY").write_text(text, encoding, newline=newline)
    assert read_file(tmp_path / "WORK.PY").rstrip() == text.rstrip()


def test_a_comment_in_an_old_encoding_leaves_the_code_as_it_is(tmp_path):
    (tmp_path / "work.py").write_text(submission("# café"), "cp1252", newline="\r\n")
    assert read_file(tmp_path / "work.py").rstrip() == submission("# caf�").rstrip()


def test_a_notebook_gives_its_python(tmp_path):
    cells = [
        "%matplotlib inline\n!pip install numpy\na = 1\nnp.exp?",
        "%%bash\nexit 1",
        "%%time\nif a:\n    !ls\nb = (7\n     % 4\n     != 0)",
        "  c = 2\n  d = 3",
        "e = (7\n%c)",
    ]
    (tmp_path / "work.ipynb").write_text(notebook(*cells))
    variables = {}
    exec(read_file(tmp_path / "work.ipynb"), variables)
    assert [variables[name] for name in "abcde"] == [1, True, 2, 3, 1]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.py", b"PK\x03\x04\0\0", "not a text file"),
        ("a.py", b"#" * (MOST_CHARACTERS + 1), "limit"),
        ("a.ipynb", b'{"cells": [{"cell_', "not a whole notebook"),
        ("a.py", b"a = 1\n" * 10_001, "10,000 lines"),
        ("a.ipynb", b'{"cells": [1]}', "not a whole notebook"),
        ("a.docx", b"", "not a Python file"),
    ],
    ids=range(6),
)
def test_a_file_that_is_refused(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        read_file(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.py")
    with pytest.raises(InputError, match="not a Python file"):
        read_file(tmp_path / "a.py")
