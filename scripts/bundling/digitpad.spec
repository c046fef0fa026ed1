# PyInstaller's recipe for dist/digitpad.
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
lazy += ["arro3.core", "arro3.io", "contourpy", "python_calamine", "pyqtgraph", "PySide6.QtTest"]
lazy += [f"matplotlib.backends.backend_{kind}" for kind in ("agg", "pdf", "svg")]

analysis = Analysis(
    [here / "start.py"],
    pathex=[root],
    hiddenimports=lazy,
    datas=[
        (root / "resources", "digitpad/resources"),
        (root / "docs", "digitpad/docs"),
        *collect_data_files("digitpad"),
        *collect_data_files("justmyresource_lucide"),
    ],
    # Libraries that ours use only if they are there.
    excludes=[
        *("digitpad.estimator", "hypothesis", "IPython", "mypy", "onnxruntime", "openpyxl"),
        *("pandas", "pyarrow", "pytest", "rich", "setuptools", "sklearn", "tkinter"),
    ],
)
code = PYZ(analysis.pure)

has_console = {"digitpad": True}
if sys.platform == "win32":
    has_console["digitpad-window"] = False
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in has_console.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="digitpad").name

extras = [root / "LICENSE", icon]
if sys.platform == "linux":
    extras.append(here / "digitpad.desktop")
for extra in extras:
    shutil.copy(extra, folder)
