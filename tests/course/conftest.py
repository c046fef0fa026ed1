import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def write(tmp_path):
    """Write a lesson of format 2 from its steps, each given as its lines of TOML."""

    def write_lesson(*steps, shared="", name="mine"):
        path = tmp_path / f"{name}.toml"
        tables = "".join(f"[[steps]]\n{step}\n" for step in steps)
        path.write_text(f'format = 2\ntitle = "Mine"\n{shared}\n{tables}', "utf-8")
        return path

    return write_lesson


@pytest.fixture
def fixture_lesson(tmp_path):
    return lambda name: Path(shutil.copy(FIXTURES / f"lesson-{name}.toml", tmp_path))


@pytest.fixture
def two_scores(fixture_lesson):
    """A lesson whose steps are a choice, a typed number, a goal, and one with no question."""
    return fixture_lesson("v2")


@pytest.fixture
def course(work):
    work.course.random.seed(0)
    return work.course
