"""Picture files."""

import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from digitpad.data.formats.raw import Raw, StoredPictures
from digitpad.data.safety import check_rows, decoding, reading
from digitpad.engine.arrays import SIDE
from digitpad.errors import InputError
from digitpad.ink.seeing import SHRUNK_BY, WORKING_SIDE

FORMATS = {
    "PNG": ".png",
    "JPEG": ".jpg .jpeg .jpe .jfif",
    "BMP": ".bmp",
    "GIF": ".gif",
    "TIFF": ".tif .tiff",
    "WEBP": ".webp",
    "PPM": ".pnm .pbm .pgm .ppm",
}
PHONE_FORMATS = {"AVIF": ".avif", "HEIF": ".heic .heif .hif"}
SUFFIXES = tuple(" ".join((FORMATS | PHONE_FORMATS).values()).split())
PAGED_SUFFIXES = (".tif", ".tiff", ".gif", ".webp", ".avif", ".heic", ".heif", ".hif")
KIND = "a PNG, JPEG, HEIC, AVIF, BMP, GIF, TIFF, WebP or PNM picture"
ONE_AT_A_TIME = threading.Lock()  # threads would undo one another's filters for warnings
MAX_PIXELS = 120_000_000
TOO_LARGE = f"it is larger than the limit of {MAX_PIXELS // 10**6} megapixels."


def read_pictures(*paths: Path) -> Raw:
    """A row for each picture, and for each page of a file that has several."""
    pages: list[tuple[Path, int]] = []
    for path in paths:
        # Opening each of a folder's thousands of PNG files twice would be slow.
        may_have_pages = len(paths) == 1 or path.suffix.lower() in PAGED_SUFFIXES
        count = count_pages(path) if may_have_pages else 1
        check_rows(len(pages) + count)
        pages += [(path, page) for page in range(count)]

    def decode_row(row: int) -> Image.Image:
        path, page = pages[row]
        return decode(path, f"{path}, page {page + 1}" if page else path, page)

    return Raw(StoredPictures(len(pages), decode_row), sources=[str(path) for path, _ in pages])


def count_pages(source: Path | IO[bytes]) -> int:
    """A file that cannot be opened counts as one page, and decoding that tells what is wrong."""
    with suppress(InputError), opening(""), opened(source) as file:
        if file.format != "MPO":  # a phone's JPEG, whose other frames are previews and depth maps
            return int(getattr(file, "n_frames", 1))
    return 1


@contextmanager
def opening(name: Path | str) -> Iterator[None]:
    """Turn whatever Pillow raises into one message that names the file."""
    # Pillow warns of large pictures, for which there is a limit here, and of odd EXIF tags.
    with reading(name, KIND), decoding(), ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        try:
            yield
        except Image.DecompressionBombError:
            raise InputError(TOO_LARGE) from None


def decode(source: Path | IO[bytes], name: Path | str, page: int = 0) -> Image.Image:
    """A picture in mode L, RGB or RGBA, the right way up, and shrunk to a working size."""
    with opening(name):
        if isinstance(source, Path) and not source.stat().st_size:
            raise InputError("it is empty.")
        with opened(source) as file:
            if page:
                file.seek(page)
            if file.width * file.height > MAX_PIXELS:
                raise InputError(TOO_LARGE)
            longer = max(file.size)
            # A JPEG can decode at a lower size.
            width, height = (side * WORKING_SIDE // longer * 3 // 4 + 1 for side in file.size)
            file.draft(None, (width, height))
            return workable(file, longer)


def workable(picture: Image.Image, longer_side: int) -> Image.Image:
    """A copy that the reader can use. Places in it will be given as if its side were that long."""
    picture = ImageOps.exif_transpose(picture)
    if picture.mode[0] in "IF":
        picture = eight_bit(picture)
    if picture.mode not in ("L", "RGB") or picture.has_transparency_data:
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture = picture.reduce(math.ceil(max(picture.size) / WORKING_SIDE))
    picture.info = {SHRUNK_BY: longer_side / max(picture.size)}
    return picture


def opened(source: Path | IO[bytes]) -> Image.Image:
    try:
        return Image.open(source, formats=list(FORMATS))
    except UnidentifiedImageError:
        return Image.open(source, formats=phone_formats())


@cache
def phone_formats() -> list[str]:
    import pillow_heif

    pillow_heif.register_heif_opener()
    return list(PHONE_FORMATS)


def eight_bit(picture: Image.Image) -> Image.Image:
    """A picture of 16 bits or more in 8. Pillow's `convert` would clip it instead."""
    values = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
    peak = float(values.max())
    white = next(top for top in (1, 255, peak) if peak <= top)
    if values.shape == (SIDE, SIDE) and white > 255:
        white = 65535
    return Image.fromarray(np.rint(values * (255 / white)).clip(0, 255).astype(np.uint8))
