"""How a command is declared. Parser, completion, forms, palette, help and docs all read this one declaration."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from inspect import cleandoc
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, get_type_hints

from msgspec import NODEFAULT, Struct, structs

from rules.engine.battle import Battle
from rules.engine.display import Row
from rules.engine.odds import Odds
from rules.forces.force import Force

if TYPE_CHECKING:
    from rules.engine.draft import Draft


class Scene(NamedTuple):
    """What a word is read against."""

    battle: Battle
    subject: str | None = None  # the first unit that the command has named
    target: str | None = None  # and the second
    open_force: Callable[[str], Force] | None = None


class Kind(NamedTuple):
    """A type of value: how it is shown in usage, read, and completed."""

    label: str
    read: Callable[[str, Scene], object]
    suggest: Callable[[Scene], Iterable[str]] = lambda scene: ()


# word: by position; words: the rest of those; text: the rest of the line, as typed;
# key: as key=value; flag: its name alone; pairs: every KEY=VALUE.
Style = Literal["word", "words", "text", "key", "flag", "pairs"]


class Slot(NamedTuple):
    """Annotates a command's field."""

    style: Style
    kind: Kind
    help: str
    for_rolling: bool = False  # a measurement, needed unless there is a map or the result is given


RESULTS = ("hits", "pass", "fail")


class Field(NamedTuple):
    name: str
    attribute: str
    style: Style
    kind: Kind
    help: str
    for_rolling: bool
    required: bool

    def is_needed(self, given: Iterable["Field"] = (), *, mapped: bool = False) -> bool:
        rolling = self.for_rolling and not any(field.name in RESULTS for field in given)
        return self.required or (not mapped and rolling)

    @property
    def by_position(self) -> bool:
        return self.style in ("word", "words", "text")

    @property
    def usage(self) -> str:
        forms = {"key": f"{self.name}={self.kind.label}", "flag": self.name}
        return forms.get(self.style, self.kind.label)


class Command(Struct, frozen=True):
    """A subclass's docstring is its help, and its annotated fields are its arguments."""

    verb: ClassVar[str]
    key: ClassVar[str] = ""  # opens its form, unless the config file says otherwise
    on_key_bar: ClassVar[bool] = False
    after_end: ClassVar[bool] = False
    needs_fresh_screen: ClassVar[bool] = False  # its meaning depends on what the user last saw
    for_players: ClassVar[bool] = True
    owners_say: ClassVar[tuple[str, ...]] = ()  # fields that a player may use only for his own figures
    paces: ClassVar[
        tuple[str, ...]
    ] = ()  # it is steered on the map, which adds the first of these that serves

    def owners(self, battle: Battle) -> Collection[str] | None:
        """The units that a player must own to give this command; None if it is the referee's alone."""
        if not self.for_players:
            return None
        first = next((field for field in fields(type(self)) if field.style == "word"), None)
        return units_named(battle, getattr(self, first.attribute)) if first else ()

    def decide(self, draft: "Draft") -> None:
        raise NotImplementedError

    def odds(self, draft: "Draft") -> Odds | None:
        return None

    @classmethod
    def guide(cls, scene: Scene) -> list[Row]:
        """What helps to fill the command in, before it is whole enough to have odds."""
        return []

    @property
    def table_dice(self) -> tuple[int, ...]:
        return getattr(self, "dice", ())


class Order(NamedTuple):
    """A parsed line."""

    command: Command
    line: str
    overruled: bool
    seat: str = "referee"


@cache
def fields(command: type[Command]) -> tuple[Field, ...]:
    hints = get_type_hints(command, include_extras=True)
    found = []
    for field in structs.fields(command):
        slot: Slot = hints[field.name].__metadata__[0]
        # A trailing underscore lets a Python keyword, such as `pass`, name a field.
        found.append(Field(field.name.rstrip("_"), field.name, *slot, field.default is NODEFAULT))
    return tuple(found)


def units_named(battle: Battle, value: object) -> set[str]:
    """The units that a field's value stands for, by their own ids or their figures'."""
    if isinstance(value, tuple):
        return {unit for part in value for unit in units_named(battle, part)}
    if not isinstance(value, str) or value in battle.units:
        return {value} if isinstance(value, str) else set()
    try:
        return {battle.find(value)[0].id} if "." in value else set()
    except KeyError:
        return set()


def units_in(battle: Battle, command: Command, styles: Collection[str] = ("word", "key")) -> set[str]:
    naming = (
        field for field in fields(type(command)) if field.style in styles and field.kind.label != "SIDE"
    )
    return units_named(battle, tuple(getattr(command, field.attribute) for field in naming))


def rolls_dice(command: type[Command]) -> bool:
    return "dice" in command.__struct_fields__


def usage(command: type[Command]) -> str:
    return " ".join([command.verb, *(f.usage if f.is_needed() else f"[{f.usage}]" for f in fields(command))])


def description(command: type[Command]) -> str:
    return " ".join(cleandoc(command.__doc__ or "").split())


def summary(command: type[Command]) -> str:
    return cleandoc(command.__doc__ or "").partition("\n")[0]
