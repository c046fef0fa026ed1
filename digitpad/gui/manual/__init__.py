"""The manual's pages, in a window of their own. They come with digitpad, and need no network."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from digitpad import __version__
from digitpad.gui.look import theme
from digitpad.gui.manual.manual_page import PICTURE_WIDTH, ManualPage, Place
from digitpad.gui.manual.page_finders import Contents, FindBox
from digitpad.gui.widgets.controls import Button, Segments
from digitpad.gui.widgets.layout import STRETCH, Card, column, panel, row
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

SIDE_WIDTH = 210  # of the find box and the headings
WINDOW_WIDTH = SIDE_WIDTH + PICTURE_WIDTH + 120  # with the margins and the scroll bar
SMALLER_BY = 40  # than the main window, at least


class Manual(QDialog):
    """The manual's window: a row of the pages' titles, above the open page and its headings."""

    def __init__(self, parent: QWidget, work: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle("digitpad’s manual")
        self._places_left: list[Place] = []
        self._pages = Segments("manual_pages", "Pages", PAGES, self._open_picked_page)
        self._back = Button(
            "manual_back",
            "Back",
            "Go back to where you were (Alt+Left).",
            self._go_back,
            look="quiet",
            icon="chevron-left",
        )
        self._back.setAutoDefault(False)  # or Enter in the find box would press it
        QShortcut(QKeySequence("Alt+Left"), self, self._back.click)
        self._back.setEnabled(False)
        self._page = named(ManualPage(work), "manual", "The page")
        self._page.anchorClicked.connect(self.follow)
        find_box = FindBox(self._page)
        QShortcut(QKeySequence.StandardKey.Find, self, find_box.take_focus)
        self._side = panel(column(find_box, find_box.no_match, Contents(self._page)))
        self._side.setFixedWidth(theme.px(SIDE_WIDTH))

        top = row(self._pages, STRETCH, self._back)
        layout = column(top, row(self._side, Card(self._page), gap=theme.ROOM))
        self.setLayout(layout.padded_all_round(theme.ROOM))
        width = min(theme.px(WINDOW_WIDTH), parent.width() - theme.px(SMALLER_BY))
        self.resize(width, parent.height() - theme.px(SMALLER_BY))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Page Up and Page Down scroll the page, even from the row of titles or the find box."""
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._page.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def restyle(self) -> None:
        self._side.setFixedWidth(theme.px(SIDE_WIDTH))
        self._page.load(self._page.place)

    def follow(self, link: QUrl) -> None:
        """Open a page of the manual here, or any other link in the user's browser."""
        if link.isRelative():
            self._pages.show_pick(link.path())
            self._go_to(Place(self._pages.picked, anchor=link.fragment()))
            self._page.setFocus()
        else:
            QDesktopServices.openUrl(link)

    def _open_picked_page(self) -> None:
        self._go_to(Place(self._pages.picked))

    def _go_to(self, place: Place) -> None:
        here = self._page.place
        if here.page and here != place:
            self._places_left.append(here)
        self._open(place)

    def _go_back(self) -> None:
        self._open(self._places_left.pop())

    def _open(self, place: Place) -> None:
        self._pages.show_pick(place.page)
        self._back.setEnabled(bool(self._places_left))
        self._page.open(place)


def show(window: QWidget, work: Workspace, page: str) -> None:
    """Bring the window's one manual to the front, at a page such as "guide.md"."""
    manual = window.findChild(Manual) or Manual(window, work)
    manual.show()
    manual.follow(QUrl(page))
    manual.raise_()
    manual.activateWindow()


def about(window: QWidget) -> None:
    QMessageBox.about(window, "About digitpad", ABOUT.format(version=__version__))
