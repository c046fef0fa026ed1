import gc
import json
import os

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Between products, BLAS's spare threads spin on the cores that the other test processes need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that tests start compiles anew

import digitpad
from digitpad.cli import main
from digitpad.heap import share_one_heap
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


def pytest_configure(config):
    config.addinivalue_line("markers", "usual_pace: keep the waits and idle work that users get")
    share_one_heap()


def pytest_collection_finish():
    gc.freeze()  # as at the window's launch, collections then skip all that has been imported


@pytest.fixture
def is_hurried(request):
    """Most tests do without the waits that change no result."""
    return not request.node.get_closest_marker("usual_pace")


@pytest.fixture(autouse=True)
def quick_writes(is_hurried, monkeypatch):
    if is_hurried:
        monkeypatch.setattr("digitpad.workspace.memory.SECONDS_BETWEEN_WRITES", 0.005)
        monkeypatch.setattr(os, "fsync", lambda _: None)  # only a power cut could show it


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def only_the_engines_own_parts(monkeypatch):
    """The plug-ins that a test loads from Python end with it."""
    monkeypatch.setattr("digitpad.api._catalogue", BUILT_IN)


@pytest.fixture
def two_blas_threads():
    """BLAS as a user's program has it, for tests of what digitpad does about its threads."""
    with threadpool_limits(2):
        yield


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
