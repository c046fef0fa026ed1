"""A lesson and its steps, as the rest of the course knows them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from digitpad.course.expressions import Expression, Names
from digitpad.ink.strokes import Strokes
from digitpad.places import RESOURCES
from digitpad.scenes.boundary.boundary_state import BoundaryState
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.compare.compare_state import CompareState
from digitpad.scenes.data_view.data_state import DataState
from digitpad.scenes.mistakes.mistakes_state import MistakesState
from digitpad.scenes.train.train_state import TrainState
from digitpad.scenes.two_numbers.two_numbers_state import TwoNumbersState
from digitpad.scenes.weights.weights_state import WeightsState
from digitpad.scenes.why.why_state import WhyState
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.training.recipe import Choices
from digitpad.treatments import Treatment
from digitpad.workspace.sheet import Sheet

Keys = Mapping[str, Any]
"""Some keys of a lesson file, with their values."""

FEW_WORDS = 240  # characters
FEW_PARAGRAPHS = 2
VERY_FEW_WORDS = 120  # characters; so short a text may have one paragraph more


class QuestionKind(Enum):
    CHOICE = auto()
    NUMBER = auto()
    GOAL = auto()


class Slip(NamedTuple):
    """A usual mistake in working out a typed number, with the reply that it gets."""

    number: Expression
    reply: str


class ValueRange(NamedTuple):
    """The numbers that a question's value is drawn from: low, low + step, and so on up to high."""

    low: float
    high: float
    step: float

    @property
    def size(self) -> int:
        return int(round((self.high - self.low) / self.step, 6)) + 1

    def at(self, index: int) -> float:
        return round(self.low + index * self.step, 10)  # so that 3 × 0.1 is 0.3


class PadContent(NamedTuple):
    """What a step puts on the pad, as if the user had."""

    sheet: Sheet
    picked: int | None
    """The index of the picked character."""
    photo: Path | None = None
    """A picture to read onto the sheet."""


class Practised(NamedTuple):
    """Your drawing's copy, with what it has learnt already."""

    model: Path
    steps: int
    fed: int
    taught: tuple[int, ...]
    curves: Mapping[str, tuple[float, ...]]


