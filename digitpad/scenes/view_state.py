"""A view's state is one frozen value, which can be written as a table of TOML or JSON.

Each field is declared once, with `view_setting` or `recorded`. The view's controls, a lesson's
keys and the checks on a remembered state all come from those declarations.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self

from digitpad.errors import InputError
from digitpad.training.setting import Setting

Check = Callable[[Any], Any]
"""A function that returns a value from a file as a field holds it, or raises InputError."""


@dataclass(frozen=True)
class ViewSetting(Setting):
    """A field that a control or a lesson sets. Its `options` map each id to a caption."""

    options: Mapping[str, str] = field(default_factory=dict)
    blank: str = ""
    """What its control says when it has no value, such as "nothing"."""
    rule: Callable[[Any], None] | None = None
    """A further check, which raises InputError."""

    def checked(self, value: Any) -> Any:
        value = super().checked(value)
        if self.rule:
            self.rule(value)
        return str(value) if self.parse is str else value


def view_setting(*about: Any, **more: Any) -> Any:
    """Declare a field with a `ViewSetting`. A default of None leaves the choice to the scene."""
    setting = ViewSetting(*about, **more)
    return field(default=setting.default, metadata={"setting": setting})


def recorded(default: Any, check: Check) -> Any:
    """Declare a field that records what the user has done, such as where a point was dragged."""
    return field(default_factory=lambda: default, metadata={"check": check})


@dataclass(frozen=True)
class ViewState:
    """The base of every view's state. With no arguments, a subclass gives its default."""

    id: ClassVar[str]
    """The name that it is remembered under."""

    @classmethod
    def settings(cls) -> dict[str, ViewSetting]:
        """The fields that have a `ViewSetting`, by name."""
        return {
            declared.name: declared.metadata["setting"]
            for declared in fields(cls)
            if "setting" in declared.metadata
        }

    @classmethod
    def from_table(cls, table: Mapping[str, Any], **options: Mapping[str, str]) -> Self:
        """Read what `as_table` wrote. `options` are further ids that a setting may have."""
        checks: dict[str, Check] = {
            declared.name: declared.metadata["check"]
            for declared in fields(cls)
            if "check" in declared.metadata
        }
        for name, setting in cls.settings().items():
            allowed = {**setting.options, **options.get(name, {})}
            checks[name] = replace(setting, options=allowed).checked
        for name in table:
            if name not in checks:
                raise InputError(f"“{name}” is not one of: {', '.join(checks)}.")
        return cls(**{name: checks[name](value) for name, value in table.items()})

    def as_table(self) -> dict[str, Any]:
        """The fields that differ from their defaults. TOML has no None, which is only a default."""
        defaults = vars(type(self)())
        return {name: value for name, value in vars(self).items() if value != defaults[name]}

    def changed(self, **values: Any) -> Self:
        """The state after a user sets these fields. A subclass also resets what depends on them."""
        return replace(self, **values)

    def differs_from(self, other: Self, *names: str) -> bool:
        """Whether any of the named fields has another value in the other state."""
        return any(getattr(self, name) != getattr(other, name) for name in names)


def number(low: float, high: float, kind: type = float) -> Check:
    """The check of a float, or of an int, from `low` to `high`."""
    return Setting("It", "", None, kind, low, high).checked


def list_of(check: Check) -> Check:
    """The check of a list of any length, whose items are all alike."""

    def checked(values: Any) -> tuple[Any, ...]:
        if not isinstance(values, list | tuple):
            raise InputError("It must be a list.")
        return tuple(check(value) for value in values)

    return checked


def row_of(*checks: Check) -> Check:
    """The check of a list that has one item for each of these checks."""

    def checked(values: Any) -> tuple[Any, ...]:
        if not isinstance(values, list | tuple) or len(values) != len(checks):
            raise InputError(f"It must be a list of {len(checks)}.")
        return tuple(check(value) for check, value in zip(checks, values, strict=True))

    return checked


def by_name(check: Check) -> Check:
    """The check of a table with any keys, whose values are all alike."""

    def checked(table: Any) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise InputError("It must be a table.")
        return {name: check(value) for name, value in table.items()}

    return checked
