"""What is dropped on the window or pasted into it."""

from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from digitpad.gui.state import State
from digitpad.gui.widgets.dialogs import png_bytes


def local_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def is_welcome(content: QMimeData) -> bool:
    return bool(local_files(content)) or content.hasImage()


def receive(content: QMimeData | None, state: State) -> None:
    if content is None or not is_welcome(content):
        state.messages.error.emit("There is no picture or file to paste.")
    elif paths := local_files(content):
        state.open(paths[0])
        if paths[1:]:
            state.messages.remark.emit(f"Of the {len(paths)} files, opening {paths[0].name}.")
    else:
        image, name = QImage(content.imageData()), "The pasted picture"
        state.open_picture(lambda: BytesIO(png_bytes(image)), name)
