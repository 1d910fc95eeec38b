"""The help on a battle's game: how to play it, and its commands, rules and options."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules.ruleset import reference
from rules.ruleset.ruleset import rules_of
from rules.state.display import Row
from rules.state.house_rules import help_for
from tracker.core.truth.history import History
from tracker.core.views.plain_words import rows_with_quotes


class Manual(Struct, frozen=True, kw_only=True):
    title: str  # of the game
    credit: str
    how_to_play: Sequence[Row]  # where `{shoot}` stands for the key or button of that action
    commands: Mapping[str, Sequence[Row]]  # a page for each, by verb
    rules: Sequence[Row]
    options: Sequence[Row]  # each with its value at the step


def manual(history: History, step: int) -> Manual:
    battle = history.battle_at(step)
    rules = rules_of(battle)
    return Manual(
        title=rules.title,
        credit=rules.credit,
        how_to_play=[row._replace(text=help_for(battle, row.text)) for row in rules.display.how_to_play],
        commands={
            verb: rows_with_quotes(reference.command_page(battle, command))
            for verb, command in history.commands.items()
        },
        rules=rows_with_quotes(reference.rule_list(battle)),
        options=rows_with_quotes(
            reference.option_list(battle, with_map=battle.mapped or history.save.is_campaign)
        ),
    )
