"""The one table of the window's actions, by menu."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.course.adding.adder import Adder
from digitpad.course.adding.seen_view import look_at_view
from digitpad.course.guide import Course
from digitpad.course.lesson_files import read_lesson
from digitpad.course.lesson_targets import PAD_PARTS, WHOLE_TAB
from digitpad.course.visit import Page
from digitpad.errors import DigitpadError
from digitpad.gui import figure_saving, manual
from digitpad.gui.actions import SEPARATOR, Action, Entry, Submenu
from digitpad.gui.course.adding_dialog import AddingDialog
from digitpad.gui.look.appearance import Appearance
from digitpad.gui.pad.example import Example
from digitpad.gui.pad.photo_window import PhotoWindow
from digitpad.gui.sides import Side, Sides
from digitpad.gui.tabs import TABS
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.transfers import copy_answer, receive
from digitpad.gui.undoing import Undoing
from digitpad.gui.view_figure import ViewFigure
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.text import menu_text
from digitpad.model.digit_likeness import is_of_digits
from digitpad.workspace.job import nothing

Key = QKeySequence.StandardKey

# What a French or Belgian keyboard's digit keys type without Shift. On a French PC the 6 types a
# minus, and Ctrl with that stays the key for Smaller.
UNDER_FRENCH_DIGITS = {1: "&", 2: "É", 3: '"', 4: "'", 5: "(", 6: "§", 7: "È", 0: "À"}


class MenuTable:
    """The menus' entries, for the workspace that the course has in hand and for its views."""

    def __init__(
        self,
        window: QWidget,
        course: Course,
        appearance: Appearance,
        sides: Sides,
        tabs: Pages,
        example: Example,
    ) -> None:
        self._window = window
        self._course = course
        self._work = course.work
        self._appearance = appearance
        self._sides = sides
        self._tabs = tabs
        self._figure = ViewFigure(course, sides, tabs)
        self._example = example
        self._adder = Adder(course)

    def by_title(self) -> dict[str, list[Entry]]:
        return {
            "&File": self._file_menu(),
            "&Edit": self._edit_menu(),
            "&Model": self._model_menu(),
            "&View": self._view_menu(),
            "&Lessons": self._lessons_menu(),
            "&Help": self._help_menu(),
        }

    # The menus are laid out by hand, so that they read as a table.
    # fmt: off

    def _file_menu(self) -> list[Entry]:
        window = self._window
        work = self._work
        return [
            Action("open", "&Open…", partial(dialogs.open_file, window, work), [Key.Open],
                   "A table, arrays, an archive, drawings or a picture. You can drop it here too.",
                   has_keys=lambda: not self._course.is_at_desk),
            Action("open_folder", "Open &folder…", partial(dialogs.open_folder, window, work),
                   ["Ctrl+Shift+O"], "Pictures with a subfolder per class, or data files."),
            Action("open_lesson", "Open a &lesson…", self._open_lesson,
                   hint="A teacher’s lesson file. It stays in this list."),
            Action("open_plugin", "Open a &plug-in…", partial(dialogs.open_plugin, window, work)),
            Submenu("Open &recent", self._recent_files),
            *(self._code_entries() if self._course.lesson else ()),
            SEPARATOR,
            Action("save_figure", "Save fi&gure…", self._save_figure, ["Ctrl+Shift+S"],
                   "This view for a slide, as PNG, SVG or PDF.",
                   enabled=self._figure.exists),
            Action("copy_figure", "&Copy figure", self._copy_figure, ["Ctrl+Shift+C"],
                   enabled=self._figure.exists),
            Action("add_to_lesson", "&Add to a lesson…", self._add_to_lesson, ["Ctrl+D"],
                   "Make this view the next step of a lesson of your own.",
                   icon="list-plus", enabled=self._can_add_to_lesson),
            SEPARATOR,
            Action("quit", "&Quit", window.close, ["Ctrl+Q"]),
        ]

    def _code_entries(self) -> list[Entry]:
        course = self._course
        return [
            SEPARATOR,
            Action("open_code", "Open &your code…",
                   partial(dialogs.open_code, self._window, course.desk), [Key.Open],
                   hint="Put a Python file’s functions into the editor. Nothing is run.",
                   enabled=lambda: course.is_at_desk, has_keys=lambda: course.is_at_desk),
            Action("save_code", "&Save your code…",
                   partial(dialogs.save_code, self._window, course.desk), [Key.Save],
                   hint="Write all five functions to one file, to hand in or to run elsewhere.",
                   enabled=lambda: course.is_at_desk, has_keys=lambda: course.is_at_desk),
        ]

    def _edit_menu(self) -> list[Entry]:
        work = self._work
        pad = work.pad
        undoing = Undoing(self._tabs, self._course)

        def has_several() -> bool:
            return len(pad.reading.characters) > 1

        return [
            Action("undo", "&Undo", undoing.undo, [Key.Undo],
                   "Take back the last stroke, teaching or deleting.",
                   icon="undo-2", enabled=undoing.can_undo),
            Action("redo", "&Redo", undoing.redo, ["Ctrl+Shift+Z", "Ctrl+Y"],
                   "Put back what was undone.", icon="redo-2", enabled=undoing.can_redo),
            Action("clear", "&Clear the pad", pad.clear, ["Del", "Backspace"],
                   "Wipe the pad.", enabled=self._can_clear),
            SEPARATOR,
            Action("copy_answer", "Copy the &answer", self._copy_answer, ["Ctrl+Shift+A"],
                   enabled=lambda: pad.reading.label),
            Action("paste", "&Paste a picture", self._paste, [Key.Paste]),
            Action("example", "Draw an &example", self._example.play, ["Ctrl+E"],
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

    def _model_menu(self) -> list[Entry]:
        window = self._window
        work = self._work
        trainer = work.trainer
        models = work.models
        return [
            Action("start", "&Train", work.train, ["Ctrl+R"], "Train a model with this recipe.",
                   icon="play", enabled=lambda: not trainer.active),
            Action("pause", "&Pause or resume", trainer.toggle_pause, ["Ctrl+P"],
                   "Hold the run after this epoch, or let it go on.",
                   enabled=lambda: trainer.active),
            Action("step", "St&ep", work.step, ["Ctrl+Shift+R"],
                   "Train for one epoch, then pause."),
            Action("stop", "St&op", trainer.stop, ["Ctrl+."],
                   "End the run, and keep the model so far.", enabled=lambda: trainer.active),
            Action("learn_from_drawing", "&Learn from this drawing", work.learn_from_drawing,
                   hint="Watch one step of learning, on what is on the pad."),
            Action("copy_command", "&Copy command", self._copy_command,
                   hint="Copy the terminal command that trains the same model.", icon="terminal"),
            SEPARATOR,
            Action("save_model", "&Save as…", partial(dialogs.save_model, window, work),
                   [Key.Save], has_keys=lambda: not self._course.is_at_desk),
            Action("rename_model", "&Rename…", partial(dialogs.rename_model, window, work),
                   enabled=lambda: models.is_own),
            Action("delete_model", "&Delete", models.delete,
                   enabled=lambda: models.is_own or models.unreadable),
            SEPARATOR,
            Action("open_model", "Open a &model file…", partial(dialogs.open_model, window, work)),
            Action("export_model", "E&xport…", partial(dialogs.export_model, window, work)),
        ]

    def _view_menu(self) -> list[Entry]:
        zoom = self._appearance.step_zoom
        sides = self._sides
        return [
            *self._tab_actions(),
            Action("show_drawings", "My &drawings", self._work.show_gallery),
            Action("enlarge_photo", "&Enlarge the photo", self._enlarge_photo, ["F9"],
                   "See the photo large, beside all that was read in it.",
                   enabled=lambda: self._work.pad.sheet.photo),
            SEPARATOR,
            self._scheme_action("system", "Follow the &system"),
            self._scheme_action("light", "&Light"),
            self._scheme_action("dark", "Dar&k"),
            SEPARATOR,
            Action("larger", "La&rger", partial(zoom, 1), ["Ctrl++", "Ctrl+="]),
            Action("smaller", "S&maller", partial(zoom, -1), ["Ctrl+-"]),
            Action("usual_size", "&Usual size", partial(zoom, 0), digit_keys(0)),
            SEPARATOR,
            Action("full_screen", "&Full screen", self._toggle_full_screen,
                   [Key.FullScreen, "F11", "F5", "Shift+F5"],  # a clicker starts a show with F5
                   checked=self._window.isFullScreen),
            Action("show_pad", "Show the &pad", partial(sides.toggle, Side.PAD), ["F7"],
                   enabled=self._has_whole_sides, checked=partial(sides.shows, Side.PAD)),
            Action("show_tabs", "Show the &tabs", partial(sides.toggle, Side.TABS), ["F8"],
                   enabled=self._has_whole_sides, checked=partial(sides.shows, Side.TABS)),
        ]

    def _lessons_menu(self) -> list[Entry]:
        course = self._course
        return [
            Action("lessons", "&All lessons", self._list_lessons, ["Ctrl+L"],
                   "Short lessons, from the very start."),
            Action("resume", "&Continue", course.resume, ["Ctrl+Shift+L"],
                   enabled=lambda: not course.lesson),
            Submenu("&Go to", self._lesson_actions),
            Action("review", "Re&view", course.open_review,
                   hint="Mixed questions from all over the course, beginning with your misses."),
            Action("return_to_review", "Back to the revie&w", course.return_to_review,
                   hint="See how the review went.", enabled=lambda: course.can_return_to_review),
            SEPARATOR,
            Action("first_step", "&First step", partial(course.go, 0),
                   enabled=lambda: course.step_index > 0),
            Action("back", "&Back", course.back, ["PgUp", "Ctrl+Left"], "The step before.",
                   enabled=lambda: course.step_index > 0 or course.page is not Page.STEP),
            Action("next", "&Next", course.next, ["PgDown", "Ctrl+Right"], "The next step.",
                   enabled=self._has_next_page),
            Action("show_me", "&Show me", course.show_me,
                   hint="See the answer. You can put it right on a later visit, or in the review.",
                   enabled=lambda: course.can_show_me),
            Action("try_again", "&Try again", course.try_again, hint="Have another go, afresh.",
                   enabled=lambda: course.attempt and course.attempt.can_try_again),
            Action("restore_step", "&Reset this step", course.restore_step,
                   hint="Put everything back as this step set it up.",
                   enabled=lambda: course.lesson and course.page is Page.STEP),
            SEPARATOR,
            Action("end_lesson", "&Leave the lesson", self._leave_lesson,
                   hint="Go back to your own work. Your place is kept.",
                   icon="x", enabled=lambda: course.lesson),
        ]

    # fmt: on

    def _help_menu(self) -> list[Entry]:
        # The manual's window may outlast a lesson, so it works in the user's workspace.
        show_page = partial(manual.show, self._window, self._course.users_work)
        return [
            Action("guide", "&Guide", partial(show_page, "guide.md"), ["F1"]),
            Action("glossary", "G&lossary", partial(show_page, "glossary.md"), ["Shift+F1"]),
            SEPARATOR,
            Action("about", "&About digitpad", partial(manual.about, self._window)),
        ]

    # Entries that are worked out

    def _tab_actions(self) -> list[Entry]:
        show_tab = self._work.tab_wanted.emit
        return [
            Action(f"show_{key}", tab.title, partial(show_tab, key), digit_keys(number))
            for number, (key, tab) in enumerate(TABS.items(), start=1)
        ]

    def _scheme_action(self, scheme: str, text: str) -> Action:
        choose = partial(self._appearance.set_scheme, scheme)
        return Action(scheme, text, choose, checked=lambda: self._appearance.scheme == scheme)

    def _recent_files(self) -> list[Entry]:
        names = self._work.sources.recent()
        if not names:
            return [Action("recent", "Nothing yet", nothing, enabled=lambda: False)]
        return [
            Action("recent", menu_text(name), partial(self._work.open, Path(name)))
            for name in names
        ]

    def _lesson_actions(self) -> list[Entry]:
        course = self._course
        return [
            Action("lesson", f"{number}. {menu_text(title_of(path))}", partial(course.open, path))
            for number, path in enumerate(course.bookmarks.paths(), start=1)
        ]

    def _can_clear(self) -> bool:
        """A stray key must not wipe a step's drawing, where there is no pad to draw it again."""
        return self._sides.shows(Side.PAD) or not self._course.lesson

    def _has_next_page(self) -> bool:
        """One click too many must not end a lecture, and show the class the teacher's own work."""
        course = self._course
        return course.lesson is not None and not (course.is_lecture and course.is_at_last_page)

    def _can_add_to_lesson(self) -> bool:
        shows_anything = any(self._sides.shows(side) for side in Side)
        return shows_anything and (self._tabs.picked in TABS or not self._sides.shows(Side.TABS))

    def _parts_in_view(self) -> Sequence[str] | None:
        """What is in view, as a step's `show` would say it."""
        step = self._course.step
        if step and step.show and step.tab == self._tabs.picked:
            return step.show
        if self._sides.shows_both:
            return None
        return PAD_PARTS if self._sides.shows(Side.PAD) else [WHOLE_TAB]

    def _has_whole_sides(self) -> bool:
        """Whether the user chooses what is shown. In a lesson, a step may do that."""
        return self._course.step is None or self._course.step.show is None

    # What the entries do

    def _list_lessons(self) -> None:
        self._course.close()
        self._course.users_work.tab_wanted.emit("lessons")

    def _leave_lesson(self) -> None:
        course = self._course
        has_a_place = course.page is Page.STEP and not course.is_review
        course.close()
        if has_a_place:
            ways = {"Back to the lesson": course.resume}
            course.users_work.messages.remark("Your place in the lesson is kept.", ways)

    def _open_lesson(self) -> None:
        path = dialogs.file_to_open(self._window, "Open a lesson", "Lessons (*.toml)")
        if path:
            self._course.add(path)

    def _save_figure(self) -> None:
        draw = self._figure.plotter()
        figure_saving.save_figure(self._window, self._work, draw, self._figure.file_name())

    def _add_to_lesson(self) -> None:
        if self._sides.shows(Side.TABS):
            tab = self._tabs.picked
            seen = look_at_view(self._work, tab, self._tabs.tab.view)
            title = TABS[tab].title
        else:  # a step has a tab even if it shows only the pad, and Why needs nothing more
            seen = look_at_view(self._work, "why", "")
            title = "The pad"
        AddingDialog(self._window, self._adder, seen, self._parts_in_view(), title).open()

    def _copy_figure(self) -> None:
        figure_saving.copy_figure(self._work, self._figure.plotter())

    def _copy_answer(self) -> None:
        copy_answer(self._work.pad.reading)
        self._work.messages.remark("The answer is on the clipboard.")

    def _enlarge_photo(self) -> None:
        PhotoWindow(self._window, self._work.pad).open()

    def _paste(self) -> None:
        receive(QApplication.clipboard().mimeData(), self._work)

    def _copy_command(self) -> None:
        QApplication.clipboard().setText(self._work.form.command())
        self._work.messages.remark("The command is on the clipboard.")

    def _toggle_full_screen(self) -> None:
        state = self._window.windowState()
        self._window.setWindowState(state ^ Qt.WindowState.WindowFullScreen)


def digit_keys(digit: int) -> list[str]:
    """Ctrl with a digit's key, also on keyboards where the digit itself needs Shift."""
    return [f"Ctrl+{digit}", f"Ctrl+{UNDER_FRENCH_DIGITS[digit]}"]


def title_of(lesson_path: Path) -> str:
    try:
        return read_lesson(lesson_path).title
    except DigitpadError:
        return lesson_path.name  # choosing the lesson shows what is wrong with it
