import pickle
from pathlib import Path

import pytest

from digitpad.data.safety import FileError, UndecidedError, UndecidedFileError
from digitpad.errors import DivergedError
from digitpad.store.model_files import NeedsPluginError
from digitpad.store.writing import WriteError


@pytest.mark.parametrize(
    "error",
    [
        FileError("a.csv", "it is empty."),
        UndecidedError("say which.", "invert"),
        UndecidedFileError("a.csv", "say which.", "range"),
        WriteError(Path("a.csv"), "the disk is full"),
        NeedsPluginError(Path("a.npz"), "needs mine.py"),
        DivergedError("It diverged.", {"loss": [2.3, 9.0]}),
    ],
    ids=lambda error: type(error).__name__,
)
def test_an_error_comes_whole_out_of_a_worker_process(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
