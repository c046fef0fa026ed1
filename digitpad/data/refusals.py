"""Files that people bring and that are never read: what each one is, and the way forward."""

import bz2
import gzip
import lzma
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

# By how a file begins, whatever it is called.
REFUSALS = {
    rb"version https://git-lfs": (
        "it is a Git LFS stub: the file itself was never downloaded. Run “git lfs pull”, or "
        "download it from the repository’s page."
    ),
    rb"\x80[\x02-\x05]|\(+(dp\d|lp\d|cnumpy)|cnumpy\.|PK\x03\x04.{26,200}?/data\.pkl": (
        "it is a Python pickle, which can run code and so is never opened. If you trust it, load "
        "it in Python and save its arrays with numpy.savez."
    ),
    rb"# (Created by Octave|name: \w+\s+# type:)|Octave-1-[LB]": (
        "it is in Octave’s own format. Load it there, and save it again with “save -v7”."
    ),
    rb"MATLAB 7\.3": "it is a MATLAB 7.3 file. Load it there, and save it again with “save -v7”.",
    rb"\x89HDF\r\n": "it is an HDF5 file. Read it with h5py, and save its arrays with numpy.savez.",
    rb"(?i)(\xef\xbb\xbf)?\s*(%[^\n]*\n\s*)*@relation": (
        "it is an ARFF file. Download its CSV or Parquet form, or save it as CSV from Weka."
    ),
    rb"%PDF": "it is a PDF. Export its page as a PNG or JPEG picture, or take a screenshot.",
    rb"(?i)\s*<(!doctype html|html)": (
        "it is a web page, saved in place of the file. Download the file itself, by its raw link."
    ),
    rb"7z\xbc\xaf|Rar!": "it is a 7z or RAR archive. Unpack it, and open the folder.",
}
OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}


def unpacked(file: Any) -> Any:
    """An open file's content. Browsers unpack a download and leave its name, so the bytes tell."""
    start = file.peek(8)
    for mark, opener in OPENERS.items():
        if start.startswith(mark):
            return opener(file)
    return file


def why_refused(path: Path) -> str:
    """Why a file of a kind in REFUSALS is never read. It is empty for any other file."""
    with suppress(OSError, EOFError, ValueError, lzma.LZMAError, zlib.error):
        if path.is_file():
            with path.open("rb") as file:
                start = unpacked(file).read(20_000)
            return next((why for mark, why in REFUSALS.items() if re.match(mark, start, re.S)), "")
    return ""
