"""Reads a force file for whichever rule set it names."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from rules.forces.ability import Declaration, ForceWithAbilities
from rules.forces.reading import force_for
from rules.forces.typed_values import nearest, read_struct
from rules.games.registry import RULE_SETS, ruleset
from rules.play.toml_files import reading_toml
from rules.state.errors import NotUnderstood
from rules.state.force import Force
from rules.state.phrases import quoted


def read_force(text: str, file_name: str) -> Force:
    """The force, with every side, unit id and unit name filled in. Errors name the file and the place."""
    with reading_toml(text, file_name, "force file") as data:
        return force_from(data)


def force_from(data: dict[str, object]) -> Force:
    if "rules" not in data:
        strange = [key for key in data if key not in Force.__struct_fields__]
        hint = f" (is {quoted(nearest('rules', strange))} a slip for it?)" if strange else ""
        example = f'rules = "{next(iter(RULE_SETS))}"'
        raise NotUnderstood(f'top level: "rules" is missing{hint}; start with a line such as {example}.')
    try:
        rules = ruleset(str(data["rules"]))
    except NotUnderstood as error:
        raise NotUnderstood(f"rules: {error}") from None
    return force_for(rules, data)


def add_abilities(force: Force, text: str, file_name: str) -> Force:
    """The force with the abilities of a file that has only `[abilities]` tables."""
    if not isinstance(force, ForceWithAbilities):
        return force
    with reading_toml(text, file_name, "abilities file") as data:
        shared = read_struct(data, _AbilitiesFile).abilities
        # Made anew, so that the rule set checks them.
        return type(force)(**{**asdict(force), "abilities": {**shared, **force.abilities}})


class _AbilitiesFile(Struct, frozen=True):
    abilities: Mapping[str, Declaration] = {}
