"""The rule sets that this release knows, each loaded when first needed."""

from importlib import import_module

from rules.ruleset.ruleset import RuleSet
from rules.state.errors import NotUnderstood
from rules.state.phrases import unknown

# Saves and force files name these ids, so they are permanent.
RULE_SETS = {
    "swm-mass": "rules.games.swm_mass.ruleset",
    "wotr-skirmish": "rules.games.wotr_skirmish.ruleset",
    "starfighter": "rules.games.starfighter.ruleset",
    "house": "rules.games.house.ruleset",
}
ANY_GAME = "house"  # for an army that is for none of the others


def ruleset(name: str) -> RuleSet:
    module = RULE_SETS.get(name.strip().casefold())
    if module is None:
        raise NotUnderstood(unknown("rule set", name, RULE_SETS))
    found: RuleSet = import_module(module).RULESET
    return found
