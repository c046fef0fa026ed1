"""The manual's pages, in a window of their own. They come with digitpad, and need no network."""

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from digitpad import __version__
from digitpad.gui.look import theme
from digitpad.gui.manual.manual_page import PICTURE_WIDTH, ManualPage, Place
from digitpad.gui.manual.page_finders import Contents, FindBox
from digitpad.gui.manual.page_picker import PagePicker
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, column, panel, row
from digitpad.gui.widgets.text import named
from digitpad.workspace import Workspace

FIRST_PAGE = "guide.md"
ABOUT = """<h3>digitpad {version}</h3>
<p>Draw a digit, watch softmax regression read it, and train your own. MIT licence.</p>
<p>The digits are the MNIST database, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges,
under CC BY-SA 3.0. The icons are Lucide’s, under the ISC licence.</p>
<p>Built with Qt for Python, NumPy, SciPy, pyqtgraph, matplotlib, scikit-image and Pillow.</p>"""

SIDE_WIDTH = 210  # of the find box and the headings
WINDOW_WIDTH = SIDE_WIDTH + PICTURE_WIDTH + 120  # with the margins and the scroll bar
MOST_FOR_SIDE = 0.3  # as a share of the window
SMALLEST_SIZE = QSize(480, 360)
SMALLER_BY = 40  # than the main window, at least


class Manual(QDialog):
    """The manual's window: a row of the pages' titles, above the open page and its headings."""

    def __init__(self, parent: QWidget, work: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle("digitpad’s manual")
        self._stand_apart()
        self._places_left: list[Place] = []
        self._pages = PagePicker(self._open_picked_page)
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
        find_box.page_wanted.connect(lambda page: self._go_to(Place(page)))
        QShortcut(QKeySequence.StandardKey.Find, self, find_box.take_focus)
        self._side = panel(column(find_box, find_box.outcome, Contents(self._page)))

        top = row((self._pages, 1), self._back)
        layout = column(top, row(self._side, Card(self._page), gap=theme.ROOM))
        self.setLayout(layout.padded_all_round(theme.ROOM))
        self.setMinimumSize(SMALLEST_SIZE)  # the layout's own would grow with the zoom
        width = min(theme.px(WINDOW_WIDTH), parent.width() - theme.px(SMALLER_BY))
        self.resize(width, parent.height() - theme.px(SMALLER_BY))

    def _stand_apart(self) -> None:
        """Let the main window come in front of this one, and leave it usable beside a dialog."""
        self.setWindowFlags(Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)  # it ends with the main window
        self.create()  # this makes the handle
        self.windowHandle().setTransientParent(None)  # type: ignore[arg-type]

    def open_page(self, page: str) -> None:
        """Turn to a page, unless it is open. With "", only a new manual turns, to the guide."""
        open_page = self._page.place.page
        wanted = page or open_page or FIRST_PAGE
        if wanted != open_page:
            self._go_to(Place(wanted))
        self._page.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_side()

    def _fit_side(self) -> None:
        most = round(self.width() * MOST_FOR_SIDE)
        self._side.setFixedWidth(min(theme.px(SIDE_WIDTH), most))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Page Up and Page Down scroll the page, even from the row of titles or the find box."""
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._page.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def restyle(self) -> None:
        self._fit_side()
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


def show(window: QWidget, work: Workspace, page: str = "") -> None:
    """Bring the window's one manual to the front, at this page or else where it was left."""
    manual = window.findChild(Manual) or Manual(window, work)
    manual.setWindowState(manual.windowState() & ~Qt.WindowState.WindowMinimized)
    manual.show()
    manual.open_page(page)
    manual.raise_()
    manual.activateWindow()


def about(window: QWidget) -> None:
    QMessageBox.about(window, "About digitpad", ABOUT.format(version=__version__))
