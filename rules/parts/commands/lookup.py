"""Commands that explain, and are not steps."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from rules.forces.ability import key_of, name_and_number
from rules.language.command import Command, Context, Kind, RestOfLine, Word
from rules.language.kinds import any_text
from rules.language.parse import find_command
from rules.ruleset import reference
from rules.ruleset.ruleset import rules_of
from rules.state.display import Row
from rules.state.errors import NotUnderstood
from rules.state.phrases import unknown

VERB = Kind("VERB", lambda word, context: word.casefold(), lambda context: context.commands)
RULE = Kind(
    "ID",
    lambda word, context: word.casefold().strip("[]"),
    lambda context: rules_of(context.battle).rules,
)


class Lookup(Command, frozen=True):
    """A command that shows a page, and is not a step."""

    brief: ClassVar[bool] = False  # its answer is short enough to be its own preview

    def page(self, context: Context) -> list[Row]:
        raise NotImplementedError


class Help(Lookup, frozen=True):
    """List the commands, or explain one."""

    example = "help shoot"
    command: Annotated[str, Word(VERB, "The command to explain.")] = ""

    def page(self, context: Context) -> list[Row]:
        if self.command:
            return reference.command_page(context.battle, find_command(context, self.command))
        return reference.command_list(context.commands)


class ShowRule(Lookup, frozen=True):
    """Look up a rule by the id that a refusal or the log gives."""

    example = "rule hidden"
    verb = "rule"

    rule: Annotated[str, Word(RULE, "The rule's id.")]

    def page(self, context: Context) -> list[Row]:
        rules = rules_of(context.battle).rules
        if self.rule not in rules:
            raise NotUnderstood(unknown("rule", self.rule, rules))
        return reference.rule_page(context.battle, rules[self.rule])


def _abilities(context: Context) -> Mapping[str, str]:
    return rules_of(context.battle).forces.abilities(context.battle)


class ShowAbility(Lookup, frozen=True):
    """Look up what an ability does, or list those that are applied."""

    example = "ability Cunning Attack"
    verb = "ability"
    name: Annotated[
        str, RestOfLine(any_text("NAME")._replace(suggest=_abilities), "Its name, or a part of it.")
    ] = ""

    def page(self, context: Context) -> list[Row]:
        known, wanted = _abilities(context), name_and_number(self.name)[0]
        rows = [Row(name, text) for name, text in known.items() if wanted in key_of(name)]
        if not rows and self.name:
            raise NotUnderstood(unknown("applied ability", self.name, map(str.casefold, known)))
        return rows or [Row("", "No ability is declared for this battle.")]
