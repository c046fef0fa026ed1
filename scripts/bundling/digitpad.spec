# PyInstaller's recipe for dist/digitpad.
import re
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

here = Path(SPECPATH)
root = here.parent.parent
icon = str(Path(workpath) / "digitpad.png")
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

analysis = Analysis(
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
binaries = [entry for entry in analysis.binaries if not unused.search(entry[0])]
datas = [entry for entry in analysis.datas if not unused.search(entry[0])]
code = PYZ(analysis.pure)

has_console = {"digitpad": True}
if sys.platform == "win32":
    has_console["digitpad-window"] = False
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in has_console.items()
]
folder = COLLECT(*programs, binaries, datas, name="digitpad").name

extras = [root / "LICENSE", icon]
if sys.platform == "linux":
    extras.append(here / "digitpad.desktop")
for extra in extras:
    shutil.copy(extra, folder)
