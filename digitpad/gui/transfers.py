"""What is dropped on the window or pasted into it."""

from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from digitpad.gui.widgets.dialogs import png_bytes
from digitpad.workspace import Workspace


def local_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def is_welcome(content: QMimeData) -> bool:
    return bool(local_files(content)) or content.hasImage()


def receive(content: QMimeData | None, work: Workspace) -> None:
    if content is None or not is_welcome(content):
        work.messages.error("There is no picture or file to paste.")
    elif paths := local_files(content):
        work.open(*paths)
    else:
        image, name = QImage(content.imageData()), "The pasted picture"
        work.open_picture(lambda: BytesIO(png_bytes(image)), name)
