"""All of Qt and pyqtgraph. Panels watch the signals of `state`, and never call each other."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # or it would prefer PyQt6, where that is installed
