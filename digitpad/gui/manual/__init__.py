"""The manual's pages, in a window of their own. They come with digitpad, and need no network."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from digitpad import __version__
from digitpad.gui.look import theme
from digitpad.gui.manual.manual_page import PICTURE_WIDTH, ManualPage
from digitpad.gui.widgets.controls import Segments
from digitpad.gui.widgets.layout import STRETCH, Card, column, row
from digitpad.gui.widgets.text import named
from digitpad.workspace import Workspace

PAGES = {
    "guide.md": "Guide",
    "glossary.md": "Glossary",
    "mathematics.md": "Mathematics",
    "commands.md": "Commands",
    "your-own.md": "Your own code",
    "formats.md": "File formats",
    "measurements.md": "Measurements",
    "installing.md": "Installing",
}
ABOUT = """<h3>digitpad {version}</h3>
<p>Draw a digit, watch softmax regression read it, and train your own. MIT licence.</p>
<p>The digits are the MNIST database, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges,
under CC BY-SA 3.0. The icons are Lucide’s, under the ISC licence.</p>
<p>Built with Qt for Python, NumPy, SciPy, pyqtgraph, matplotlib, scikit-image and Pillow.</p>"""

WINDOW_WIDTH = PICTURE_WIDTH + 110  # with the margins and the scroll bar
SHORTER_BY = 40  # than the main window


class Manual(QDialog):
    """The manual's window: a row of the pages' titles, above the open page."""

    def __init__(self, parent: QWidget, work: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle("digitpad’s manual")
        self.pages = Segments("manual_pages", "Pages", PAGES, self._open_picked_page)
        self._page = named(ManualPage(work), "manual", "The page")
        self._page.anchorClicked.connect(self.follow)
        layout = column(row(self.pages, STRETCH), Card(self._page))
        self.setLayout(layout.padded_all_round(theme.ROOM))
        self.resize(theme.px(WINDOW_WIDTH), parent.height() - theme.px(SHORTER_BY))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Page Up and Page Down scroll the page, even while the row of titles has the focus."""
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._page.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def restyle(self) -> None:
        self._open_picked_page()

    def follow(self, link: QUrl) -> None:
        """Open a page of the manual here, or any other link in the user's browser."""
        if link.isRelative():
            self.pages.show_pick(link.path())
            self._page.open(self.pages.picked, anchor=link.fragment())
        else:
            QDesktopServices.openUrl(link)

    def _open_picked_page(self) -> None:
        self._page.open(self.pages.picked)


def show(window: QWidget, work: Workspace, page: str) -> None:
    """Bring the window's one manual to the front, at a page such as "guide.md"."""
    manual = window.findChild(Manual) or Manual(window, work)
    manual.show()
    manual.follow(QUrl(page))
    manual.raise_()


def about(window: QWidget) -> None:
    QMessageBox.about(window, "About digitpad", ABOUT.format(version=__version__))
