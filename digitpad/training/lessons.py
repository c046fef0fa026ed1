"""Lessons: one TOML file each, shipped in resources/lessons or added to the data folder."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from digitpad.errors import InputError
from digitpad.files.places import RESOURCES, home
from digitpad.files.safety import reading
from digitpad.training.recipe import Recipe


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    formula: str
    runs: dict[str, Recipe]
    """By name, in the order to train them on MNIST. The pad ends up with the last one."""
    tab: str = "Train"
    framing: bool = True


def lesson_paths() -> list[Path]:
    return [path for root in (RESOURCES, home()) for path in sorted(root.glob("lessons/*.toml"))]


def read_lesson(path: Path) -> Lesson:
    with reading(path, "a lesson"):
        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
            runs = {name: Recipe.suited(**choices) for name, choices in table["runs"].items()}
            title, text, formula = (
                " ".join(table[k].split()) for k in ("title", "text", "formula")
            )
            return Lesson(
                title,
                text,
                formula,
                runs,
                tab=str(table.get("tab", Lesson.tab)),
                framing=bool(table.get("framing", Lesson.framing)),
            )
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"it is not valid TOML: {error}.") from None
        except KeyError as error:
            raise InputError(f"the lesson has no {error}.") from None
