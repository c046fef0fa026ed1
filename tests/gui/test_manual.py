"""The manual's window: its pages, and the ways to find things in them."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextBrowser

from digitpad.gui.look import theme
from digitpad.gui.manual.page_files import PAGES
from digitpad.gui.manual.page_formulas import take_formulas
from digitpad.gui.widgets.documents import blocks_of
from digitpad.places import DOCS

LEFT_BUTTON = Qt.MouseButton.LeftButton


@pytest.fixture
def page(app):
    """The manual's page, straight after F1."""
    QTest.keyClick(app["canvas"], Qt.Key.Key_F1)
    app.wait(app["manual"].isActiveWindow)
    return app["manual"]


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def top_line(page):
    return page.cursorForPosition(QPoint(10, 5)).block().text()


def click_link(page, words):
    """Scroll to a link with these words, and click it. Return how far the page was scrolled."""
    link = page.document().find(words)
    while not link.charFormat().isAnchor():
        assert not link.isNull()
        link = page.document().find(words, link)
    link.setPosition(link.selectionStart() + 2)
    page.setTextCursor(link)
    scrolled = page.verticalScrollBar().value()
    QTest.mouseClick(page.viewport(), LEFT_BUTTON, pos=page.cursorRect().center())
    return scrolled


def test_the_manual_opens_with_its_pictures_and_follows_its_links(app):
    QTest.keyClick(app["canvas"], Qt.Key.Key_F1)
    page = app.window.findChild(QTextBrowser)
    assert page.toPlainText().startswith("Guide")
    assert not page.loadResource(2, "images/why.png").isNull()
    page.anchorClicked.emit("formats.md#limits")
    assert page.toPlainText().startswith("File formats")
    assert page.verticalScrollBar().value() > 0
    app.do("glossary")
    app.settle()
    assert "softmax" in page.toPlainText()
    assert all((DOCS / name).is_file() for name in PAGES)
    assert page.verticalScrollBar().value() == 0
    QTest.keyClick(app["manual_pages"], Qt.Key.Key_PageDown)
    assert page.verticalScrollBar().value() > 0


@pytest.mark.parametrize("name", PAGES)
def test_each_page_of_the_manual_fits_has_no_tex_and_has_links_in_the_accent(app, name):
    app.do("dark")
    app.do("manual")
    page = app.window.findChild(QTextBrowser)
    page.anchorClicked.emit(name)
    app.wait(lambda: len(page.toPlainText()) > 500)
    assert page.horizontalScrollBar().maximum() == 0
    colours = set()
    pictures = []
    for block in blocks_of(page.document()):
        for words in block.textFormats():
            if words.format.isAnchor():
                colours.add(words.format.foreground().color().name())
            elif words.format.isImageFormat():
                pictures.append(page.loadResource(2, words.format.toImageFormat().name()))
    assert colours <= {theme.colour("accent").name()}
    assert not any(picture.isNull() for picture in pictures)
    if name == "mathematics.md":
        assert len(pictures) > 20
        assert not {"$", "\\"} & set(page.toPlainText())


def test_the_headings_lead_to_their_sections_and_follow_the_scrolling(app, page):
    press(Qt.Key.Key_PageDown)
    assert page.verticalScrollBar().value() > 0

    contents = app["manual_contents"]
    (why,) = contents.findItems("Why", Qt.MatchFlag.MatchExactly)
    for _ in range(2):
        middle = contents.visualItemRect(why).center()
        QTest.mouseClick(contents.viewport(), LEFT_BUTTON, pos=middle)
        assert top_line(page) == "Why"
        press(Qt.Key.Key_Down)
    press(Qt.Key.Key_Home)
    assert contents.currentItem().text() == "Guide"

    contents.setFocus()
    press(Qt.Key.Key_End)
    assert contents.currentRow() == contents.count() - 1
    assert page.verticalScrollBar().value() == page.verticalScrollBar().maximum()


