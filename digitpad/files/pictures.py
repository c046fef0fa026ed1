"""Picture files."""

import warnings
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.safety import reading
from digitpad.ink.pictures import WORKING_SIDE, digit_in

SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
    ".webp",
    ".pgm",
    ".ppm",
    ".heic",
)
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
MAX_PIXELS = 120_000_000
TOO_LARGE = f"it is larger than the limit of {MAX_PIXELS // 10**6} megapixels."


def read_picture(source: Path | IO[bytes], name: str | Path) -> Array:
    """The 28 × 28 image of the digit in a picture; all zeros if there is none."""
    with reading(name, "a PNG, JPEG, BMP, GIF, TIFF or WebP picture"):
        pixels = decode(source)
    return digit_in(pixels)


def decode(source: Path | IO[bytes]) -> Array:
    """Height × width × RGBA from 0 to 1, the right way up and shrunk to a working size."""
    try:
        # Pillow warns of large pictures, for which there is a limit here, and of odd EXIF tags.
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=FORMATS) as file:
            if file.width * file.height > MAX_PIXELS:
                raise InputError(TOO_LARGE)
            file.draft(None, (WORKING_SIDE, WORKING_SIDE))  # a JPEG can decode at a lower size
            picture = ImageOps.exif_transpose(file)
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    if picture.mode[0] in "IF":  # 16 bits or more, which `convert` would clip
        values = np.nan_to_num(np.asarray(picture, np.float32)).clip(0)
        peak = float(values.max())
        white = next(top for top in (1, 255, peak) if peak <= top)
        if values.shape == (SIDE, SIDE) and white > 255:
            white = 65535
        picture = Image.fromarray(np.rint(values * (255 / white)).clip(0, 255).astype(np.uint8))
    picture = picture.convert("RGBA").reduce(-(-max(picture.size) // WORKING_SIDE))
    return np.asarray(picture, np.float32) / 255


def read_picture_data(path: Path, split: Split) -> Dataset:
    return Dataset.of(str(path), read_picture(path, path)[None])
