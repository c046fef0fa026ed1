import pytest

from digitpad.workspace.job import Inbox


@pytest.fixture
def inbox():
    inbox = Inbox()
    yield inbox
    inbox.close()
    inbox.join_threads()
