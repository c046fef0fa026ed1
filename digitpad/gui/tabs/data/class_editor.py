"""The classes of a data set, to rename and to merge."""

from PySide6.QtWidgets import QWidget

from digitpad.workspace import Workspace


class ClassEditor(QWidget):
    """The body of the Classes page. It keeps itself up to date while it is in view."""

    def __init__(self, work: Workspace) -> None:
        super().__init__()
