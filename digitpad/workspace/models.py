"""The model on the pad: a saved one or a run's, as it is or adapted to the user's hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from psygnal import Signal

from digitpad import remarks
from digitpad.errors import DigitpadError
from digitpad.model.adapting import teach
from digitpad.model.trained import Model
from digitpad.store import library
from digitpad.store.export.model_formats import export_model
from digitpad.store.migrations import make_way_for_runs
from digitpad.store.model_files import NeedsPluginError, read_model
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.kept_run import Run
from digitpad.workspace.messages import Trouble
from digitpad.workspace.model_keys import (
    OF_LAST_RUN,
    OF_RUN,
    SAVED,
    ModelChoice,
    ModelLoader,
    default_choice,
)
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.trainer import Trainer

MAX_EARLIER = 20  # earlier picks are remembered, to fall back on when a model is deleted


class Models:
    """The models on offer, and the choice among them."""

    changed = Signal()
    plugin_wanted = Signal()

    def __init__(
        self, services: Services, runs: Runs, trainer: Trainer, drawings: Drawings
    ) -> None:
        self._services = services
        self._memory = services.memory
        self._messages = services.messages
        self._runs = runs
        self._trainer = trainer
        self._drawings = drawings
        self._adapting_job = services.job()
        self._loader = ModelLoader(services, runs)
        self.names = list(self.paths())
        self.unreadable = ""
        """The key of a model that has just failed to open, so that Delete can remove it."""
        self.waiting = ""
        """The key of a model that has just asked for a plug-in."""
        self.choice = self._latest_usable()
        drawings.changed.connect(self._adapt)
        runs.changed.connect(self.changed.emit)
        runs.kept_after_all.connect(self.make_way_for_last_run)
        runs.removed.connect(self._leave_runs)
        trainer.began.connect(self._run_began)
        trainer.changed.connect(self._take_newest_epoch)
        trainer.ended.connect(self._run_ended)

    @property
    def current(self) -> Model:
        """The model that reads the pad."""
        return self.choice.shown or self.choice.model

    @property
    def current_name(self) -> str:
        """What a figure calls the model that reads the pad."""
        choice = self.choice
        if choice.stand_in:
            return choice.stand_in
        if self.is_live:
            return f"{choice.name}, epoch {self.current.results['epochs']:,}"
        return choice.name

    @property
    def is_live(self) -> bool:
        """Whether the chosen model is still being trained."""
        return self.choice.run is not None and self.choice.run is self._trainer.active

    @property
    def is_own(self) -> bool:
        """Whether the user can rename and delete the chosen model."""
        return not self.is_live and self._loader.can_delete(self.choice.key)

    def paths(self) -> dict[str, Path]:
        """Return the file of each shipped, saved and lent model, by its name."""
        return self._loader.paths()

    def lend(self, paths: Mapping[str, Path]) -> None:
        """Offer these files by name, in place of those lent before. They are only ever read."""
        was_lent = self._loader.is_lent(self.choice.key)
        self._loader.lent = dict(paths)
        if was_lent:
            self._choose(self._latest_usable())
        self.refresh()

    # Picking

    def offered(self) -> dict[str, str]:
        """Return what to call each model that can be picked, by its key."""
        names = {SAVED + name: name for name in self.names}
        for run in self._runs.all:
            if run.record.is_named and run.has_model:
                names[OF_RUN + run.id] = run.name
        last = self._runs.last
        if last:
            key = OF_LAST_RUN if last.record.is_named else OF_RUN + last.id
            names[key] = library.LAST_RUN

        choice = self.choice
        if choice.stand_in or self.is_live:
            names[choice.key] = self.current_name
        else:
            names.setdefault(choice.key, choice.name)
        return names

    def pick(self, key: str) -> None:
        if key == OF_LAST_RUN and self._runs.last:
            key = OF_RUN + self._runs.last.id
        try:
            self._choose(self._loader.load(key) or self.choice)
        except DigitpadError as error:
            self._refuse(key, error)

    def pick_run(self, run: Run) -> None:
        if run.has_model and run is not self.choice.run:
            self.pick(OF_RUN + run.id)

    def refresh(self) -> None:
        """List the saved models again, since another window may have changed them."""
        self._list_names()
        self.changed.emit()

    def stand_in(self, model: Model | None, name: str = "") -> None:
        """Read with another model for a while, such as an earlier epoch. None ends that."""
        if model or self.choice.stand_in:
            self.choice = replace(self.choice, shown=model, stand_in=name if model else "")
            self._adapt()

    def show_epoch(self, frame: Model | None) -> None:
        """Read with an earlier epoch of the chosen run. None goes back to its end."""
        name = f"{self.choice.name}, epoch {frame.results['epochs']}" if frame else ""
        self.stand_in(frame, name)

    def _list_names(self) -> None:
        self.names = list(self.paths())
        self._runs.settle_names()

    def _choose(self, choice: ModelChoice) -> None:
        self._list_names()
        self.unreadable = ""
        self.waiting = ""
        self._messages.settle(Trouble.MODEL)
        self.choice = replace(choice, shown=None, stand_in="")
        picks = [choice.key, *self._earlier_picks(but=choice.key)]
        self._memory.set("models", picks[:MAX_EARLIER])
        self._adapt()

    def _earlier_picks(self, but: str) -> list[str]:
        return [key for key in self._memory.texts("models") if key != but]

    def _latest_usable(self) -> ModelChoice:
        """Load the latest of the user's picks that still opens, or else the default model."""
        for key in self._memory.texts("models"):
            try:
                choice = self._loader.load(key)
            except DigitpadError as error:
                # At the start there is no window yet, so the refusal waits in the inbox.
                self._services.inbox.post(partial(self._refuse, key, error))
                continue
            if choice:
                return choice
        return default_choice()

    def _refuse(self, key: str, error: DigitpadError) -> None:
        if isinstance(error, NeedsPluginError):
            self._ask_for_plugin(key, error)
            return
        self.unreadable = key if self._loader.can_delete(key) else ""
        self._memory.set("models", self._earlier_picks(but=key))
        self.refresh()
        ways = {"Delete it": partial(self.delete, key)} if self.unreadable else {}
        self._messages.error(str(error), ways, Trouble.MODEL)

    def _ask_for_plugin(self, key: str, error: NeedsPluginError) -> None:
        self.waiting = key
        self.refresh()
        run = self._loader.run_of(key)
        name = run.name if run else key.removeprefix(SAVED)
        ways = {"Open the plug-in…": self.plugin_wanted.emit}
        self._messages.error(f"“{name}” {error.need}.", ways, Trouble.MODEL)

    # Adapting to the user's drawings

    @property
    def adapting(self) -> bool:
        return self.is_adapting(self.choice.key)

    def is_adapting(self, key: str) -> bool:
        return key in self._memory.texts("taught")

    def set_adapting(self, key: str, on: bool) -> None:
        def edit(keys: list[str]) -> list[str]:
            others = [other for other in keys if other != key]
            return [*others, key] if on else others

        if on != self.is_adapting(key):
            self._memory.change_texts("taught", edit)
        self._adapt()

    def when_adapted(self, use: Callable[[Model], object], then: Callable[[], object]) -> None:
        """Use the pad's model as it will be once everything taught so far has reached it."""
        model = self.choice.model
        gallery = self._drawings.gallery

        def adapt_and_use() -> None:
            use(teach(model, list(gallery.drawings().values())))

        is_behind = self._adapting_job.busy or self._drawings.job.busy
        if self.adapting and is_behind and not self.choice.stand_in:
            self._drawings.job.queue(adapt_and_use, lambda _: then())
        else:
            use(self.current)
            then()

    def _adapt(self) -> None:
        """Teach the chosen model the user's drawings if that is switched on, or else undo it."""
        self._adapting_job.cancel()
        drawings = list(self._drawings.items.values())
        if not self.choice.stand_in:
            if self.adapting and drawings and not self.is_live:
                adapt = partial(teach, self.choice.model, drawings)
                self._adapting_job.start(adapt, self._show_adapted)
            else:
                self.choice = replace(self.choice, shown=None)
        self.changed.emit()

    def _show_adapted(self, model: Model) -> None:
        self.choice = replace(self.choice, shown=model)
        self.changed.emit()

    # Saved models

    def save_as(self, name: str) -> None:
        library.new_path(name)  # this refuses a name that is taken, before any teaching
        self._loader.lent.pop(name, None)  # from now on, the name is that of the user's model
        self.set_adapting(SAVED + name, False)
        self.when_adapted(partial(library.save, name=name), partial(self.pick, SAVED + name))

    def export(self, path: Path) -> None:
        tell = partial(self._messages.remark, f"Saved {path}.")
        self.when_adapted(partial(export_model, path=path), tell)

    def open_file(self, path: Path) -> None:
        with remarks.listening(self._messages.remark):
            model = read_model(path, self._services.catalogue.features)
        name = library.free_name(path.stem)
        library.save(model, name)
        self.pick(SAVED + name)

    def rename(self, name: str) -> None:
        if self.choice.run:
            self._runs.rename(self.choice.run, name)
        else:
            library.rename(self.choice.name, name)
            self._change_key(self.choice.key, SAVED + name)

    def delete(self, key: str = "") -> None:
        """Without a key, delete the model that has just failed to open, or else the chosen one."""
        key = key or self.unreadable or self.choice.key
        self.unreadable = ""
        if key.startswith(OF_RUN):
            run = self._loader.run_of(key)
            self._runs.delete([run] if run else [])
        else:
            self._delete_saved(key.removeprefix(SAVED))

    def _delete_saved(self, name: str) -> None:
        trash = self._services.trash
        in_trash: Path | None = None

        def flip() -> None:
            nonlocal name, in_trash
            if in_trash:
                if name in library.paths():  # another model has taken the name since
                    name = library.free_name(name)
                trash.take_back(in_trash, library.path_for(name))
                in_trash = None
                self.pick(SAVED + name)
            else:
                in_trash = trash.put(library.own_path(name))
                was_chosen = self.choice.key == SAVED + name
                self._choose(self._latest_usable() if was_chosen else self.choice)

        flip()
        self._messages.remark(f"Deleted “{name}”.", self._services.history.add(flip))

    def make_way_for_last_run(self) -> None:
        """Rename the model that version 0.1 saved as "Last run", once a run has that name.

        A scratch workspace leaves this to the main one, whose memory holds the model's key.
        """
        if self._services.is_scratch or not self._runs.last:
            return
        with self._messages.reporting():
            name = make_way_for_runs(library.folder(), library.free_name)
            if name:
                self._change_key(SAVED + library.LAST_RUN, SAVED + name)

    def _change_key(self, old: str, new: str) -> None:
        was_adapting = self.is_adapting(old)
        self.set_adapting(old, False)
        self.set_adapting(new, was_adapting)
        self._choose(replace(self.choice, key=new) if self.choice.key == old else self.choice)

    # Following the runs

    def _run_began(self, run: Run) -> None:
        if not run.record.swept:
            self.pick_run(run)

    def _take_newest_epoch(self) -> None:
        run = self.choice.run
        if run and self.is_live and run.model() is not self.choice.model:
            self.choice = replace(self.choice, model=run.model())
            self.changed.emit()

    def _run_ended(self, run: Run) -> None:
        self.make_way_for_last_run()
        if self.choice.run is run:  # if it diverged, the last good model comes back
            self._choose(self._loader.load(self.choice.key) or self._latest_usable())
        self.refresh()

    def _leave_runs(self, runs: Sequence[Run]) -> None:
        if self.choice.run in runs:
            self._choose(self._latest_usable())
