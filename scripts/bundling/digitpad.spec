# PyInstaller's recipe for dist/digitpad.
import re
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

here = Path(SPECPATH)
root, icon = here.parent.parent, str(Path(workpath) / "digitpad.png")
reader = QImageReader(str(root / "resources/icon.svg"))
reader.setScaledSize(QSize(256, 256))
reader.read().save(icon)

# What is imported on first use is out of PyInstaller's sight. Plug-ins can use these too.
lazy = [
    module
    for package in ("digitpad", "skimage", "scipy.ndimage", "scipy.io")
    for module in collect_submodules(package, lambda name: "tests" not in name.split("."))
]
lazy += ["contourpy", "python_calamine", "pyqtgraph", "PySide6.QtTest"]
lazy += [f"matplotlib.backends.backend_{kind}" for kind in ("agg", "pdf", "svg")]

found = Analysis(
    [here / "start.py"],
    pathex=[root],
    hiddenimports=lazy,
    datas=[
        (root / "resources", "digitpad/resources"),
        (root / "docs", "digitpad/docs"),
        *collect_data_files("digitpad"),
        *collect_data_files("lucide"),
    ],
    # Libraries that ours use only if they are there.
    excludes=[
        *("digitpad.estimator", "hypothesis", "IPython", "mypy", "onnxruntime", "openpyxl"),
        *("pandas", "pytest", "rich", "setuptools", "sklearn", "tkinter"),
    ],
)
unused = re.compile(r"pyarrow.(include|src|tests)|arrow.*flight")
binaries, datas = ([f for f in part if not unused.search(f[0])] for part in (found.binaries, found.datas))
code = PYZ(found.pure)
consoles = {"digitpad": True} | ({"digitpad-window": False} if sys.platform == "win32" else {})
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="digitpad").name
for extra in [root / "LICENSE", icon] + [here / "digitpad.desktop"] * (sys.platform == "linux"):
    shutil.copy(extra, folder)
