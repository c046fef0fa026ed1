"""The main window. It shows the workbench of whichever workspace is in hand."""

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from digitpad.course.guide import Course
from digitpad.gui.closing import is_ready_to_close
from digitpad.gui.course.pointer import Pointer
from digitpad.gui.course.typesetter import Typesetter
from digitpad.gui.lesson_bench import LessonBench
from digitpad.gui.look import theme
from digitpad.gui.look.appearance import Appearance
from digitpad.gui.notices import Notices
from digitpad.gui.pad.example import ExamplePlayer
from digitpad.gui.settings import Settings
from digitpad.gui.tabs.pages import Pages
from digitpad.gui.threads import Collector, Courier
from digitpad.gui.transfers import is_welcome
from digitpad.gui.widgets.layout import column, panel
from digitpad.gui.workbench import Workbench
from digitpad.model.digit_likeness import is_of_digits
from digitpad.places import RESOURCES
from digitpad.workspace import Workspace
from digitpad.workspace.scratch import ScratchWorkspace

USUAL_SIZE = QSize(1280, 720)
ROOM_FOR_FRAME = QSize(16, 48)  # the title bar and borders, whose size is unknown until shown
SYSTEM_LOOK_EVENTS = (QEvent.Type.ApplicationPaletteChange, QEvent.Type.ApplicationFontChange)


class Window(QMainWindow):
    """The frame around a workbench, with the notices, and a lesson's pointer floating over it.

    While a lesson is open, the user's own workbench waits outside the window. So no two widgets
    in the window have the same name, and the user's views come back just as they were.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("digitpad")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self._collector = Collector(self)
        self._must_close = False
        self._needs_whole_screen = False
        self.settings = Settings(self)
        self.course = Course(Workspace(self.settings.hand_over()))
        Courier(self, self.work.inbox)
        self.appearance = Appearance(self, self.settings)

        self._frame = column().padded(theme.ROOM, 2, theme.ROOM, theme.ROOM)
        self.setCentralWidget(panel(self._frame))
        self._typesetter = Typesetter(self, self.work)
        first_tab = self.settings.get("tab", "why")
        self._users_bench = Workbench(self, self.course, self.appearance, first_tab)
        self._users_bench.tabs.currentChanged.connect(self._get_ready_for_a_lesson)
        self._bench = self._users_bench
        self._bench.enter(self._frame, self.menuBar())
        Pointer(self, self.course)
        self._notices = Notices(self, self.work, lambda: self._bench.room_for_notices())
        self.course.work_changed.connect(self._change_bench)
        self.course.changed.connect(self._follow_course)
        self.course.status_changed.connect(self._follow_status)
        self.course.desk.changed.connect(self._follow_desk)

        self._restore_geometry()
        if self.course.was_open_at_exit:
            with self.work.messages.catching():
                self.course.resume()
        elif self.work.pad.is_untouched and is_of_digits(self.work.models.current):
            self.example.play()

    @property
    def work(self) -> Workspace:
        """The workspace in hand: the open lesson's, or else the user's."""
        return self.course.work

    @property
    def tabs(self) -> Pages:
        return self._bench.tabs

    @property
    def example(self) -> ExamplePlayer:
        return self._bench.example

    def open(self) -> None:
        """Show the window. The very first time, it fills a screen that is too small for it."""
        if self._needs_whole_screen:
            self.showMaximized()
        else:
            self.show()

    def _restore_geometry(self) -> None:
        if not self.restoreGeometry(self.settings.get("window", QByteArray())):
            wanted = USUAL_SIZE * theme.now.scale
            size = wanted.boundedTo(self.screen().availableSize() - ROOM_FOR_FRAME)
            self._needs_whole_screen = size != wanted
            self.resize(size)
        self._bench.sides.restoreState(self.settings.get("divider", QByteArray()))

    def _save_geometry(self) -> None:
        self.settings.setValue("window", self.saveGeometry())
        self.settings.setValue("tab", self._users_bench.tabs.picked)
        if self._users_bench.sides.shows_both:
            self.settings.setValue("divider", self._users_bench.sides.saveState())
        self.settings.sync()

    # Changing workspaces

    def _get_ready_for_a_lesson(self) -> None:
        if self._users_bench.tabs.picked == "lessons":
            self._typesetter.prepare(["$x$"])  # the first formula takes far the longest

    def _new_lesson_bench(self, work: ScratchWorkspace, first_tab: str) -> Workbench:
        """Make a workbench that is deleted once its workspace has sent its last signal."""
        bench = LessonBench(self, self.course, self.appearance, self._typesetter, first_tab)
        work.dropped.connect(lambda: bench.deleteLater())
        bench.destroyed.connect(self._collector.collect_all_soon)
        return bench

    def _change_bench(self) -> None:
        self._notices.places.give_room_back()
        self._bench.leave(self.menuBar())
        if isinstance(self.work, ScratchWorkspace) and self.course.step:
            self._bench = self._new_lesson_bench(self.work, self.course.step.tab)
        else:
            self._bench = self._users_bench
        self._bench.enter(self._frame, self.menuBar())
        self._notices.follow(self.work)
        self._notices.places.arrange()

    def _follow_course(self) -> None:
        self._bench.follow_course()

    def _follow_status(self) -> None:
        if isinstance(self._bench, LessonBench):
            self._bench.follow_status()

    def _follow_desk(self) -> None:
        if isinstance(self._bench, LessonBench):
            self._bench.follow_desk()

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if is_welcome(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._bench.receive(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc arrives here only if no field, list or editor had a use for it."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.isFullScreen():
            self._bench.toggle_full_screen()
        else:
            self._notices.dismiss()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.WindowActivate:
            self.work.refresh()
        elif kind in SYSTEM_LOOK_EVENTS:
            QTimer.singleShot(0, self, self._follow_system)
        elif kind == QEvent.Type.DeferredDelete and self.isVisible():
            self.close_anyway()  # it refused to close, but its threads must not outlive it
        return super().event(event)

    def _follow_system(self) -> None:
        self.appearance.apply()

    def close_anyway(self) -> None:
        """Close, even if some work could not be saved."""
        self._must_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._save_geometry()
        if not (self._must_close or is_ready_to_close(self, self.course, self.close_anyway)):
            event.ignore()
            return
        self.hide()
        self.course.close_for_exit()
        self.work.close()
        self._collector.stop()
