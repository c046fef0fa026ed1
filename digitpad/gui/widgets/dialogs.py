"""Questions for the user."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from digitpad.data.formats import FORMATS
from digitpad.store import library
from digitpad.store.export.runs_file import SUFFIX as RUNS
from digitpad.workspace import Workspace


def file_to_open(parent: QWidget, title: str, patterns: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent,
        title,
        filter=f"{patterns};;All files (*)",
        options=QFileDialog.Option.HideNameFilterDetails,
    )
    return Path(name) if name else None


def files_to_open(parent: QWidget, title: str, patterns: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(
        parent,
        title,
        filter=f"{patterns};;All files (*)",
        options=QFileDialog.Option.HideNameFilterDetails,
    )
    return [Path(name) for name in names]


def open_file(parent: QWidget, work: Workspace) -> None:
    patterns = " ".join(f"*{ending}" for kind in FORMATS for ending in kind.endings) + f" *{RUNS}"
    kinds = f"Pictures, data, models, runs and lessons ({patterns} *.toml)"
    if paths := files_to_open(parent, "Open", kinds):
        work.open(*paths)


def open_plugin(parent: QWidget, work: Workspace) -> None:
    if path := file_to_open(parent, "Run a Python file of features or optimizers", "Python (*.py)"):
        work.open_plugins([path])


def open_lesson(parent: QWidget, work: Workspace) -> None:
    if path := file_to_open(parent, "Open a lesson", "Lessons (*.toml)"):
        work.course.add(path)


def open_folder(parent: QWidget, work: Workspace) -> None:
    if name := QFileDialog.getExistingDirectory(parent, "Open a folder"):
        work.open(Path(name))


def file_to_save(parent: QWidget, title: str, suggestion: str, *other_endings: str) -> Path | None:
    suffix = Path(suggestion).suffix
    endings = {f"{each[1:].upper()} files (*{each})": each for each in (suffix, *other_endings)}
    dialog = QFileDialog(parent, title, filter=";;".join(endings))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(endings[name]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # added before the dialog asks about overwriting
    dialog.selectFile(suggestion)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, title, prompt, text=text)
    return answer.strip() if accepted else None


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def save_model(parent: QWidget, work: Workspace) -> None:
    if name := ask_text(parent, "Save model", "Its name:", library.free_name("My model")):
        work.models.save_as(name)


def rename_model(parent: QWidget, work: Workspace) -> None:
    old = work.models.choice.name
    if (name := ask_text(parent, "Rename model", "Its new name:", old)) and name != old:
        work.models.rename(name)


def open_model(parent: QWidget, work: Workspace) -> None:
    if path := file_to_open(parent, "Open a model", "Models (*.npz)"):
        work.models.open_file(path)


def export_model(parent: QWidget, work: Workspace) -> None:
    if path := file_to_save(parent, "Export model", "model.npz", ".onnx", ".csv"):
        work.models.export(path)
