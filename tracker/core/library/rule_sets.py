"""The rule sets, with their options and manuals."""

from collections.abc import Sequence

from msgspec import Struct

from rules.games.registry import RULE_SETS, ruleset
from rules.ruleset.reference import manual
from rules.state.battle import Battle
from rules.state.display import Row
from rules.state.options import AnyOption
from rules.state.values import as_typed
from tracker.core.inputs.hosting_commands import all_commands
from tracker.core.views.plain_words import with_quotes

RULE_SET_IDS = tuple(RULE_SETS)


class RuleSetView(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    credit: str


class OptionView(Struct, frozen=True, kw_only=True):
    name: str
    meaning: str
    choices: Sequence[str]  # none, if its value is typed
    is_house_value: bool
    own: str  # the rule's own number, as typed, if the option is one of the house numbers


def rule_set(name: str | None) -> RuleSetView:
    """The rule set that a user has named or, with no name, the first."""
    rules = ruleset(name or RULE_SET_IDS[0])
    return RuleSetView(id=rules.id, title=rules.title, credit=rules.credit)


def option_view(option: AnyOption) -> OptionView:
    return OptionView(
        name=option.name,
        meaning=with_quotes(option.meaning),
        choices=option.choices,
        is_house_value=option.house,
        own=as_typed(option.default) if option.rule else "",
    )


def manual_rows(name: str) -> list[Row]:
    """A rule set's commands, options and rules."""
    return manual(ruleset(name), all_commands(Battle(ruleset(name))))
