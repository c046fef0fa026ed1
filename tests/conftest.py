import json
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import digitpad
from digitpad.cli import main
from digitpad.training.catalogue import BUILT_IN
from tests.support.desk import Desk

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def only_the_engines_own_parts(monkeypatch):
    """The plug-ins that a test loads from Python end with it."""
    monkeypatch.setattr("digitpad.api._catalogue", BUILT_IN)


@pytest.fixture(scope="session")
def mnist():
    return digitpad.load_data()


@pytest.fixture(scope="session")
def mnist_test():
    return digitpad.load_data(split="test")


@pytest.fixture(scope="session")
def small(mnist):
    return mnist.take(slice(1500))


@pytest.fixture(scope="session")
def handwriting():
    return digitpad.load_model()


@pytest.fixture(scope="session")
def plain_pixels():
    return digitpad.load_model("Plain pixels")


@pytest.fixture
def cli(capsys):
    """Run a command; get its exit status, its output (parsed, with --json) and its remarks."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        lines = out.splitlines()
        return status, [json.loads(line) for line in lines] if "--json" in words else lines, err

    return run


@pytest.fixture
def start():
    """Open a workspace; each further one is another window, or a restart."""
    opened = []
    yield lambda *earlier: opened.append(Desk(*earlier)) or opened[-1]
    for desk in opened:
        desk.close()


@pytest.fixture
def work(start):
    return start()
