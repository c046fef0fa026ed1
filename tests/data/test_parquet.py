"""Parquet files of every kind of column, written by pyarrow, which digitpad itself does not use."""

import datetime
import subprocess
import sys
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from digitpad import load_data
from digitpad.data import safety
from digitpad.data.formats import parquet, unpacking
from digitpad.data.formats.parquet_footer import stated_size
from digitpad.errors import InputError
from tests.support.forms import png

IMAGES = np.random.default_rng(0).integers(0, 256, (4, 28, 28), np.uint8)
ROWS = IMAGES.reshape(4, 784).tolist()


@pytest.fixture
def write(tmp_path):
    def write(columns, name="a.parquet", **options):
        pq.write_table(pa.table(columns), tmp_path / name, **options)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "kind",
    [
        pa.large_list(pa.int64()),
        pa.list_(pa.float32(), 784),
        pa.list_(pa.uint8()),
    ],
    ids=str,
)
def test_lists_of_each_kind_give_their_numbers(kind, write):
    path = write({"x": pa.array(ROWS, kind)}, row_group_size=3)
    np.testing.assert_array_equal(parquet.read_parquet(path).values, ROWS)


@pytest.mark.parametrize("compression", ["none", "gzip", "brotli", "zstd", "lz4"])
def test_each_compression_is_read(compression, write):
    path = write({"x": IMAGES.tolist()}, compression=compression, data_page_version="2.0")
    np.testing.assert_array_equal(parquet.read_parquet(path).values, IMAGES)


LABELS = {
    "text": (["b", "a", "é", "b"], ["b", "a", "é", "b"]),
    "categories": (pd.Categorical(["b", "a", "c", "b"]), ["b", "a", "c", "b"]),
    "numbered categories": (pd.Categorical([7, 3, 5, 7]), [7, 3, 5, 7]),
    "numbers with a gap": ([7, None, 5, 7], [7, np.nan, 5, 7]),
    "text with a gap": (["b", None, "c", "b"], ["b", None, "c", "b"]),
    "booleans": ([True, False, True, True], [True, False, True, True]),
    "one-hot": (np.eye(4).tolist(), np.eye(4)),
    "dates": ([datetime.date(2020, 1, 2)] * 4, ["2020-01-02"] * 4),
}


@pytest.mark.parametrize("kind", LABELS)
def test_labels_of_each_kind_keep_their_values(kind, write):
    stored, expected = LABELS[kind]
    path = write({"x": ROWS, "label": stored}, row_group_size=3)
    np.testing.assert_array_equal(parquet.read_parquet(path).labels(), expected)


def test_a_time_that_python_cannot_hold_is_text(write):
    times = pa.array([2**40] * 4, pa.timestamp("s", "Europe/Paris"))
    listing = parquet.read_parquet(write({"x": ROWS, "when": times})).labels()
    assert "36812" in str(listing)


REFUSED = {
    "ragged": ({"x": [ROWS[0], ROWS[1][:-1]]}, "differ in size"),
    "a missing array": ({"x": [ROWS[0], None]}, "hold no picture"),
    "a missing picture": ({"x": [{"bytes": png(IMAGES[0])}, None]}, "hold no picture"),
    "only names": ({"x": [{"bytes": None, "path": "a.png"}]}, "only a file’s name"),
    "records": ({"x": [{"width": 28}]}, "neither pictures nor arrays"),
    "lists of records": ({"x": [[{"width": 28}]]}, "neither pictures nor arrays"),
    "no rows": ({"x": pa.array([], pa.binary())}, "holds no images"),
}


@pytest.mark.parametrize("flaw", REFUSED)
def test_a_column_without_images_is_refused_with_its_cause(flaw, write):
    columns, cause = REFUSED[flaw]
    with pytest.raises(InputError, match=cause):
        load_data(write(columns))


def test_shards_are_joined_in_order(write):
    shards = [write({"x": [[number]]}, f"part-{number}.parquet") for number in range(12)]
    assert parquet.read_parquet(*shards).values.ravel().tolist() == list(range(12))


def test_shards_with_different_columns_are_refused(write):
    first = write({"x": ROWS, "label": [1] * 4, "age": [9] * 4}, "part-0.parquet")
    second = write({"x": ROWS, "age": [9] * 4, "label": [1] * 4}, "part-1.parquet")
    with pytest.raises(InputError, match="different columns"):
        parquet.read_parquet(first, second)


def test_the_stated_sizes_are_those_that_pyarrow_finds(write):
    columns = {f"p{number}": np.arange(300) / (number + 1) for number in range(20)}
    columns |= {"name": ["a"] * 300, "flag": [True] * 300, "x": [[1, 2]] * 300}
    path = write(columns, row_group_size=17, write_page_index=True)
    about = pq.read_metadata(path)
    size = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
    stated = stated_size(path)
    assert (stated.rows, stated.unpacked_bytes) == (300, size)


def test_large_cells_are_read_a_few_rows_at_a_time_and_numbers_many(write):
    large = write({"x": [bytes(500_000)] * 2}, "large.parquet")
    numbers = write({"x": np.arange(100_000)}, "numbers.parquet")
    assert [rows for _, rows in parquet.plan_reading([large, numbers])] == [64, 4096]


def test_stated_sizes_past_a_limit_are_refused_before_any_row_is_read(write, monkeypatch):
    monkeypatch.delattr(parquet, "run_apart")
    half = write({"label": np.zeros(500_001, np.uint8)})
    with pytest.raises(InputError, match="more rows than the limit"):
        parquet.read_parquet(half, half)
    monkeypatch.setattr(parquet, "check_size", partial(safety.check_size, limit=1000))
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        parquet.read_parquet(write({"x": ROWS}))


def test_a_value_that_is_stored_once_counts_each_time_it_is_repeated(write, monkeypatch):
    path = write({"x": [bytes(10_000)] * 500})
    assert stated_size(path).unpacked_bytes < 100_000
    monkeypatch.setattr(unpacking, "check_size", partial(safety.check_size, limit=1_000_000))
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        parquet.read_parquet(path)


def test_damage_gives_our_own_error_and_prints_nothing(write, capfd):
    path = write({"x": [[1, 2, 3]] * 50, "label": range(50)})
    whole = path.read_bytes()
    refusals = 0
    for place in np.linspace(4, len(whole) - 5, 20, dtype=int):
        path.write_bytes(whole[:place] + b"\xfe\xff\xff\xff\x0f" + whole[place + 5 :])
        refusals += 1
        with suppress(InputError), safety.reading(path):
            parquet.read_parquet(path).labels()
            refusals -= 1
    assert refusals >= 10
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("length", [0, 3, 11, -1, -20])
def test_a_file_that_is_cut_short_is_called_so(length, write):
    path = write({"x": ROWS})
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(InputError, match=r"cut short|empty"):
        load_data(path)


def test_pyarrow_is_not_needed(write, small):
    path = write({"x": small.images[:4].tolist(), "label": small.targets[:4]})
    script = (
        "import sys; sys.modules['pyarrow'] = None; import digitpad; "
        "print(len(digitpad.load_data(sys.argv[1])))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b"4"
