"""The one table of the window's actions, by menu."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from digitpad.course.lesson_files import read_lesson
from digitpad.errors import DigitpadError
from digitpad.gui import figure_saving, manual
from digitpad.gui.actions import Action, Entry, Submenu
from digitpad.gui.tabs import TABS
from digitpad.gui.transfers import receive
from digitpad.gui.widgets import dialogs
from digitpad.gui.widgets.text import menu_text
from digitpad.workspace import Workspace

if TYPE_CHECKING:
    from digitpad.gui.window import Window

Key = QKeySequence.StandardKey


def menus(window: Window) -> dict[str, list[Entry]]:
    work, looks, course = window.work, window.appearance, window.work.course
    pad, models, trainer, history = work.pad, work.models, work.trainer, work.history

    def is_several() -> bool:
        return len(pad.reading.characters) > 1

    def scheme(key: str, text: str) -> Action:
        return Action(
            key, text, partial(looks.set_scheme, key), checked=lambda: looks.scheme == key
        )

    # fmt: off
    return {
        "&File": [
            Action("open", "&Open…", partial(dialogs.open_file, window, work), [Key.Open],
                   "A table, arrays, an archive, drawings or a picture. You can drop it here too."),
            Action("open_folder", "Open &folder…", partial(dialogs.open_folder, window, work),
                   ["Ctrl+Shift+O"], "Pictures with a subfolder per class, or data files."),
            Action("open_lesson", "Open a &lesson…", partial(dialogs.open_lesson, window, work), [],
                   "A teacher’s lesson file. It stays in this list."),
            Action("open_plugin", "Open a &plug-in…", partial(dialogs.open_plugin, window, work)),
            Submenu("Open &recent", partial(recent_files, work)),
            None,
            Action("save_figure", "Save fi&gure…", partial(figure_saving.save_figure, window),
                   ["Ctrl+Shift+S"], "This view for a slide, as PNG, SVG or PDF.",
                   enabled=lambda: window.has_figure),
            Action("copy_figure", "&Copy figure", partial(figure_saving.copy_figure, window),
                   ["Ctrl+Shift+C"], enabled=lambda: window.has_figure),
            None,
            Action("quit", "&Quit", window.close, ["Ctrl+Q"]),
        ],
        "&Edit": [
            Action("undo", "&Undo", history.undo, [Key.Undo],
                   "Take back the last stroke, teaching or deleting.", "undo-2",
                   lambda: history.past),
            Action("redo", "&Redo", history.redo, ["Ctrl+Shift+Z", "Ctrl+Y"],
                   "Put back what was undone.", "redo-2", lambda: history.future),
            Action("clear", "&Clear the pad", pad.clear, ["Del", "Backspace", "Esc"],
                   "Wipe the pad."),
            None,
            Action("paste", "&Paste a picture",
                   lambda: receive(QApplication.clipboard().mimeData(), work), [Key.Paste]),
            Action("example", "Draw an &example", window.example.play, ["Ctrl+E"],
                   "Watch a digit being drawn and read."),
            Action("test_digit", "Try a &test digit", work.try_test_digit, ["Ctrl+T"],
                   "Try a real person’s digit that the model has never seen."),
            None,
            Action("previous_character", "Pre&vious character", lambda: pad.pick(pad.picked - 1),
                   ["Alt+Left"], enabled=is_several),
            Action("next_character", "&Next character", lambda: pad.pick(pad.picked + 1),
                   ["Alt+Right"], enabled=is_several),
            Action("join_characters", "&Join characters", pad.join, ["Ctrl+J"],
                   "Make one character of the picked one and its neighbour.", "fold-horizontal",
                   is_several),
            Action("split_character", "&Split the character", pad.split, ["Ctrl+K"],
                   "Make two characters of the picked one.", "unfold-horizontal",
                   lambda: len(pad.group) > 1 or pad.sheet.photo),
            Action("keep_all", "&Keep all characters", work.keep_characters, [],
                   "Add each character to My drawings, labelled as it was read.", "folder-plus",
                   is_several),
            Action("collect", "C&ollect a set of drawings",
                   lambda: work.collecting.start(work.teaching.classes)),
        ],
        "&Model": [
            Action("start", "&Train", work.train, ["Ctrl+R"], "Train a model with this recipe.",
                   "play", lambda: not trainer.active),
            Action("pause", "&Pause or resume", trainer.toggle_pause, ["Ctrl+P"],
                   "Hold the run after this epoch, or let it go on.", "", lambda: trainer.active),
            Action("step", "St&ep", work.step, ["Ctrl+Shift+R"],
                   "Train for one epoch, then pause."),
            Action("stop", "St&op", trainer.stop, ["Ctrl+."],
                   "End the run, and keep the model so far.", "", lambda: trainer.active),
            Action("learn_from_drawing", "&Learn from this drawing", work.learn_from_drawing, [],
                   "Watch one step of learning, on what is on the pad."),
            Action("copy_command", "&Copy command", partial(copy_command, work), [],
                   "Copy the terminal command that trains the same model.", "terminal"),
            None,
            Action("save_model", "&Save as…", partial(dialogs.save_model, window, work),
                   [Key.Save]),
            Action("rename_model", "&Rename…", partial(dialogs.rename_model, window, work),
                   enabled=lambda: models.is_own),
            Action("delete_model", "&Delete", models.delete,
                   enabled=lambda: models.is_own or models.unreadable),
            None,
            Action("open_model", "Open a &model file…", partial(dialogs.open_model, window, work)),
            Action("export_model", "E&xport…", partial(dialogs.export_model, window, work)),
        ],
        "&View": [
            *(Action(f"show_{key}", title, partial(work.tab_wanted.emit, key), [f"Ctrl+{number}"])
              for number, (key, (title, _)) in enumerate(TABS.items(), start=1)),
            Action("show_drawings", "My &drawings", work.show_gallery),
            None,
            scheme("system", "Follow the &system"),
            scheme("light", "&Light"),
            scheme("dark", "Dar&k"),
            None,
            Action("larger", "La&rger", partial(looks.step_zoom, 1), ["Ctrl++", "Ctrl+="]),
            Action("smaller", "S&maller", partial(looks.step_zoom, -1), ["Ctrl+-"]),
            Action("usual_size", "&Usual size", partial(looks.step_zoom, 0), ["Ctrl+0"]),
            None,
            Action("full_screen", "&Full screen", window.toggle_full_screen, ["F11"],
                   checked=window.isFullScreen),
            Action("show_pad", "Show the &pad", partial(window.toggle_side, 0), ["F7"],
                   checked=partial(window.shows_side, 0)),
            Action("show_tabs", "Show the &tabs", partial(window.toggle_side, 1), ["F8"],
                   checked=partial(window.shows_side, 1)),
        ],
        "&Lessons": [
            Action("lessons", "&All lessons", partial(work.tab_wanted.emit, "lessons"), ["Ctrl+L"],
                   "Short lessons, from the very start."),
            Submenu("&Go to", partial(lessons, work)),
            None,
            Action("back", "&Back", lambda: course.go(course.at - 1), ["Ctrl+Left"],
                   "The step before.", enabled=lambda: course.lesson and course.at),
            Action("next", "&Next", course.next, ["Ctrl+Right"], "The next step.",
                   enabled=lambda: course.lesson),
            Action("end_lesson", "&Leave the lesson", course.close, [],
                   "Go back to your own model. Your place is kept.", "x", lambda: course.lesson),
        ],
        "&Help": [
            Action("guide", "&Guide", partial(manual.show, window, work, "guide.md"), ["F1"]),
            Action("glossary", "G&lossary", partial(manual.show, window, work, "glossary.md"),
                   ["Shift+F1"]),
            None,
            Action("about", "&About digitpad", partial(manual.about, window)),
        ],
    }
    # fmt: on


def recent_files(work: Workspace) -> list[Entry]:
    names = work.sources.recent()
    entries: list[Entry] = [
        Action("recent", menu_text(n), partial(work.open, Path(n))) for n in names
    ]
    return entries or [Action("recent", "Nothing yet", bool, enabled=bool)]


def lessons(work: Workspace) -> list[Entry]:
    def entry(number: int, path: Path) -> Action:
        try:
            title = read_lesson(path).title
        except DigitpadError:
            title = path.name  # choosing it shows what is wrong
        return Action("lesson", f"{number}. {menu_text(title)}", partial(work.course.open, path))

    return [entry(number, path) for number, path in enumerate(work.course.paths(), start=1)]


def copy_command(work: Workspace) -> None:
    QApplication.clipboard().setText(work.form.command())
    work.messages.remark("The command is on the clipboard.")
