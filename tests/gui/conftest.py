import threading

import pytest

from digitpad.engine.fast.blocks import POOL_NAME
from digitpad.gui.widgets import dialogs
from tests.support.driver import Driver


@pytest.fixture
def app(qtbot):
    """The real window. pytest-qt fails a test on any exception in a slot, or any Qt warning."""
    driver = Driver()
    yield driver
    driver.close()
    assert all(thread.name.startswith(POOL_NAME) for thread in threading.enumerate()[1:])


@pytest.fixture
def answer(monkeypatch):
    """Give the answer that the next dialog of a kind will get."""
    return lambda dialog, value: monkeypatch.setattr(dialogs, dialog, lambda *_: value)
