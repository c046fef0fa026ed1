"""The Edit menu: undo, and what can be done with the pad."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from digitpad.course.guide import Course
from digitpad.gui.actions import SEPARATOR, Action, Entry
from digitpad.gui.menus.undoing import Undoing
from digitpad.gui.pad.example import ExamplePlayer
from digitpad.gui.sides import Side, Sides
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.transfers import copy_answer, receive
from digitpad.model.digit_likeness import is_of_digits
from digitpad.workspace import Workspace

Key = QKeySequence.StandardKey


def edit_menu(course: Course, sides: Sides, tabs: Pages, example: ExamplePlayer) -> list[Entry]:
    work = course.work
    pad = work.pad
    undoing = Undoing(tabs, course)

    def has_several() -> bool:
        return len(pad.reading.characters) > 1

    def can_clear() -> bool:
        """A stray key must not wipe a step's drawing, where there is no pad to draw it again."""
        return sides.shows(Side.PAD) or not course.lesson

    # fmt: off
    return [
        Action("undo", "&Undo", undoing.undo, [Key.Undo],
               "Take back the last stroke, teaching or deleting.",
               icon="undo-2", enabled=undoing.can_undo),
        Action("redo", "&Redo", undoing.redo, ["Ctrl+Shift+Z", "Ctrl+Y"],
               "Put back what was undone.", icon="redo-2", enabled=undoing.can_redo),
        Action("clear", "&Clear the pad", pad.clear, ["Del", "Backspace"],
               "Wipe the pad.", enabled=can_clear),
        SEPARATOR,
        Action("copy_answer", "Copy the &answer", partial(copy_pads_answer, work), ["Ctrl+Shift+A"],
               enabled=lambda: pad.reading.label),
        Action("paste", "&Paste a picture", partial(paste, work), [Key.Paste]),
        Action("example", "Draw an &example", example.play, ["Ctrl+E"],
               "Watch a digit being drawn and read.",
               enabled=lambda: is_of_digits(work.models.current)),
        Action("test_digit", "Try a &test digit", work.try_test_digit, ["Ctrl+T"],
               "Try an image of the model’s data that it has never seen."),
        SEPARATOR,
        Action("previous_character", "Pre&vious character", lambda: pad.pick(pad.picked - 1),
               ["Alt+Left"], enabled=has_several),
        Action("next_character", "&Next character", lambda: pad.pick(pad.picked + 1),
               ["Alt+Right"], enabled=has_several),
        Action("join_characters", "&Join characters", pad.join, ["Ctrl+J"],
               "Make one character of the picked one and its neighbour.",
               icon="fold-horizontal", enabled=lambda: pad.can_join),
        Action("split_character", "&Split the character", pad.split, ["Ctrl+K"],
               "Make two characters of the picked one.",
               icon="unfold-horizontal", enabled=lambda: len(pad.group) > 1 or pad.sheet.photo),
        Action("keep_all", "&Keep all characters", work.keep_characters,
               hint="Add each character but the signs to My drawings, labelled as it was read.",
               icon="folder-plus", enabled=has_several),
        Action("collect", "C&ollect a set of drawings",
               lambda: work.collecting.start(work.teaching.classes)),
    ]
    # fmt: on


def copy_pads_answer(work: Workspace) -> None:
    copy_answer(work.pad.reading)
    work.messages.remark("The answer is on the clipboard.")


def paste(work: Workspace) -> None:
    receive(QApplication.clipboard().mimeData(), work)
