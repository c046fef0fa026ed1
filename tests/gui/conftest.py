import json
import threading

import pytest

from digitpad.engine.fast.blocks import POOL_NAME
from digitpad.gui.widgets import dialogs
from tests.support.driver import Driver
from tests.support.hurried_driver import HurriedDriver

AN_HOUR_MS = 3_600_000


@pytest.fixture
def app(qtbot, is_hurried, monkeypatch):
    """The real window. pytest-qt fails a test on any exception in a slot, or any Qt warning."""
    if is_hurried:
        # The Train tab would prepare all of MNIST, for a run that the test never starts.
        monkeypatch.setattr("digitpad.gui.tabs.train.train_tab.PREPARE_AFTER_MS", AN_HOUR_MS)
        # A process of tests is always large, so every window would drop the rows that tests share.
        monkeypatch.setattr("digitpad.workspace.size_watch.LARGE", 1.5e9)
    earlier_threads = set(threading.enumerate())
    driver = HurriedDriver() if is_hurried else Driver()
    yield driver
    driver.close()
    new_threads = set(threading.enumerate()) - earlier_threads
    assert not [thread for thread in new_threads if not thread.name.startswith(POOL_NAME)]


@pytest.fixture
def answer(monkeypatch):
    """Give the answer that the next dialog of a kind will get."""
    return lambda dialog, value: monkeypatch.setattr(dialogs, dialog, lambda *_: value)


@pytest.fixture
def lesson(tmp_path):
    """Write a lesson of these steps, each given as its lines of TOML."""

    def write(*steps, shared="", text="Look."):
        path = tmp_path / "mine.toml"
        tables = "".join(
            f"[[steps]]\ntext = {json.dumps(text, ensure_ascii=False)}\n{step}\n" for step in steps
        )
        path.write_text(f'title = "Mine"\n{shared}\n{tables}', "utf-8")
        return path

    return write
