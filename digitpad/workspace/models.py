"""The model on the pad: a saved one or a run's, as it is or adapted to the user's hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from psygnal import Signal

from digitpad import remarks
from digitpad.errors import DigitpadError
from digitpad.model.adapting import teach
from digitpad.model.trained import Model
from digitpad.store import library
from digitpad.store.export.model_formats import export_model
from digitpad.store.model_files import NeedsPluginError, read_model
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.kept_run import Run
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.trainer import Trainer

# A model is known by a key: one of these, and then its name or its run's id.
SAVED, OF_RUN = "model:", "run:"
DEFAULT = SAVED + library.DEFAULT
MAX_EARLIER = 20


@dataclass(frozen=True)
class Choice:
    key: str
    model: Model
    """As it was saved or trained."""
    run: Run | None = None
    shown: Model | None = None
    """What reads in its place: itself adapted, or a stand-in."""
    stand_in: str = ""
    """What to call that stand-in."""

    @property
    def name(self) -> str:
        return self.run.name if self.run else self.key.removeprefix(SAVED)


class Models:
    changed = Signal()
    plugin_wanted = Signal()

    def __init__(
        self, services: Services, runs: Runs, trainer: Trainer, drawings: Drawings
    ) -> None:
        self._services, self._runs, self._trainer, self._drawings = (
            services,
            runs,
            trainer,
            drawings,
        )
        self._job, self._memory, self._messages = services.job(), services.memory, services.messages
        self.names = list(library.paths())
        self.unreadable = ""
        """The key of a model that has just failed to open, which Delete then stands for."""
        self.waiting = ""
        """The key of one that has just asked for a plug-in."""
        self.choice = self._latest_usable()
        drawings.changed.connect(self._adapt)
        runs.changed.connect(self.changed.emit)
        runs.kept_after_all.connect(self._make_way_for_last_run)
        runs.removed.connect(self._leave_runs)
        trainer.began.connect(self._follow)
        trainer.changed.connect(self._keep_up)
        trainer.ended.connect(self._run_ended)

    @property
    def current(self) -> Model:
        return self.choice.shown or self.choice.model

    @property
    def is_live(self) -> bool:
        return self.choice.run is not None and self.choice.run is self._trainer.active

    @property
    def is_own(self) -> bool:
        return not self.is_live and self.choice.key.removeprefix(SAVED) not in library.SHIPPED

    @property
    def adapting(self) -> bool:
        return self.is_adapting(self.choice.key)

    def offered(self) -> dict[str, str]:
        """What to call each model that can be picked, by its key."""
        names = {SAVED + name: name for name in self.names}
        names |= {
            OF_RUN + r.id: r.name for r in self._runs.all if r.record.is_named and r.has_model
        }
        if (last := self._runs.last) and not last.record.is_named:
            names[OF_RUN + last.id] = library.LAST_RUN
        elif last:
            names[OF_RUN] = library.LAST_RUN
        if self.choice.stand_in:
            names[self.choice.key] = self.choice.stand_in
        elif self.is_live and (run := self.choice.run):
            names[self.choice.key] = f"{run.name}, epoch {self.current.results['epochs']:,}"
        names.setdefault(self.choice.key, self.choice.name)
        return names

    def pick(self, key: str) -> None:
        if key == OF_RUN and (last := self._runs.last):
            key += last.id
        try:
            self._choose(self._load(key) or self.choice)
        except DigitpadError as error:
            self._refuse(key, error)

    def pick_run(self, run: Run) -> None:
        if run.has_model and run is not self.choice.run:
            self.pick(OF_RUN + run.id)

    def refresh(self) -> None:
        """Another window may have saved some."""
        self._list_names()
        self.changed.emit()

    def take_back(self) -> None:
        """The model that the user had before a lesson."""
        self._choose(self._latest_usable())

    def stand_in(self, model: Model | None, name: str = "") -> None:
        """Read with another model for a while, such as an earlier epoch of this one."""
        if model or self.choice.stand_in:
            self.choice = replace(self.choice, shown=model, stand_in=name if model else "")
            self._adapt()

    def is_adapting(self, key: str) -> bool:
        return key in self._memory.texts("taught")

    def set_adapting(self, key: str, on: bool) -> None:
        if on != self.is_adapting(key):
            self._memory.change_texts(
                "taught", lambda old: [k for k in old if k != key] + [key] * on
            )
        self._adapt()

    def when_adapted(self, use: Callable[[Model], object], then: Callable[[], object]) -> None:
        """Use the pad's model as it will be once everything taught so far has reached it."""
        if (
            self.adapting
            and not self.choice.stand_in
            and (self._job.busy or self._drawings.job.busy)
        ):
            base, read = self.choice.model, self._drawings.gallery.drawings
            self._drawings.job.queue(
                lambda: use(teach(base, list(read().values()))), lambda _: then()
            )
        else:
            use(self.current)
            then()

    def save_as(self, name: str) -> None:
        library.new_path(name)
        self.set_adapting(SAVED + name, False)
        self.when_adapted(partial(library.save, name=name), partial(self.pick, SAVED + name))

    def export(self, path: Path) -> None:
        self.when_adapted(
            partial(export_model, path=path), partial(self._messages.remark, f"Saved {path}.")
        )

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
            self._move(self.choice.key, SAVED + name)

    def delete(self, key: str = "") -> None:
        key, self.unreadable = key or self.unreadable or self.choice.key, ""
        if key.startswith(OF_RUN):
            self._runs.delete([run] if (run := self._runs.get(key.removeprefix(OF_RUN))) else [])
            return
        name, hidden, trash = key.removeprefix(SAVED), None, self._services.trash

        def flip() -> None:
            nonlocal name, hidden
            if hidden:
                name = name if name not in library.paths() else library.free_name(name)
                trash.take_back(hidden, library.path_for(name))
                hidden = None
                self.pick(SAVED + name)
            else:
                hidden = trash.put(library.own_path(name))
                self._choose(
                    self._latest_usable() if self.choice.key == SAVED + name else self.choice
                )

        flip()
        self._messages.remark(f"Deleted “{name}”.", self._services.history.add(flip))

    def _load(self, key: str) -> Choice | None:
        """None if it is no longer there."""
        if key.startswith(OF_RUN):
            run = self._runs.get(key.removeprefix(OF_RUN))
            return (
                Choice(key, run.model(self._services.catalogue.features), run)
                if run and run.has_model
                else None
            )
        path = library.paths().get(key.removeprefix(SAVED))
        return Choice(key, read_model(path, self._services.catalogue.features)) if path else None

    def _latest_usable(self) -> Choice:
        for key in self._memory.texts("models"):
            try:
                if choice := self._load(key):
                    return choice
            except DigitpadError as error:
                self._services.inbox.post(partial(self._refuse, key, error))  # once it can be shown
        return Choice(DEFAULT, read_model(library.SHIPPED[library.DEFAULT]))

    def _refuse(self, key: str, error: DigitpadError) -> None:
        if isinstance(error, NeedsPluginError):
            self.waiting = key
            self.refresh()
            run = self._runs.get(key.removeprefix(OF_RUN))
            said = f"“{run.name if run else key.removeprefix(SAVED)}” {error.need}."
            self._messages.error(said, {"Open the plug-in…": self.plugin_wanted.emit})
            return
        is_own = key.removeprefix(SAVED) not in library.SHIPPED
        self.unreadable = key if is_own else ""
        self._memory.set(
            "models", [other for other in self._memory.texts("models") if other != key]
        )
        self.refresh()
        self._messages.error(str(error), {"Delete it": partial(self.delete, key)} if is_own else {})

    def _list_names(self) -> None:
        self.names = list(library.paths())
        self._runs.settle_names()

    def _choose(self, choice: Choice) -> None:
        self._list_names()
        self.unreadable = ""
        self.waiting = ""
        self.choice = replace(choice, shown=None, stand_in="")
        if not self._runs.lesson:
            keys = dict.fromkeys([choice.key, *self._memory.texts("models")])
            self._memory.set("models", list(keys)[:MAX_EARLIER])
        self._adapt()

    def _move(self, old: str, new: str) -> None:
        was_adapting = self.is_adapting(old)
        self.set_adapting(old, False)
        self.set_adapting(new, was_adapting)
        self._choose(replace(self.choice, key=new) if self.choice.key == old else self.choice)

    def _adapt(self) -> None:
        self._job.cancel()
        base, drawings = self.choice.model, list(self._drawings.items.values())
        if self.adapting and drawings and not (self.is_live or self.choice.stand_in):
            self._job.start(lambda: teach(base, drawings), self._show)
        elif not self.choice.stand_in:
            self.choice = replace(self.choice, shown=None)
        self.changed.emit()

    def _show(self, model: Model) -> None:
        self.choice = replace(self.choice, shown=model)
        self.changed.emit()

    def _follow(self, run: Run) -> None:
        if not run.record.swept:
            self.pick_run(run)

    def _keep_up(self) -> None:
        if self.is_live and (run := self.choice.run) and run.model() is not self.choice.model:
            self.choice = replace(self.choice, model=run.model())
            self.changed.emit()

    def _leave_runs(self, runs: Sequence[Run]) -> None:
        if self.choice.run in runs:
            self._choose(self._latest_usable())

    def _make_way_for_last_run(self) -> None:
        if self._runs.last:
            with self._messages.catching():
                if name := library.make_way_for_runs():
                    self._move(SAVED + library.LAST_RUN, SAVED + name)

    def _run_ended(self, run: Run) -> None:
        self._make_way_for_last_run()
        if self.choice.run is run:  # if it diverged, the last good model comes back
            self._choose(self._load(self.choice.key) or self._latest_usable())
        self.refresh()
