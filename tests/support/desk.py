"""A workspace for tests that need no window."""

from digitpad.workspace import Workspace


class Desk(Workspace):
    """A workspace with no window, and the few moves that its tests share."""

    def __init__(self, *earlier):
        super().__init__(*earlier)
        self.said = []
        self.messages.told.connect(lambda message: self.said.append(message))
        self.inbox.wait()

    def run(self, **choices):
        self.form.use({"features": "pixels", "limit": 200, "epochs": 3} | choices)
        self.train()
        self.inbox.wait()
        return self.trainer.latest

    def draw(self, strokes):
        self.pad.clear()
        for first, *rest in strokes:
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
        return [run.name for run in self.runs.all]

    @property
    def on_pad(self):
        return self.models.offered()[self.models.choice.key]
