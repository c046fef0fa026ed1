"""Images of any size to 28 × 28: ink is framed as on the pad, and other things are resized."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from digitpad.engine.arrays import SIDE, Array
from digitpad.files.intake.levels import in_chunks
from digitpad.ink.strokes import BOX, CENTRE

THUMBNAIL = 40
BROADEST_STROKE = 11  # pixels of a thumbnail


def resized_picture(picture: Image.Image, side: int = SIDE) -> Array:
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return np.asarray(picture.convert("L").resize((side, side), Image.Resampling.BILINEAR))


def looks_like_ink(pictures: list[Image.Image]) -> bool:
    """Strokes are thin: wipe out whatever is, and little remains of a picture's edges."""
    images = np.array([resized_picture(picture, THUMBNAIL) for picture in pictures], np.int16)

    def edges(images: Array) -> Array:
        return np.asarray(sum(np.abs(np.diff(images, axis=a)).sum(axis=(1, 2)) for a in (1, 2)))

    def is_thin(bright: Array) -> Array:
        margin = BROADEST_STROKE - 1
        broad = np.pad(bright, ((0, 0), (margin, margin), (margin, margin)), mode="edge")
        for extreme in (np.minimum, np.maximum):
            for axis in (1, 2):
                windows = sliding_window_view(broad, BROADEST_STROKE, axis)
                broad = extreme.reduce(np.moveaxis(windows, 3, 0).copy())
        # A shadow's edge remains too, but then all that went is one bold figure on bare paper.
        marks = bright - broad
        peaks = marks.max(axis=(1, 2))
        is_lone = (marks > peaks[:, None, None] / 6).mean(axis=(1, 2)) < 0.1
        is_bold = edges(marks) > 0.45 * edges(bright)
        return np.asarray((edges(broad) <= 0.15 * edges(bright)) | (is_lone & is_bold))

    # Tracing ruins a picture of a thing, while resizing only blurs ink; so most must agree.
    return bool((is_thin(images) | is_thin(255 - images)).mean() >= 0.7)


def resampler(centres: Array, steps: Array, side: int) -> Array:
    """n × 28 × side: each new pixel is a mean of the old ones that it covers."""
    places = centres[:, None] + steps[:, None] * (np.arange(SIDE) - (SIDE - 1) / 2)
    reach = np.maximum(steps, 1)[:, None, None]
    tents = np.maximum(1 - np.abs(places[:, :, None] - np.arange(side)) / reach, 0)
    return np.asarray(tents / np.maximum(tents.sum(axis=2, keepdims=True), reach), np.float32)


def resized(images: Array) -> Array:
    side = images.shape[1]
    matrix = resampler(np.array([(side - 1) / 2]), np.array([side / SIDE]), side)[0]
    matrix /= matrix.sum(axis=1, keepdims=True)
    return in_chunks(lambda part: matrix @ images[part] @ matrix.T, images, (SIDE, SIDE))


def framed(images: Array) -> Array:
    """As MNIST was made: the ink fitted into 20 × 20, with its centre of mass in the middle."""
    side = images.shape[1]
    if side == BOX:  # that is MNIST without its margin
        margin = (SIDE - BOX) // 2
        return np.pad(images, ((0, 0), (margin, margin), (margin, margin)))

    def frame(part: slice) -> Array:
        ink = images[part].astype(np.float32)
        peaks = ink.max(axis=(1, 2), keepdims=True)
        inked = np.stack([(ink > peaks / 4).any(axis=axis) for axis in (2, 1)])
        extents = side - inked.argmax(axis=2) - inked[..., ::-1].argmax(axis=2)
        steps = extents.max(axis=0) / BOX
        down, across = (
            resampler(
                sums @ np.arange(side) / np.maximum(sums.sum(axis=1), 1)
                - steps * (CENTRE - (SIDE - 1) / 2),
                steps,
                side,
            )
            for sums in (ink.sum(axis=2), ink.sum(axis=1))
        )
        small = down @ ink @ across.swapaxes(1, 2)
        return np.asarray(small * (255 / np.maximum(small.max(axis=(1, 2), keepdims=True), 1)))

    return in_chunks(frame, images, (SIDE, SIDE))
