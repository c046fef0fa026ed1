"""What a file is, when it was offered as a model and is no .npz."""

import re
import zipfile
from pathlib import Path

from digitpad.data.formats import format_of

WHAT_A_MODEL_IS = (
    "A model file is an .npz: one that digitpad saved, or weights for 784 pixels and their bias, "
    "as from numpy.savez(path, W=W, b=b)."
)
PICKLE = "a Python pickle (from PyTorch or scikit-learn, say), which can run code"

BY_START = {
    rb"version https://git-lfs": "a Git LFS stub, so the file itself was never downloaded",
    rb"\x93NUMPY": "a NumPy .npy file, which holds only one array",
    rb"\x89HDF\r\n": "an HDF5 file",
    rb"\x80[\x02-\x05]": PICKLE,
    rb"MATLAB \d": "a MATLAB file",
    rb"\x08[\x01-\x20][\x12\x1a\x22\x28\x32\x3a]": "an ONNX file",
    rb'.{4}\0{4}\{"': "a safetensors file",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture",
    rb"%PDF": "a PDF",
    rb"SQLite format": "an SQLite database",
    rb"\x1f\x8b|BZh|\xfd7zXZ": "a compressed file",
    rb"(?i)\s*<(!doctype html|html)": "a web page, saved in place of the file",
    rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[-\d"\[{\]])': "a JSON file",
}
BY_MEMBER = {
    r"digitpad-runs\.json": "a file of runs, which the window opens with File ▸ Open",
    r".*/data\.pkl": "a PyTorch file, which can run code",
    r"model\.weights\.h5": "a Keras file",
    r"\[Content_Types\]\.xml": "a workbook or another office document",
}
NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def other_format(path: Path) -> str:
    """A file's format in words, such as "an ONNX file". Empty for what is, or was, an .npz."""
    if path.is_dir():
        return "a folder"
    with path.open("rb") as file:
        start = file.read(200)
    if not start:
        return "empty"
    if start.startswith(b"PK"):
        return kind_of_archive(path)
    for mark, kind in BY_START.items():
        if re.match(mark, start, re.S):
            return kind
    ending = path.suffix.lower()
    known = format_of(path.name)
    if known and ending != ".npz":
        return known.kind
    if not NOT_TEXT.search(start):
        return "a text file"
    return "" if ending in ("", ".npz") else f"a {ending} file"


def kind_of_archive(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
    if names and all(name.endswith(".npy") for name in names):
        return ""
    for member, kind in BY_MEMBER.items():
        if any(re.fullmatch(member, name) for name in names):
            return kind
    return "a zip archive"
