"""Picture files."""

import threading
import warnings
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from digitpad.engine.arrays import SIDE
from digitpad.errors import InputError
from digitpad.files.formats.raw import Pictures, Raw
from digitpad.files.safety import decoding, reading
from digitpad.ink.pictures import SHRUNK_BY, WORKING_SIDE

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
KIND = "a PNG, JPEG, HEIC, AVIF, BMP, GIF, TIFF, WebP or PNM picture"
ONE_AT_A_TIME = threading.Lock()  # threads would undo one another's filters for warnings
MAX_PIXELS = 120_000_000
TOO_LARGE = f"it is larger than the limit of {MAX_PIXELS // 10**6} megapixels."


def read_pictures(*paths: Path) -> Raw:
    pictures = Pictures(len(paths), lambda row: decode(paths[row], paths[row]))
    return Raw(pictures, sources=[str(path) for path in paths])


def decode(source: Path | IO[bytes], name: Path | str) -> Image.Image:
    """In mode L, RGB or RGBA, the right way up, and shrunk to a working size."""
    # Pillow warns of large pictures, for which there is a limit here, and of odd EXIF tags.
    with reading(name, KIND), decoding(), ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
        try:
            with opened(source) as file:
                if file.width * file.height > MAX_PIXELS:
                    raise InputError(TOO_LARGE)
                longer = max(file.size)
                # A JPEG can decode at a lower size.
                width, height = (side * WORKING_SIDE // longer * 3 // 4 + 1 for side in file.size)
                file.draft(None, (width, height))
                picture = ImageOps.exif_transpose(file)
        except Image.DecompressionBombError:
            raise InputError(TOO_LARGE) from None
        if picture.mode[0] in "IF":
            picture = eight_bit(picture)
        if picture.mode not in ("L", "RGB") or picture.has_transparency_data:
            picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture = picture.reduce(-(-max(picture.size) // WORKING_SIDE))
        picture.info = {SHRUNK_BY: longer / max(picture.size)}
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
    """From 16 bits or more, which `convert` would clip."""
    values = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
    peak = float(values.max())
    white = next(top for top in (1, 255, peak) if peak <= top)
    if values.shape == (SIDE, SIDE) and white > 255:
        white = 65535
    return Image.fromarray(np.rint(values * (255 / white)).clip(0, 255).astype(np.uint8))
