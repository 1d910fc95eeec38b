"""Brings the options in a save, an options file or a scenario from an earlier release up to date."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.play.scenario import Scenario
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle
from rules.state.events import OptionValue

T = TypeVar("T")

# A save holds every option that its release had. One that it lacks takes the value that plays as that
# release did, in any rule set that has the option.
BEFORE_THE_OPTION: Mapping[str, OptionValue] = {
    "solid_figures": False,
    "opportunity_attacks": False,
    "ask_opportunity": "all",
    "base_contact": False,
    "formations_block": False,
    "difficult_ground": False,
    "cover_defence": 0,
}
# Earlier releases could turn most of the mass battle's abilities off. They always apply.
_RETIRED = "abilities"
_SETS_RETIRED = re.compile(rf"\s+{_RETIRED}=\S+", re.IGNORECASE)


def migrated_battle(battle: Battle) -> Battle:
    """The battle with every option that it plays by."""
    known = {option.name for option in rules_of(battle).options}
    options = {name: value for name, value in BEFORE_THE_OPTION.items() if name in known} | {**battle.options}
    if "solid_figures" not in battle.options:  # the warnings came with that option
        options["in_the_way_warnings"] = False
    if "activations" not in options and options.get("first_phase") == 2:  # it had no option to follow
        options["first_phase"] = "activations"
    if _RETIRED in options:  # programs may still read it in the JSON
        options[_RETIRED] = True
    return battle if options == battle.options else replace(battle, options=options)


def migrated_options(options: Mapping[str, T]) -> dict[str, T]:
    """A file's options, without the retired one. A table of that name was never the option."""
    return {
        name: value
        for name, value in options.items()
        if name.strip().casefold() != _RETIRED or isinstance(value, dict)
    }


def migrated_scenario(scenario: Scenario) -> Scenario:
    """The scenario without the retired option, among its options or in a `set` command."""
    setup = tuple(map(_migrated_command, scenario.setup))
    return replace(scenario, options=migrated_options(scenario.options), setup=setup)


def _migrated_command(line: str) -> str:
    """A `set` command that has nothing left to set becomes a blank line."""
    if line.casefold().split()[:1] != ["set"] or not _SETS_RETIRED.search(line):
        return line
    rest = _SETS_RETIRED.sub("", line)
    return rest if "=" in rest else ""
