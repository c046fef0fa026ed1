"""The manual's pages, in a window of their own. They come with digitpad, and need no network."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from digitpad import __version__
from digitpad.files.places import DOCS
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Segments
from digitpad.gui.widgets.layout import STRETCH, Card, column, row
from digitpad.gui.widgets.text import named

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
PICTURE_WIDTH = 720
ABOUT = """<h3>digitpad {version}</h3>
<p>Draw a digit, watch softmax regression read it, and train your own. MIT licence.</p>
<p>The digits are the MNIST database, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges,
under CC BY-SA 3.0. The icons are Lucide’s, under the ISC licence.</p>
<p>Built with Qt for Python, NumPy, SciPy, pyqtgraph, matplotlib, scikit-image and Pillow.</p>"""


class Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        ratio = self.devicePixelRatioF()
        picture = QImage(str(DOCS / QUrl(name).path()))
        if not picture.isNull():
            picture = picture.scaledToWidth(
                round(theme.px(PICTURE_WIDTH) * ratio), Qt.TransformationMode.SmoothTransformation
            )
            picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("digitpad’s manual")
        self.pages = Segments("manual_pages", "Pages", PAGES, self.restyle)
        self._text = named(Browser(openLinks=False), "manual", "The page")
        self._text.anchorClicked.connect(self._follow)
        self.setLayout(column(row(self.pages, STRETCH), Card(self._text)).padded(*[theme.ROOM] * 4))
        self.resize(theme.px(PICTURE_WIDTH + 110), parent.height() - theme.px(40))
        self.restyle()

    def restyle(self) -> None:
        text = (DOCS / self.pages.picked).read_text("utf-8")
        self._text.setMarkdown(re.sub(r"\[([^\]]+)\]\(\.\./[^)]+\)", r"\1", text))  # links to code
        block = self._text.document().begin()
        while block.isValid():
            form, cursor = block.blockFormat(), QTextCursor(block)
            if table := cursor.currentTable():
                rule(table)
            elif form.headingLevel():
                form.setTopMargin(theme.px(22))
                form.setBottomMargin(theme.px(6))
                cursor.setBlockFormat(form)
            block = block.next()

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        self.pages.pick(link.path())
        block = self._text.document().begin()
        while block.isValid():
            anchor = re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == link.fragment():
                top = self._text.document().documentLayout().blockBoundingRect(block).top()
                self._text.verticalScrollBar().setValue(round(top))
            block = block.next()


def rule(table: QTextTable) -> None:
    if (form := table.format()).cellPadding() != theme.px(6):
        form.setCellPadding(theme.px(6))
        form.setBorderCollapse(True)
        form.setBorder(1)
        form.setBorderBrush(theme.colour("rule"))
        form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        table.setFormat(form)


def show(window: QWidget, page: str) -> None:
    manual = window.findChild(Manual) or Manual(window)
    manual.pages.pick(page)
    manual.show()
    manual.raise_()


def about(window: QWidget) -> None:
    QMessageBox.about(window, "About digitpad", ABOUT.format(version=__version__))
