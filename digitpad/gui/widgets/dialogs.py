"""Questions for the user: which file, and what text.

A question that is cancelled gives None, or no files. `patterns` is a filter in Qt's form, such as
"Models (*.npz)".
"""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QLineEdit, QMessageBox, QWidget

from digitpad.store.writing import endings_of_formats

BETWEEN_WORDS = re.compile(r'[\s\x00-\x1f<>:"/\\|?*,“”-]+')  # and what a file's name cannot hold
LONGEST_NAME = 60  # letters; each may take four of the 255 bytes that a disk allows
ANY_FILE = "All files (*)"
HIDE_ENDINGS = QFileDialog.Option.HideNameFilterDetails  # a filter may list dozens


def file_to_open(parent: QWidget, title: str, patterns: str) -> Path | None:
    filters = f"{patterns};;{ANY_FILE}"
    name, _ = QFileDialog.getOpenFileName(parent, title, filter=filters, options=HIDE_ENDINGS)
    return Path(name) if name else None


def files_to_open(parent: QWidget, title: str, patterns: str) -> list[Path]:
    filters = f"{patterns};;{ANY_FILE}"
    names, _ = QFileDialog.getOpenFileNames(parent, title, filter=filters, options=HIDE_ENDINGS)
    return [Path(name) for name in names]


def as_file_name(words: str) -> str:
    """Make a name, with no ending, that every system allows for a file."""
    return BETWEEN_WORDS.sub("-", words.lower())[:LONGEST_NAME].strip("-.")


def file_to_save(parent: QWidget, title: str, suggestion: str, *other_endings: str) -> Path | None:
    """Ask where to save a file.

    `suggestion` is a name such as "model.npz", or a whole path. `other_endings`, such as ".csv",
    are the other formats that the user may choose. A name that ends in no format's ending, such
    as "rate 0.1", gains that of the chosen format.
    """
    usual_ending = Path(suggestion).suffix
    endings = {filter_of_format(ending): ending for ending in (usual_ending, *other_endings)}
    dialog = QFileDialog(parent, title, filter=";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggestion)
    path = name_with_ending(dialog, endings)
    dialog.deleteLater()
    return path


def name_with_ending(dialog: QFileDialog, ending_of_filter: Mapping[str, str]) -> Path | None:
    """Show a Save dialog until it gives a name that may be written to, or is cancelled.

    Qt's own default suffix will not do, since it is added to no name that has a dot in it.
    """
    known_endings = {*ending_of_filter.values(), *endings_of_formats()}
    usual_ending, *_ = ending_of_filter.values()  # a system's own dialog may name no filter
    keep_typed_name_whole(dialog, known_endings)
    while dialog.exec():
        typed = dialog.selectedFiles()[0]
        path = Path(typed.rstrip(". "))  # Windows allows neither at the end of a name
        if path.suffix.lower() not in known_endings:
            ending = ending_of_filter.get(dialog.selectedNameFilter(), usual_ending)
            path = Path(f"{path}{ending}")
        # The dialog has asked about overwriting only the name that was typed.
        may_overwrite_unasked = path != Path(typed) and os.path.lexists(path)
        if not may_overwrite_unasked or may_replace(dialog.parentWidget(), path):
            return path
    return None


def keep_typed_name_whole(dialog: QFileDialog, known_endings: Collection[str]) -> None:
    """Stop Qt's dialog from turning "rate 0.5" into "rate 0.svg" when a format is chosen."""
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    if field is None:  # the dialog is the system's own
        return
    typed = ""

    def remember(text: str) -> None:
        nonlocal typed
        typed = text

    def put_back() -> None:
        is_same_name = Path(field.text()).stem == Path(typed).stem
        if is_same_name and Path(typed).suffix.lower() not in known_endings:
            field.setText(typed)

    field.textEdited.connect(remember)
    dialog.filterSelected.connect(put_back)


def may_replace(parent: QWidget | None, path: Path) -> bool:
    box = QMessageBox(parent)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setWindowTitle("Replace the file?")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"“{path.name}” already exists. Do you want to replace it?")
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
    box.setDefaultButton(QMessageBox.StandardButton.No)
    answer = box.exec()
    box.deleteLater()
    return answer == QMessageBox.StandardButton.Yes


def lesson_to_add_to(parent: QWidget) -> Path | None:
    """Ask for a lesson file, old or new. An old one is added to, so nothing is overwritten."""
    dialog = QFileDialog(parent, "Choose a lesson, or name a new one", filter="Lessons (*.toml)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile("My lecture.toml")
    is_accepted = dialog.exec()
    dialog.deleteLater()
    if not is_accepted:
        return None
    typed = Path(dialog.selectedFiles()[0])
    return typed if typed.suffix.lower() == ".toml" else Path(f"{typed}.toml")


def filter_of(name: str, endings: Iterable[str]) -> str:
    """Write a filter in Qt's form, such as "Pictures (*.png *.jpg)"."""
    patterns = " ".join(f"*{ending}" for ending in endings)
    return f"{name} ({patterns})"


def filter_of_format(ending: str) -> str:
    """Turn an ending such as ".csv" into the filter "CSV files (*.csv)"."""
    return filter_of(f"{ending.removeprefix('.').upper()} files", [ending])


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "") -> str | None:
    """Ask for a line of text. `text` is in the field at the start."""
    answer, is_accepted = QInputDialog.getText(parent, title, prompt, text=text)
    return answer.strip() if is_accepted else None
