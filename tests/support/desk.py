"""Workspaces for tests that need no window."""

from digitpad.course.guide import Course
from digitpad.workspace import Workspace
from tests.support.long_steps import in_long_steps


class Moves:
    """The few moves in a workspace that tests share."""

    def run(self, **choices):
        self.form.use({"features": "pixels", "limit": 200, "epochs": 3} | choices)
        self.train()
        self.inbox.wait()
        return self.trainer.latest

    def draw(self, strokes):
        self.pad.clear()
        for first, *rest in in_long_steps(strokes):
            self.pad.begin(*first)
            for point in rest:
                self.pad.extend(*point)
            self.pad.end()

    def teach(self, strokes, label):
        self.draw(strokes)
        while len(self.pad.found.groups) > 1:
            self.pad.join()
        self.teaching.teach(label)

    @property
    def labels(self):
        self.inbox.wait()
        return [drawing.label for drawing in self.drawings.gallery.drawings().values()]

    @property
    def names(self):
        return [run.given_name for run in self.runs.all]

    @property
    def on_pad(self):
        return self.models.offered()[self.models.choice.key]


class Desk(Moves, Workspace):
    """The user's workspace with its course, and a list of all that it has said."""

    def __init__(self, *earlier):
        super().__init__(*earlier)
        self.course = Course(self)
        self.in_hand = InHand(self.course, said=[])
        self.said = self.in_hand.said
        self.messages.told.connect(lambda message: self.said.append(message))
        self.inbox.wait()

    def close(self):
        self.course.close_for_exit()
        super().close()


class InHand(Moves):
    """It stands for whichever workspace the course has in hand."""

    def __init__(self, course, said):
        self.course = course
        self.said = said

    def __getattr__(self, name):
        return getattr(self.course.work, name)
