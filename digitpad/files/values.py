"""Pixels and labels, from the many ways in which files spell them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.dataset import Split
from digitpad.errors import InputError

MAX_LABEL = 100
NUMBER = re.compile(r"-?\d+([.,]\d+(e[-+]?\d\d?)?|e[-+]\d\d)", re.ASCII | re.IGNORECASE)
NO_VALUE = re.compile(r"|nan|NaN|-?inf|NA|n/a|N/A|NULL|#N/A|#[A-Z/0]+[!?]")  # as programs write it
WIDE_DIGITS = str.maketrans("０１２３４５６７８９．", "0123456789.")  # noqa: RUF001


def label_text(value: object) -> str | None:
    """A label as text, with 7.0 as "7". None for one that is missing."""
    text = "" if value is None else str(value).strip()
    if (narrow := text.translate(WIDE_DIGITS)).replace(".", "", 1).isdecimal():
        text = narrow
    if NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    if len(text) > MAX_LABEL:
        raise InputError(f"the label “{text[:20]}…” is longer than {MAX_LABEL} characters.")
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
        raise InputError(f"the label {text!a} holds a control character.")
    return None if NO_VALUE.fullmatch(text) else text


def one_hot_labels(table: Array, names: Sequence[str], rows: Sequence[int]) -> list[str]:
    wrong = ((table == 1).sum(axis=1) != 1) | ((table != 0).sum(axis=1) != 1)
    if wrong.any():
        raise InputError(
            f"row {rows[int(wrong.argmax())]:,}: a one-hot label needs one 1 among 0s."
        )
    return [names[column] for column in table.argmax(axis=1)]


def to_images(chunks: Iterable[tuple[Array, Sequence[int]]]) -> Array:
    """uint8 images from chunks of rows of 784 values, each with its rows' numbers for messages.

    Whether the values run to 1 or to 255 is known only at the end. So that no chunk has to be kept
    as floats until then, each row is scaled by its own evidence, and corrected afterwards.
    """
    pixels, peaks, first_bright = bytearray(), [], None
    for values, rows in chunks:
        low, peak = values.min(axis=1), values.max(axis=1).astype(float)
        if (wrong := ~((low >= 0) & (peak <= 255))).any():
            at = int(wrong.argmax())
            value = low[at] if low[at] < 0 else peak[at]
            cause = "is NaN" if np.isnan(value) else f"is {value:g}, outside 0–255 and 0–1"
            raise InputError(f"row {rows[at]:,}: a pixel {cause}.")
        dim = peak <= 1.0001
        if first_bright is None and not dim.all():
            at = int(dim.argmin())
            first_bright = f"row {rows[at]:,}: a pixel is {peak[at]:g}"
        if values.dtype.kind == "f" or dim.any():
            values = np.rint(values * np.where(dim, 255, 1).astype(np.float32)[:, None])
        pixels += values.astype(np.uint8).tobytes()
        peaks.append(peak)
    if not pixels:
        raise InputError("it holds no images.")
    images, peak = np.frombuffer(pixels, np.uint8).reshape(-1, SIDE, SIDE), np.concatenate(peaks)
    dim = (peak > 0) & (peak <= 1.0001)
    if first_bright:
        if dim.sum() >= (peak > 1.0001).sum():
            raise InputError(f"{first_bright}, but the other rows run from 0 to 1.")
        if peak.max() <= 16:
            raise InputError(f"{first_bright}, and none is over 16; scale them to 0–255 or 0–1.")
        images[dim] = images[dim] > 127
    return images


def right_way_up(images: Array, file_name: str) -> Array:
    """EMNIST's images are stored transposed, and nothing but the file's name tells."""
    is_emnist = file_name.lower().startswith("emnist-")
    return np.ascontiguousarray(images.swapaxes(1, 2)) if is_emnist else images


def split_of(name: str) -> Split | None:
    """The split that a file, folder or array is named for."""
    words = set(
        re.findall(r"t10k|[a-z]+", re.sub("(?<=[a-zX])(?=[Tt](rain|est))", " ", name).lower())
    )
    if words & {"train", "training"}:
        return "training"
    return "test" if words & {"test", "testing", "t10k"} else None


def pick_split(names: Sequence[str], wanted: Split, what: str) -> tuple[str, Split | None]:
    """Of several parts in one source, the one to read; and its split, if both are there."""
    if len(names) == 1:
        return names[0], None
    if len(matches := [name for name in names if split_of(name) == wanted]) != 1:
        listed = ", ".join(sorted(matches or names)[:6])
        raise InputError(f"it holds several {what} ({listed}); give the {wanted} one by itself.")
    return matches[0], wanted
