"""Questions for the user, and the menu entries that begin with one.

A question that is cancelled gives None, or no files. `patterns` is a filter in Qt's form, such as
"Models (*.npz)".
"""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from digitpad.course.homework.desk.desk import Desk
from digitpad.data.formats import FORMATS
from digitpad.store import library
from digitpad.store.export import runs_file
from digitpad.workspace import Workspace

ANY_FILE = "All files (*)"
CODE_ENDINGS = ".py", ".ipynb"
HIDE_ENDINGS = QFileDialog.Option.HideNameFilterDetails  # a filter may list dozens


def file_to_open(parent: QWidget, title: str, patterns: str) -> Path | None:
    filters = f"{patterns};;{ANY_FILE}"
    name, _ = QFileDialog.getOpenFileName(parent, title, filter=filters, options=HIDE_ENDINGS)
    return Path(name) if name else None


def files_to_open(parent: QWidget, title: str, patterns: str) -> list[Path]:
    filters = f"{patterns};;{ANY_FILE}"
    names, _ = QFileDialog.getOpenFileNames(parent, title, filter=filters, options=HIDE_ENDINGS)
    return [Path(name) for name in names]


def file_to_save(parent: QWidget, title: str, suggestion: str, *other_endings: str) -> Path | None:
    """Ask where to save a file.

    `suggestion` is a name such as "model.npz", or a whole path. `other_endings`, such as ".csv",
    are the other formats that the user may choose.
    """
    usual_ending = Path(suggestion).suffix
    endings = {filter_for(ending): ending for ending in (usual_ending, *other_endings)}
    dialog = QFileDialog(parent, title, filter=";;".join(endings))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(usual_ending)  # it is added before the dialog asks about overwriting
    dialog.selectFile(suggestion)
    return chosen_in(dialog)


def lesson_to_add_to(parent: QWidget) -> Path | None:
    """Ask for a lesson file, old or new. An old one is added to, so nothing is overwritten."""
    dialog = QFileDialog(parent, "Choose a lesson, or name a new one", filter="Lessons (*.toml)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setDefaultSuffix(".toml")
    dialog.selectFile("My lecture.toml")
    return chosen_in(dialog)


def chosen_in(dialog: QFileDialog) -> Path | None:
    is_accepted = dialog.exec()
    path = Path(dialog.selectedFiles()[0]) if is_accepted else None
    dialog.deleteLater()
    return path


def filter_for(ending: str) -> str:
    """Turn an ending such as ".csv" into the filter "CSV files (*.csv)"."""
    return f"{ending.removeprefix('.').upper()} files (*{ending})"


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    """Ask for a line of text. `text` is in the field at the start."""
    answer, is_accepted = QInputDialog.getText(parent, title, prompt, text=text)
    return answer.strip() if is_accepted else None


def open_file(parent: QWidget, work: Workspace) -> None:
    endings = [ending for file_format in FORMATS for ending in file_format.endings]
    endings += [runs_file.SUFFIX, ".toml"]
    patterns = " ".join(f"*{ending}" for ending in endings)
    paths = files_to_open(parent, "Open", f"Pictures, data, models, runs and lessons ({patterns})")
    if paths:
        work.open(*paths)


def open_folder(parent: QWidget, work: Workspace) -> None:
    name = QFileDialog.getExistingDirectory(parent, "Open a folder")
    if name:
        work.open(Path(name))


def open_plugin(parent: QWidget, work: Workspace) -> None:
    path = file_to_open(parent, "Run a Python file of features or optimizers", "Python (*.py)")
    if path:
        work.open_plugins([path])


def open_code(parent: QWidget, desk: Desk) -> None:
    patterns = " ".join(f"*{ending}" for ending in CODE_ENDINGS)
    path = file_to_open(parent, "Open your code", f"Python files and notebooks ({patterns})")
    if path:
        desk.open_file(path)


def save_code(parent: QWidget, desk: Desk) -> None:
    path = file_to_save(parent, "Save your code", "softmax_regression.py")
    if path:
        desk.save_file(path)


def open_model(parent: QWidget, work: Workspace) -> None:
    path = file_to_open(parent, "Open a model", "Models (*.npz)")
    if path:
        work.models.open_file(path)


def save_model(parent: QWidget, work: Workspace) -> None:
    name = ask_text(parent, "Save model", "Its name:", library.free_name("My model"))
    if name:
        work.models.save_as(name)


def rename_model(parent: QWidget, work: Workspace) -> None:
    old_name = work.models.choice.name
    new_name = ask_text(parent, "Rename model", "Its new name:", old_name)
    if new_name and new_name != old_name:
        work.models.rename(new_name)


def export_model(parent: QWidget, work: Workspace) -> None:
    path = file_to_save(parent, "Export model", "model.npz", ".onnx", ".csv")
    if path:
        work.models.export(path)
