"""The one character in each picture of a data set, kept so that any pen can draw it."""

from dataclasses import dataclass, replace

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array, Images
from digitpad.engine.fast.blocks import in_blocks
from digitpad.files.formats.raw import Pictures
from digitpad.ink.pictures import as_mnist
from digitpad.ink.strokes import Figure, render_figures
from digitpad.reading.model import Model
from digitpad.reading.reader import Reader

PICTURES_AT_ONCE = 8


@dataclass(frozen=True)
class Traced:
    images: Images
    """Those that were 28 × 28 on black already."""
    figures: dict[int, Figure]

    @classmethod
    def of(cls, pictures: Pictures, judge: Model, is_guess: bool = False) -> "Traced":
        """`is_guess` says that the judge may know nothing of these classes."""
        images = np.zeros((pictures.count, SIDE, SIDE), np.uint8)
        figures: dict[int, Figure] = {}

        def trace(rows: slice) -> int:
            for row in range(pictures.count)[rows]:
                if (image := as_mnist(picture := pictures.decode(row))) is not None:
                    images[row] = image
                    continue
                found = (reader := Reader(judge)).find_in_picture(picture, single=True)
                if is_guess and reader.reading(found).unsure:
                    found = Reader(replace(judge, doubt=None)).find_in_picture(picture, single=True)
                figures[row] = [piece for group in found.groups for piece in group]
            return int(rows.stop)

        for done in in_blocks(trace, pictures.count, PICTURES_AT_ONCE):
            progress.report("Reading pictures", min(done / pictures.count, 1))
        return cls(images, figures)

    def __call__(self, pen: float) -> Array:
        if not self.figures:
            return self.images
        images = self.images.copy()
        images[list(self.figures)] = render_figures(list(self.figures.values()), pen)
        return images
