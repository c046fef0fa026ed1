"""The card at the top of Train: the recipe, the links that unfold more, and the run's buttons."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.gui.actions import Actions
from digitpad.gui.tabs.train.recipes import RecipeList, Recipes
from digitpad.gui.tabs.train.train_room import Room
from digitpad.gui.widgets.controls import Button
from digitpad.gui.widgets.layout import Card, panel, row
from digitpad.gui.widgets.parts import in_part, only_in_part, set_visible
from digitpad.gui.widgets.text import TextLine, named
from digitpad.training.differences import data_name
from digitpad.wording import recipe_words
from digitpad.workspace import Workspace
from digitpad.workspace.data_source import MNIST

LINKS = {
    "settings": ("settings", "Settings", "Show or hide the settings."),
    "sweep": ("sweep", "Sweep…", "Try many values of one setting."),
    "runs": ("show_runs", "Runs", "Show or hide the list of runs."),
}
"""For each panel, the id, the text and the hint of the link that unfolds it."""


class TrainControls(Card):
    """Recipe cards over a line of buttons or, where the plots need the room, that line alone."""

    def __init__(self, work: Workspace, actions: Actions) -> None:
        self._work = work
        self._start = in_part(actions.button("start", "large"), "start")
        self._start.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._stop = in_part(actions.button("stop"), "start")
        self._pause = actions.button("pause", text="Pause")
        self._summary = named(TextLine(tone="muted"), "recipe")
        self._data_note = named(TextLine(style="strong", tone="accent"), "data_in_use")
        self._recipe_list = RecipeList(work.form)
        self._links = {
            name: Button(*words, partial(self._toggle, name), "link")
            for name, words in LINKS.items()
        }
        self._upper_line = row((Recipes(work.form), 1), self._start)
        self._cards = panel(self._upper_line)
        heading = only_in_part(TextLine("Train a model", "heading"), "start")
        self._lower_line = row(
            (heading, 1),
            self._recipe_list,
            self._links["settings"],
            (self._summary, 1),
            self._links["sweep"],
            self._links["runs"],
            self._pause,
            actions.button("step"),
            self._stop,
            gap=6,
        )
        super().__init__(self._cards, self._lower_line, self._data_note)
        self._room = Room()
        work.form.changed.connect(self._show_form)
        work.trainer.changed.connect(self._show_buttons)
        self._show_form()

    def arrange(self, room: Room) -> None:
        self._room = room
        line = self._upper_line if room.has_cards else self._lower_line
        if line.indexOf(self._start) < 0:
            line.addWidget(self._start)
            self._start.set_look("large" if room.has_cards else "primary")
        self.box.padded(*room.padding_of_controls)
        set_visible(self._cards, room.has_cards)
        set_visible(self._recipe_list, not room.has_cards)
        for name, link in self._links.items():
            is_open = name == self._work.train_view.state.panel
            _, text, _ = LINKS[name]
            link.show_as(text, "chevron-down" if is_open else "chevron-right")
        self._show_buttons()

    def show_runs_link(self, is_needed: bool) -> None:
        set_visible(self._links["runs"], is_needed)

    def _toggle(self, name: str) -> None:
        scene = self._work.train_view
        scene.change(panel="none" if scene.state.panel == name else name)

    def _show_form(self) -> None:
        form = self._work.form
        data = data_name(form.data_name, form.with_drawings and form.can_add_drawings)
        self._summary.setText(" · ".join([data, *recipe_words(form.values()).values()]))
        self._data_note.setText(f"Train will use “{data}”, not MNIST. Change this in Settings.")
        set_visible(self._data_note, form.data_name != MNIST.name)

    def _show_buttons(self) -> None:
        """In a narrow room, the buttons of a run take the place of those that start one."""
        trainer = self._work.trainer
        is_training = trainer.active is not None
        is_narrow = self._room.is_narrow
        if is_training:
            self._start.show_as("Training…")
        else:
            self._start.show_as("Train", "play")
        self._pause.show_as("Resume" if trainer.paused else "Pause")
        for_a_run: list[QWidget] = [self._pause, self._stop]
        for widget in for_a_run:
            set_visible(widget, is_training or not is_narrow)
        for widget in (self._start, self._links["sweep"]):
            set_visible(widget, not (is_training and is_narrow))