def find(words):
    press(Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(QApplication.focusWidget(), words)


def test_find_visits_each_match_on_every_page_and_comes_round_again(app, page):
    count = page.toPlainText().lower().count("sweep")
    find("SWEEP")
    visited = set()
    for number in range(1, count + 1):
        assert page.textCursor().selectedText().lower() == "sweep"
        assert 0 < page.cursorRect().top() < page.viewport().height() / 2
        assert app["manual_found"].text().startswith(f"{number} of {count} on this page")
        visited.add(page.textCursor().position())
        press(Qt.Key.Key_Return)
    assert len(visited) == count > 2

    pages = set()
    while app["manual_pages"].picked != "guide.md":
        app.settle()
        pages.add(app["manual_pages"].picked)
        assert page.textCursor().selectedText().lower() == "sweep"
        press(Qt.Key.Key_Return)
    texts = {name: (DOCS / name).read_text("utf-8") for name in PAGES}
    assert {"guide.md", *pages} == {name for name in texts if "sweep" in texts[name].lower()}


def test_find_names_the_page_that_has_the_words_and_esc_leaves_only_the_box(app, page):
    find("uninstall")
    assert app["manual_found"].text() == "Not on this page. Press Enter for more in “Installing”."
    assert not page.textCursor().hasSelection()
    press(Qt.Key.Key_Return)
    assert page.textCursor().selectedText().lower() == "uninstall"
    press(Qt.Key.Key_Q)
    assert app["manual_found"].text() == "Not in the manual"
    press(Qt.Key.Key_Escape)
    assert page.hasFocus()
    assert not app["manual_found"].isVisible()


def test_the_headings_mark_the_section_of_the_words_that_were_found(app, page):
    find("DIGITPAD_HOME")
    assert app["manual_contents"].currentItem().text() == "Your work"


def test_f1_returns_to_where_the_manual_was_left(app, page):
    page.anchorClicked.emit("formats.md#limits")
    press(Qt.Key.Key_Escape)
    assert not page.isVisible()
    app.do("manual")
    app.settle()
    assert page.isVisible()
    assert top_line(page) == "Limits"


def test_the_manual_can_lie_behind_the_window_and_be_read_beside_a_dialog(app, page):
    assert page.window().windowHandle().transientParent() is None
    assert app.window.centralWidget().windowHandle() is None  # or its menus would lose their parent
    app.do("add_to_lesson")
    app.wait(QApplication.activeModalWidget)
    key = Qt.Key.Key_PageDown
    page.window().activateWindow()
    app.wait(page.isActiveWindow)
    QTest.keyClick(page.window().windowHandle(), key)
    assert page.verticalScrollBar().value() > 0


def test_tab_goes_to_the_next_link_from_where_the_reader_is(app, page):
    page.anchorClicked.emit("guide.md#mistakes")
    scrolled = page.verticalScrollBar().value()
    press(Qt.Key.Key_Tab)
    assert page.textCursor().charFormat().isAnchor()
    assert page.verticalScrollBar().value() >= scrolled > 0


def test_a_narrow_or_enlarged_manual_keeps_its_size_and_lists_its_pages(app, page):
    size = page.window().size()
    assert not app["manual_page_list"].isVisible()
    for _ in range(5):
        app.do("larger")
    app.settle()
    assert page.window().size() == size
    assert app["manual_page_list"].isVisible()
    app.do("usual_size")
    app.settle()
    assert app["manual_pages"].isVisible()

    page.window().resize(500, 500)
    app.settle()
    assert page.window().width() == 500
    app.choose("manual_page_list", "Installing")
    assert page.toPlainText().startswith("Installing")


def test_alt_left_goes_back_to_each_place_that_a_link_was_followed_from(app, page):
    assert not app["manual_back"].isEnabled()
    app["manual_pages"].pick("commands.md")
    near_the_end = click_link(page, "the conversion flags")
    assert top_line(page) == "How images are converted"
    press(Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    press(Qt.Key.Key_Return)
    assert app["manual_pages"].picked == "formats.md"

    press(Qt.Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    app.settle()
    assert app["manual_pages"].picked == "commands.md"
    assert page.verticalScrollBar().value() == near_the_end > 3000
    for _ in range(2):
        press(Qt.Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    assert top_line(page) == "Guide"
    assert not app["manual_back"].isEnabled()


@pytest.mark.parametrize(
    ("name", "anchor"), [("guide.md", "lessons"), ("mathematics.md", "the-default-l2")]
)
def test_zooming_and_resizing_keep_the_readers_place(app, page, name, anchor):
    page.anchorClicked.emit(f"{name}#{anchor}")
    app.settle()
    heading = top_line(page)
    assert heading.lower() == anchor.replace("-", " ")
    larger = Qt.Key.Key_Equal
    smaller = Qt.Key.Key_Minus
    for key, zoom in [(larger, 110), (larger, 125), (Qt.Key.Key_0, 100), (smaller, 90)]:
        press(key, Qt.KeyboardModifier.ControlModifier)
        app.settle()
        assert app.window.appearance.zoom == zoom
        assert top_line(page) == heading
    page.window().resize(1500, 600)
    app.settle()
    assert top_line(page) == heading


def test_zooming_keeps_the_readers_place_in_a_table(app, page):
    app.do("glossary")
    app.settle()
    page.setFocus()
    find("overfit")
    for _ in range(2):
        press(Qt.Key.Key_Equal, Qt.KeyboardModifier.ControlModifier)
        app.settle()
    assert page.viewport().rect().contains(page.cursorRect(page.document().find("overfit")))


def test_the_pictures_shrink_when_the_page_gets_narrower(app, page):
    page.anchorClicked.emit("guide.md#see-the-weights")
    for _ in range(2):
        press(Qt.Key.Key_Equal, Qt.KeyboardModifier.ControlModifier)
    page.window().resize(900, 600)
    app.settle()
    app.wait(lambda: page.horizontalScrollBar().maximum() == 0, seconds=20)
    assert top_line(page) == "See the weights"


def test_a_table_has_a_bold_header_and_most_room_for_its_wordiest_column(app, page):
    app["manual_pages"].pick("commands.md")
    header = page.document().find("--json field").block()
    assert {words.format.fontWeight() for words in header.textFormats()} == {QFont.Weight.Bold}

    flag = page.document().find("--family").block()
    meaning = flag.next()
    default = meaning.next()
    box_of = page.document().documentLayout().blockBoundingRect
    assert box_of(meaning).width() > box_of(flag).width() + box_of(default).width()


def test_a_formula_keeps_its_punctuation_and_a_gap_after_a_sum():
    text, formulas = take_formulas(r"So $\sum_c z_c$, and ($y$).")
    assert text == "So ![a formula](formula:0) and ![a formula](formula:1)"
    assert formulas == [r"$\sum_c\, z_c$,", "($y$)."]
