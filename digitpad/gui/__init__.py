"""All of Qt and pyqtgraph. Views watch the signals of a workspace, and never call each other."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # or it would prefer PyQt6, where that is installed
