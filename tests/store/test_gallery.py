import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.store.gallery import Gallery
from tests.support.drawings import DIGITS, line


def test_add_relabel_and_delete(home):
    gallery = Gallery()
    assert gallery.drawings() == {}
    assert not home.exists()
    label = "x'); DROP TABLE drawings; --"
    first, second = gallery.add([Drawing(DIGITS["7"], "1"), Drawing(DIGITS["0"], "0")])
    assert gallery.add([Drawing(DIGITS["0"], "0")]) == {}
    gallery.relabel([first], label)
    gallery.delete([second])
    (drawing,) = gallery.drawings().values()
    assert drawing.label == label
    np.testing.assert_array_equal(drawing.strokes[1], DIGITS["7"][1])


def test_two_writers_lose_nothing():
    def add(number):
        return Gallery().add([Drawing([line(0, 0, 1, number)], "1")])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(40)))
    assert len(Gallery().drawings()) == 40


def test_a_killed_process_loses_nothing_that_it_had_stored():
    script = """
import itertools, numpy
from digitpad.store.gallery import Drawing, Gallery
for n in itertools.count():
    print(*Gallery().add([Drawing([numpy.full((500, 2), n)], "1")]), flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as writer:
        stored = {int(writer.stdout.readline()) for _ in range(15)}
        writer.kill()
    assert stored <= set(Gallery().drawings())


def test_a_newer_schema_is_left_alone():
    gallery = Gallery()
    gallery.add([Drawing(DIGITS["1"], "1")])
    with closing(sqlite3.connect(gallery.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = gallery.path.read_bytes()
    with pytest.raises(InputError, match="newer digitpad"):
        gallery.add([Drawing(DIGITS["2"], "2")])
    assert gallery.path.read_bytes() == before


def test_a_schema_1_database_still_opens(tmp_path):
    copy = shutil.copy(Path(__file__).parent.parent / "fixtures" / "drawings-v1.sqlite", tmp_path)
    seven, plus = Gallery(Path(copy)).drawings().values()
    assert (seven.label, seven.writer, plus.label, plus.writer) == ("7", None, "+", "12")
    assert [stroke.tolist() for stroke in plus.strokes] == [[[0, 1], [2, 1]], [[1, 0], [1, 2]]]
