"""Open any data source. To add a format, write its reader and give it a line in FORMATS."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files import arrays, drawings, folders, gallery, idx, matlab, pictures, tables
from digitpad.files.places import RESOURCES
from digitpad.files.safety import FileError, reading
from digitpad.ink.strokes import Drawing


@dataclass(frozen=True)
class Format:
    kind: str
    endings: tuple[str, ...]
    read: Callable[[Path, Split], Dataset]


def or_gzipped(*endings: str) -> tuple[str, ...]:
    return *endings, *(f"{ending}.gz" for ending in endings)


FORMATS = (
    Format("a CSV file", or_gzipped(*tables.SUFFIXES), tables.read_table),
    Format("a zipped CSV file", (".zip",), tables.read_zipped_table),
    Format("an IDX file", or_gzipped("ubyte"), idx.read_idx),
    Format("a NumPy archive", (".npz",), arrays.read_npz),
    Format("a NumPy file", (".npy",), arrays.read_npy),
    Format("a MATLAB file", (".mat",), matlab.read_mat),
    Format("a file of drawings", or_gzipped(*drawings.SUFFIXES), drawings.read_drawings_data),
    Format("a database of drawings", (gallery.SUFFIX,), gallery.read_gallery_data),
    Format("a picture", pictures.SUFFIXES, pictures.read_picture_data),
)


def read_data(path: Path, split: Split) -> Dataset:
    """A file or a folder. Where it holds a training and a test part, `split` says which to read."""
    with reading(path, "data"):
        found = [FOLDER]
        if not path.is_dir():
            if path.stat().st_size == 0:
                raise InputError("it is empty.")
            found = [f for f in FORMATS if path.name.lower().endswith(f.endings)]
            if not found:
                endings = ", ".join(f.endings[0] for f in FORMATS).replace("ubyte", "-ubyte")
                raise InputError(f"its name does not end like data that can be read ({endings}).")
    with reading(path, found[0].kind):
        if not len(data := found[0].read(path, split)):
            raise InputError("it holds no images.")
        return data


def read_folder(folder: Path, split: Split) -> Dataset:
    # torchvision keeps its IDX files in MNIST/raw.
    for places in ([folder], [folder / "raw"], sorted(folder.glob("*/raw"))):
        places = [place for place in places if place.is_dir() and idx.idx_sets(place)]
        if len(places) > 1:
            names = ", ".join(place.parent.name for place in places)
            raise InputError(f"it holds several data sets ({names}); open one of them.")
        if places:
            return idx.read_idx_folder(places[0], split)
    return folders.read_picture_folder(folder, split)


FOLDER = Format("a folder of data", (), read_folder)


@cache
def read_mnist(split: Split) -> Dataset:
    data = read_data(RESOURCES / "mnist", split)
    data.images.flags.writeable = False  # everyone shares this copy
    return replace(data, name="MNIST")


def read_labelled_drawings(path: Path) -> list[Drawing]:
    """The strokes themselves, from a JSON Lines file or a gallery's database."""
    if path.suffix.lower() != gallery.SUFFIX:
        return list(drawings.read_drawings(path, need_labels=True))
    if not (stored := gallery.Gallery(path).drawings()):
        raise FileError(f"{path}: there are no drawings there.")
    return list(stored.values())
