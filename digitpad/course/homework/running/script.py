"""A student's top-level statements: which to run, and what follows when one fails."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import pairwise

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import CallTrouble, Failure
from digitpad.course.homework.code_files.source import CodePiece
from digitpad.course.homework.code_files.statements import Statement, quoted_line, statements
from digitpad.course.homework.running.protocol import RunStatement

MOST_STOPS = 3  # After so many statements had to be stopped, only definitions are run.
MOST_REMARKS = 5
WHERE_TO_DEFINE = "Its `def` has to be at the left margin, outside any class or `if`."


@dataclass(eq=False)
class ScriptEntry:
    """A statement, and how it has fared."""

    piece: CodePiece
    statement: Statement
    has_run: bool = False
    failure: Failure | None = None
    was_stopped: bool = False
    was_skipped: bool = False
    is_in_a_mark: bool = False
    """Whether a function's mark tells of this statement's failure, so that no remark needs to."""

    @property
    def request(self) -> RunStatement:
        statement = self.statement
        binds = tuple(statement.binds)
        return RunStatement(
            self.piece.name, statement.text, statement.first_line, binds, self.has_run
        )

    @property
    def line(self) -> int:
        """The line to blame for its failure: one of its own, even if it called a function."""
        start = self.statement.code_line
        end = self.statement.first_line + self.statement.text.count("\n")
        blamed = self.failure.line if self.failure else None
        return blamed if blamed and blamed in range(start, end) else start

    @property
    def place(self) -> str:
        """Words by which the student can find that line."""
        code = quoted_line(self.piece.text, self.line)
        if self.piece.is_notebook:
            return f"At {code}"
        if self.piece.name in EXERCISES:
            return f"Line {self.line} in the editor of `{self.piece.name}`, {code}"
        return f"Line {self.line}, {code}"

    @property
    def report(self) -> str:
        return f"{self.place}: {self.failure.message}" if self.failure else ""


class Script:
    """The statements of all the pieces, in order."""

    def __init__(self, pieces: Sequence[CodePiece]) -> None:
        self.entries = [
            ScriptEntry(piece, statement)
            for piece in pieces
            for statement in statements(piece.text)
        ]
        self.is_slow = False
        """Its statements take so long that only those which the functions need are now run."""

    def to_run(self) -> Iterator[ScriptEntry]:
        """The statements that a new process should run, given how they have fared so far."""
        needed = self.needed_by(set(EXERCISES))
        stops = sum(entry.was_stopped for entry in self.entries)
        for entry in self.entries:
            if entry.was_stopped:
                continue
            can_wait = self.is_slow and entry not in needed
            has_lost_trust = stops >= MOST_STOPS and not entry.statement.defines
            if entry.statement.calls_something and (can_wait or has_lost_trust):
                entry.was_skipped = not entry.has_run
            else:
                yield entry

    def needed_by(self, functions: set[str]) -> set[ScriptEntry]:
        """The statements that make these functions, and all the names that they use."""
        needed = {entry for name in functions for entry in self.makers_of(name)}
        while True:
            names = {name for entry in needed for name in entry.statement.reads} - set(EXERCISES)
            more = {entry for entry in self.entries if entry.statement.binds & names} - needed
            if not more:
                return needed
            needed |= more

    def makers_of(self, name: str) -> list[ScriptEntry]:
        """A function's definitions, or else whatever imports or assigns its name."""
        naming = [entry for entry in self.entries if name in entry.statement.defines]
        defining = [entry for entry in naming if entry.statement.is_definition]
        assigning = [entry for entry in self.entries if name in entry.statement.assigns]
        # Its editor may hold something too broken to be known for either.
        in_its_editor = [entry for entry in self.entries if entry.piece.name == name]
        broken = [entry for entry in in_its_editor if not entry.statement.nodes]
        return defining or naming or assigning or broken[:1]

    def failure_to_make(self, name: str) -> Failure | None:
        """Why the function's last definition did not run. An earlier one is then out of date."""
        makers = self.makers_of(name)
        if not makers:
            return Failure(CallTrouble.MISSING, self.words_for_missing(name))
        last = makers[-1]
        return replace(last.failure, line=last.line) if last.failure else None

    def words_for_missing(self, name: str) -> str:
        words = f"There is no function called `{name}`."
        header = re.compile(rf"\bdef {name}\(")
        if any(header.search(entry.statement.text) for entry in self.entries):
            return f"{words} {WHERE_TO_DEFINE}"
        defined = {other for entry in self.entries for other in entry.statement.defines}
        others = sorted(defined - EXERCISES.keys())
        alike = [other for other in others if name in other.lower()]
        alike += get_close_matches(name, others, cutoff=0.8)
        return f"{words} If `{alike[0]}` is it, give it that name." if alike else words

    def explained(self, name: str, failure: Failure) -> Failure:
        """A function's failure, with the cause if that lies in a top-level statement."""
        if failure.trouble is CallTrouble.MISSING:
            return replace(failure, message=f"{failure.message} {WHERE_TO_DEFINE}")
        if failure.trouble in (CallTrouble.NOT_WRITTEN, CallTrouble.NOT_NUMBERS):
            return self.failure_of_lost_line(name) or failure
        if failure.trouble is not CallTrouble.RAISED:
            return failure
        needed = self.needed_by({name})
        for entry in self.entries:
            if entry.failure and entry in needed and entry not in self.makers_of(name):
                cause = f"It needs something that failed. {entry.report}"
                return replace(failure, message=f"{failure.message} {cause}")
        return failure

    def failure_of_lost_line(self, name: str) -> Failure | None:
        """The failure of a line that ended the function early, as it has lost its indent."""
        definition = self.makers_of(name)[-1]
        entry_below = dict(pairwise(self.entries))
        entry = entry_below.get(definition)
        if not (entry and entry.failure and entry.piece is definition.piece):
            return None
        statement = entry.statement
        if statement.defines or name in statement.reads:
            return None
        is_right_below = statement.code_line == statement.first_line
        if not (is_right_below or entry.piece.name == name):
            return None
        entry.is_in_a_mark = True
        advice = f"The line is at the left margin, so it is outside `{name}`. Indent it."
        return Failure(CallTrouble.SYNTAX, f"{entry.failure.message} {advice}", entry.line)

    @property
    def remarks(self) -> list[str]:
        """Sentences on the statements that failed, but for those that a function's mark tells."""
        told = {entry for name in EXERCISES for entry in self.makers_of(name)[-1:]}
        told |= {entry for entry in self.entries if entry.is_in_a_mark}
        remarks = [entry.report for entry in self.entries if entry.failure and entry not in told]
        if len(remarks) > MOST_REMARKS + 1:
            others = len(remarks) - MOST_REMARKS
            remarks[MOST_REMARKS:] = [f"{others} more statements outside the functions failed."]
        if any(entry.was_skipped for entry in self.entries):
            remarks.append("The code outside the functions is slow, so some of it was not run.")
        return remarks
