"""The line that asks whether classes such as x and × are one."""

from digitpad.data.labels import look_alikes
from digitpad.gui.look import theme
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, row
from digitpad.gui.widgets.parts import set_visible
from digitpad.gui.widgets.text import TextLine, named
from digitpad.scenes.data_view.class_survey import ClassSurvey
from digitpad.wording import quoted
from digitpad.workspace import Workspace
from digitpad.workspace.class_list import rename_classes


class LookAlikeOffer(Card):
    """A question about one group of look-alikes at a time. It hides when no group is left."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._survey: ClassSurvey | None = None
        self._preferred = ""
        self._distinct: set[str] = set()
        """The classes that the user has said are not their look-alikes."""
        self._question = named(TextLine(), "look_alikes")
        hint = "Make them one class, with the name that most of their images have."
        merge = Button("merge_look_alikes", "Merge them", hint, self._merge, "link")
        hint = "Leave them as they are."
        dismiss = Button("keep_look_alikes", "They differ", hint, self._dismiss, "link")
        super().__init__(row((self._question, 1), merge, dismiss, gap=theme.ROOM), look="tint")
        self.box.padded(theme.ROOM, theme.TIGHT, theme.ROOM, theme.TIGHT)
        self.hide()

    def ask_about(self, survey: ClassSurvey | None) -> None:
        self._survey = survey
        self._refresh()

    def prefer(self, label: str) -> None:
        """Ask first about this class's look-alikes, if it has any."""
        self._preferred = label
        self._refresh()

    def _refresh(self) -> None:
        group = self._group()
        set_visible(self, bool(group))
        if group:
            self._question.setText(f"{quoted(group)} look alike. Are they one class?")

    def _group(self) -> list[str]:
        """The look-alikes to ask about, the commonest first."""
        if not self._survey:
            return []
        counts = dict(zip(self._survey.data.classes, self._survey.counts.tolist(), strict=True))
        groups = look_alikes(label for label in counts if label not in self._distinct)
        if not groups:
            return []
        group = next((group for group in groups if self._preferred in group), groups[0])
        return sorted(group, key=lambda label: -counts[label])

    def _merge(self) -> None:
        group = self._group()
        if self._survey and group:
            with self._work.messages.catching():
                rename_classes(self._work, self._survey.data, group, group[0])

    def _dismiss(self) -> None:
        self._distinct.update(self._group())
        self._refresh()
