"""Use the real window as a person would: find widgets by name, and send them real events."""

import re
import time
import warnings

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QPalette, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QMenu, QWidget

from digitpad.gui.tabs.tab import Tab
from digitpad.gui.tabs.train.settings_form import RARE
from digitpad.gui.window import Window

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def pause(milliseconds):
    """Run the event loop, as `exec` does: it sleeps, and lets other threads have Python."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def can_be_picked(box, index):
    model = box.model()
    return Qt.ItemFlag.ItemIsEnabled in model.flags(model.index(index, 0))


def dark_palette():
    palette = QPalette(QColor("#3a3d41"), QColor("#2b2d30"))
    palette.setColor(QPalette.ColorRole.Base, QColor("#1c1d20"))
    palette.setColor(QPalette.ColorRole.Highlight, QColor("#3d8fd6"))
    palette.setColor(QPalette.ColorRole.PlaceholderText, QColor("#8a8d91"))
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#85888c"))
    return palette


class Driver:
    """A window, and a person's moves in it. `app[name]` is the widget of that name."""

    milliseconds_between_looks = 5

    def __init__(self, keeps_example=False):
        self._keeps_example = keeps_example
        self.open(size=(1280, 720))  # the offscreen platform's screen is smaller

    @property
    def work(self):
        """The workspace in hand: the open lesson's, or else the user's."""
        return self.window.work

    def open(self, size=None):
        self.window = Window()
        self.course = self.window.course
        if size:
            self.window.resize(*size)
        if self.work.pad.sheet.is_example and not self._keeps_example:
            self.work.pad.clear()
            self.work.history.past.clear()
        self.window.show()
        QTest.qWaitForWindowExposed(self.window)
        self.window.activateWindow()
        self.settle()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.close()
        self.open()

    def __getitem__(self, name):
        widget = self.window.findChild(QWidget, name)
        if widget is None:
            raise KeyError(name)
        return widget

    def wait(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError
            pause(self.milliseconds_between_looks)

    def settle(self):
        """Wait until no job but training is running, and no tab is about to redraw."""
        pause(1)
        self.wait(self._is_quiet, seconds=300)  # a job may be a cross-validation, of five trainings

    def _is_quiet(self):
        is_redrawing = any(tab.is_redrawing for tab in self.window.findChildren(Tab))
        return not (self._is_working() or is_redrawing or self.window.example.is_playing)

    def _is_working(self):
        users_work = self.course.users_work
        jobs = set(users_work.inbox.jobs)  # a lesson's are among them
        for trainer in (users_work.trainer, self.work.trainer):
            jobs -= {trainer.job, trainer.preparing}
        return any(job.busy for job in jobs)

    def finish(self):
        self.wait(lambda: not self.work.trainer.active, seconds=120)
        self.settle()

    def click(self, name):
        widget = self[name]
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))

    def click_cell(self, name, row, column):
        view = self[name]
        place = view.visualRect(view.model().index(row, column)).center()
        QTest.mouseClick(view.viewport(), LEFT, pos=place)

    def choose(self, name, text):
        box: QComboBox = self[name]
        index = box.findText(text)
        if index < 0:
            raise KeyError(text)
        assert can_be_picked(box, index), f"{text} is greyed out"
        box.setCurrentIndex(index)
        box.activated.emit(index)

    def type(self, name, text):
        self[name].selectAll()
        QTest.keyClick(self[name], Qt.Key.Key_Backspace)
        QTest.keyClicks(self[name], str(text))

    def do(self, key):
        """Choose the entry with this id or this text, in whichever menu has it."""
        is_id = re.fullmatch("[a-z_]+", key)
        menus = self.window.findChildren(QMenu)
        # Some menus read files as they open, so one that is known to have the id is tried first.
        menus.sort(key=lambda menu: key not in [action.data() for action in menu.actions()])
        for menu in menus:
            menu.aboutToShow.emit()
            for action in menu.actions():
                if key == action.data() or (not is_id and key in action.text()):
                    return action.trigger()
        raise KeyError(key)

    def tab(self, key):
        self.window.tabs.pick(key)
        self.settle()

    def on_canvas(self, x, y):
        square = self["canvas"].square()
        return (square.topLeft() + QPointF(x, y) * square.width()).toPoint()

    def draw(self, strokes, after_each_move=lambda: None):
        canvas = self["canvas"]
        for stroke in strokes:
            points = [self.on_canvas(x, y) for x, y in stroke]
            QTest.mousePress(canvas, LEFT, pos=points[0])
            for point in points[1:]:
                QTest.mouseMove(canvas, point)
                after_each_move()
            QTest.mouseRelease(canvas, LEFT, pos=points[-1])

    def drag(self, name, *places, button=LEFT):
        """Drag through these places of a plot, in its own units. One place is a click."""
        plot = self[name]
        points = [plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(*p))) for p in places]
        QTest.mouseMove(plot.viewport(), points[0])
        QTest.mousePress(plot.viewport(), button, pos=points[0])
        for point in points[1:]:
            pause(15)  # pyqtgraph passes over moves that come quicker than that
            QTest.mouseMove(plot.viewport(), point)
        QTest.mouseRelease(plot.viewport(), button, pos=points[-1])

    def zoom(self, name):
        """Turn the wheel over the middle of a plot, and return what the plot then shows."""
        plot = self[name]
        middle = QPointF(plot.rect().center())
        turn = (QPoint(), QPoint(0, 480))
        keys = (Qt.MouseButton.NoButton, NO_KEYS, Qt.ScrollPhase.NoScrollPhase)
        wheel = QWheelEvent(middle, plot.mapToGlobal(middle), *turn, *keys, False)
        QApplication.sendEvent(plot.viewport(), wheel)
        return plot.viewRect()

    def drop(self, *paths, onto=None):
        """Drop files on the window, or on the widget `onto`."""
        content = QMimeData()
        copy = Qt.DropAction.CopyAction
        content.setUrls([QUrl.fromLocalFile(path) for path in paths])
        for kind, point in ((QDragEnterEvent, QPoint), (QDropEvent, QPointF)):
            with warnings.catch_warnings(action="ignore"):  # later Qts frown on 6.8's QPoint
                event = kind(point(99, 99), copy, content, LEFT, NO_KEYS)
            QApplication.sendEvent(onto or self.window, event)
        self.settle()

    def unfold(self, button, part):
        widget = self.window.findChild(QWidget, part)
        if not (widget and widget.isVisible()):
            self.click(button)

    def fill(self, preset="pixels", **settings):
        self.tab("train")
        self.click(f"recipe_{preset}")
        if settings:
            self.unfold("settings", "l2")
        for name, value in settings.items():
            if name in RARE:
                self.unfold("more_settings", name)
            if isinstance(self[name], QComboBox):
                self.choose(name, value)
            else:
                self.type(name, value)

    def train(self, preset="pixels", **settings):
        self.fill(preset, **settings)
        self.click("start")
        self.finish()

    @property
    def error(self):
        return self["error"].text() if self["error"].isVisible() else ""