@dataclass(frozen=True, eq=False)
class LessonStep:
    """A step of a lesson. It is whole by itself, so that it can be come to from either side."""

    id: str = ""
    """What progress knows it by. If the file gives none, this is the step's number."""
    text: str = ""
    title: str = ""
    formula: str = ""
    alone: bool = False
    """It takes none of the keys above the first step, and lists no run of another step."""

    tab: str = "train"
    view: str = ""
    show: tuple[str, ...] | None = None
    """The only parts that are shown. None is the pad beside the whole tab."""
    point: str = ""
    function: str = ""
    """The student's function that the editor shows."""

    draw: Strokes | None = None
    pad: PadContent | None = None
    shift: float = 0
    framing: bool = True
    model: str = ""
    epoch: int | None = None
    """Where Replay stands in the run that is on the pad."""
    models: Mapping[str, Path] = field(default_factory=dict)
    """The files of the models that come with the step, by name."""
    data: Path | None = None
    read_as: Treatment = field(default_factory=Treatment)
    form: Choices | None = None
    runs: Mapping[str, Choices] = field(default_factory=dict)
    unticked: tuple[str, ...] = ()
    """The names of those of its runs that are not on the plots."""
    kept_runs: Mapping[str, Path] = field(default_factory=dict)
    """The folders of the runs that come with the step, by name."""
    sweep: Choices | None = None
    practised: Practised | None = None
    why: WhyState | None = None
    mistakes: MistakesState | None = None
    data_view: DataState | None = None
    train: TrainState | None = None
    descent: TwoNumbersState | None = None
    practice: YourDrawingState | None = None
    boundary: BoundaryState | None = None
    weights: WeightsState | None = None
    compare: CompareState | None = None
    by_hand: ByHandState | None = None

    question: str = ""
    because: str = ""
    review: bool = True
    values: Mapping[str, ValueRange] = field(default_factory=dict)
    choices: tuple[str, ...] = ()
    answer: str = ""
    replies: Mapping[str, str] = field(default_factory=dict)
    number: Expression | None = None
    within: float = 0.01
    slips: tuple[Slip, ...] = ()
    goal: Expression | None = None
    status: str = ""
    then: Keys = field(default_factory=dict)
    """The keys that take effect once the question is answered."""

    # No key of a step sets these.
    format: int = 1
    stated: Keys = field(default_factory=dict)
    """The keys that it was made from, so that it can be made again with other values."""
    sample_values: Names = field(default_factory=dict)
    """The draw of its values that its views' states were made with."""
    remarks: tuple[str, ...] = ()
    """A sentence for each thing that the file states here to no effect."""

    @property
    def is_markdown(self) -> bool:
        """Whether its words are Markdown. If not, they are plain, with a paragraph to a line."""
        return self.format >= 2

    @property
    def is_guess(self) -> bool:
        """Whether it asks as format 1 does: all that moves is held back, until any one guess."""
        return self.format == 1 and bool(self.question)

    @property
    def has_few_words(self) -> bool:
        """Whether it shows a view, and says no more than fits in a banner above that."""
        paragraph_count = self.text.count("\n\n") + 1
        most_paragraphs = FEW_PARAGRAPHS + 1 if len(self.text) <= VERY_FEW_WORDS else FEW_PARAGRAPHS
        is_short = len(self.text) <= FEW_WORDS and paragraph_count <= most_paragraphs
        needs_a_page = self.question or self.formula or "$$" in self.text or self.tab == "code"
        return is_short and not needs_a_page and self.show != ()

    @property
    def is_about_code(self) -> bool:
        """Whether its goal needs the student's own code, which Show me never writes or runs."""
        return self.goal is not None and any(name.startswith("code.") for name in self.goal.names)

    @property
    def kind(self) -> QuestionKind | None:
        if not self.question:
            return None
        if self.goal:
            return QuestionKind.GOAL
        return QuestionKind.NUMBER if self.number else QuestionKind.CHOICE


@dataclass(frozen=True, eq=False)
class Lesson:
    """A lesson file, read and checked. The «blanks» in its steps' words are not filled in."""

    path: Path
    title: str
    summary: str
    steps: tuple[LessonStep, ...]
    section: str = ""
    teaches: tuple[str, ...] = ()
    recap: tuple[str, ...] = ()

    @property
    def is_markdown(self) -> bool:
        return self.steps[0].is_markdown

    @property
    def is_teachers(self) -> bool:
        """Whether it is a file of format 2 that did not come with digitpad."""
        return self.is_markdown and not self.path.is_relative_to(RESOURCES)

    @property
    def is_lecture(self) -> bool:
        """Whether it is a teacher's, and only shows things: it asks nothing, and has no editor."""
        return self.is_teachers and not any(step.question or step.function for step in self.steps)

    @property
    def has_recap(self) -> bool:
        """Whether a last page follows its steps, with its main points and its results."""
        has_questions = any(step.question for step in self.steps)
        return self.is_markdown and (has_questions or bool(self.recap))

    def index_of(self, step_id: str) -> int:
        """Find a step by its id, or else by its number. The lesson may have been edited since."""
        ids = [step.id for step in self.steps]
        if step_id in ids:
            return ids.index(step_id)
        is_number = step_id.isdecimal() and len(step_id) < 10
        return self.nearest_index(int(step_id) - 1) if is_number else 0

    def nearest_index(self, index: int) -> int:
        return min(max(index, 0), len(self.steps) - 1)


class StepPlace(NamedTuple):
    """One step of one lesson."""

    lesson: Lesson
    step_index: int

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.step_index]
