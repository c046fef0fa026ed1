"""The manual's examples run, in a reader's order, and its links lead somewhere."""

import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from digitpad.course.lesson_files import read_lesson
from tests.support.drawings import DIGITS
from tests.support.forms import frame
from tests.support.submissions import submission

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def desk(tmp_path, monkeypatch, small):
    """The files that the examples speak of."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copy(ROOT / "resources/models/plain-pixels.npz", "pixels.npz")
    for name, row in (("photo.jpg", small.images[0]), ("sheet.jpg", np.hstack(small.images[:5]))):
        Image.fromarray(255 - np.kron(np.pad(row, 8), np.ones((6, 6), np.uint8))).save(name)
    frame(small.images, small.targets).to_csv("train.csv", index=False)
    frame(small.images, small.targets)[:50].drop(columns="label").to_csv("test.csv", index=False)
    lines = ({"label": k, "strokes": [np.array(s).tolist() for s in v]} for k, v in DIGITS.items())
    Path("drawings.jsonl").write_text("\n".join(map(json.dumps, lines)))
    Path("handed-in").mkdir()
    Path("handed-in/work.py").write_text(submission())


@pytest.mark.parametrize("name", ["README", "docs/commands", "docs/formats", "docs/your-own"])
def test_the_examples_run(name, desk, cli):
    names, ran = {"__name__": "example"}, 0
    for kind, code in re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / f"{name}.md").read_text("utf-8"), re.S
    ):
        if kind == "python":
            exec(code, names)
        elif kind == "toml":
            Path("lesson.toml").write_text(code, "utf-8")
            assert read_lesson(Path("lesson.toml")).steps
        for line in re.findall("^digitpad (.*)", code, re.M) if kind == "sh" else ():
            status, _, remarks = cli(*shlex.split(line))
            assert status == 0, (line, remarks)
        ran += 1
    assert ran >= 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
