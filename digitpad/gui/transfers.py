"""What is dropped on the window or pasted into it, and what is copied from the pad."""

from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader
from PySide6.QtWidgets import QApplication

from digitpad.gui.widgets.images import png_bytes
from digitpad.model.trained import Reading
from digitpad.store.export.answer_text import rows_with_values
from digitpad.workspace import Workspace

PASTED_NAME = "The pasted picture"
JPEG = "image/jpeg"
# A program may offer one picture in many formats. Those that lose no detail come first.
PICTURE_FILES = ("image/png", "image/tiff", "image/heic", "image/avif", "image/webp", JPEG)


def copy_answer(reading: Reading) -> None:
    """Put every row of a reading on the clipboard, with the value of each sum."""
    QApplication.clipboard().setText("\n".join(rows_with_values(reading)))


def local_files(content: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]


def is_welcome(content: QMimeData) -> bool:
    has_picture = content.hasImage() or any(map(content.hasFormat, PICTURE_FILES))
    return has_picture or bool(local_files(content))


def receive(content: QMimeData | None, work: Workspace) -> None:
    if content is None or not is_welcome(content):
        work.messages.error("There is no picture or file to paste.")
        return
    paths = local_files(content)
    if paths:
        work.open(*paths)
    else:
        receive_picture(content, work)


def receive_picture(content: QMimeData, work: Workspace) -> None:
    """The picture's own file is preferred, since it says which way is up and a QImage does not."""
    file = picture_file(content)
    if file:
        work.open_picture(lambda: BytesIO(file), PASTED_NAME)
    else:
        image = QImage(content.imageData() or QImage())
        work.open_picture(lambda: BytesIO(png_bytes(image)), PASTED_NAME)


def picture_file(content: QMimeData) -> bytes:
    """Return the bytes of the best file that is offered, or no bytes if there is none."""
    # Other formats that are offered beside a turned JPEG were made from it, and may lie sideways.
    formats = (JPEG,) if has_turned_jpeg(content) else PICTURE_FILES
    for name in filter(content.hasFormat, formats):
        file = bytes(content.data(name).data())
        if file:
            return file
    return b""


def has_turned_jpeg(content: QMimeData) -> bool:
    if not content.hasFormat(JPEG):
        return False
    file = QBuffer()
    file.setData(content.data(JPEG))
    turn = QImageReader(file).transformation()
    return turn != QImageIOHandler.Transformation.TransformationNone
