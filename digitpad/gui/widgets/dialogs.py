"""Questions for the user, and saving a widget as a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from digitpad.files.formats import FORMATS
from digitpad.files.outputs import Kind, writing
from digitpad.gui.state import State
from digitpad.gui.state.job import Messages


def is_saved_view(path: Path) -> bool:
    return QImageReader(str(path)).text("Software") == "digitpad"


VIEW = Kind("a picture of the window", (".png",), is_saved_view)


def file_to_open(parent: QWidget, title: str, patterns: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent,
        title,
        filter=f"{patterns};;All files (*)",
        options=QFileDialog.Option.HideNameFilterDetails,
    )
    return Path(name) if name else None


def open_file(parent: QWidget, state: State) -> None:
    patterns = " ".join(f"*{ending}" for kind in FORMATS for ending in kind.endings)
    if path := file_to_open(parent, "Open", f"Pictures, data and models ({patterns})"):
        state.open(path)


def open_folder(parent: QWidget, state: State) -> None:
    if name := QFileDialog.getExistingDirectory(parent, "Open a folder"):
        state.open(Path(name))


def file_to_save(parent: QWidget, title: str, suggestion: str) -> Path | None:
    suffix = Path(suggestion).suffix
    dialog = QFileDialog(parent, title, filter=f"{suffix[1:].upper()} files (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # added before the dialog asks about overwriting
    dialog.selectFile(suggestion)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    answer, accepted = QInputDialog.getText(parent, title, prompt, text=text)
    return answer.strip() if accepted else None


def confirm_delete(parent: QWidget, what: str) -> bool:
    box = QMessageBox(QMessageBox.Icon.Question, "Delete", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"Delete {what}? This cannot be undone.")
    delete = box.addButton("Delete", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is delete


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def export_png(widget: QWidget, name: str, messages: Messages) -> None:
    if path := file_to_save(widget, "Save as a picture", f"{name}.png"):
        with messages.catching():
            image = widget.grab().toImage()
            image.setText("Software", "digitpad")
            with writing(path, VIEW) as file:
                file.write(png_bytes(image))
            messages.remark.emit(f"Saved {path}.")
