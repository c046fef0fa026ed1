"""The Model menu: training, and saving, opening and exporting models."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from digitpad.course.guide import Course
from digitpad.gui.actions import SEPARATOR, Action, Entry
from digitpad.gui.widgets import dialogs
from digitpad.store import library
from digitpad.workspace import Workspace

Key = QKeySequence.StandardKey


def model_menu(window: QWidget, course: Course) -> list[Entry]:
    work = course.work
    trainer = work.trainer
    models = work.models
    # fmt: off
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
        Action("copy_command", "&Copy command", partial(copy_command, work),
               hint="Copy the terminal command that trains the same model.", icon="terminal"),
        SEPARATOR,
        Action("save_model", "&Save as…", partial(save_model, window, work),
               [Key.Save], has_keys=lambda: not course.is_at_desk),
        Action("rename_model", "&Rename…", partial(rename_model, window, work),
               enabled=lambda: models.is_own),
        Action("delete_model", "&Delete", models.delete,
               enabled=lambda: models.is_own or models.unreadable),
        SEPARATOR,
        Action("open_model", "Open a &model file…", partial(open_model, window, work)),
        Action("export_model", "E&xport…", partial(export_model, window, work)),
    ]
    # fmt: on


def copy_command(work: Workspace) -> None:
    QApplication.clipboard().setText(work.form.command())
    work.messages.remark("The command is on the clipboard.")


def save_model(window: QWidget, work: Workspace) -> None:
    name = dialogs.ask_text(window, "Save model", "Its name:", library.free_name("My model"))
    if name:
        work.models.save_as(name)


def rename_model(window: QWidget, work: Workspace) -> None:
    old_name = work.models.choice.name
    new_name = dialogs.ask_text(window, "Rename model", "Its new name:", old_name)
    if new_name and new_name != old_name:
        work.models.rename(new_name)


def open_model(window: QWidget, work: Workspace) -> None:
    path = dialogs.file_to_open(window, "Open a model", "Models (*.npz)")
    if path:
        work.models.open_file(path)


def export_model(window: QWidget, work: Workspace) -> None:
    path = dialogs.file_to_save(window, "Export model", "model.npz", ".onnx", ".csv")
    if path:
        work.models.export(path)
