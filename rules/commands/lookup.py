"""Commands that explain, and are not steps."""

from typing import Annotated, ClassVar

from rules.engine.battle import Battle
from rules.engine.display import Row
from rules.engine.errors import NotUnderstood
from rules.engine.phrases import unknown
from rules.language import reference
from rules.language.command import Command, Kind, Slot
from rules.language.parse import find_command
from rules.registry import ruleset

VERB = Kind("VERB", lambda word, scene: word.casefold(), lambda scene: ruleset(scene.battle.rules).commands)
RULE = Kind(
    "ID", lambda word, scene: word.casefold().strip("[]"), lambda scene: ruleset(scene.battle.rules).rules
)


class Lookup(Command, frozen=True):
    brief: ClassVar[bool] = False  # its answer is short enough to be its own preview

    def page(self, battle: Battle) -> list[Row]:
        raise NotImplementedError


class Help(Lookup, frozen=True):
    """List the commands, or explain one."""

    verb = "help"

    command: Annotated[str, Slot("word", VERB, "The command to explain.")] = ""

    def page(self, battle: Battle) -> list[Row]:
        if self.command:
            return reference.command_page(find_command(battle, self.command))
        return reference.command_list(ruleset(battle.rules))


class ShowRule(Lookup, frozen=True):
    """Look up a rule by the id that a refusal or the log gives."""

    verb = "rule"

    rule: Annotated[str, Slot("word", RULE, "The rule's id.")]

    def page(self, battle: Battle) -> list[Row]:
        rules = ruleset(battle.rules).rules
        if self.rule not in rules:
            raise NotUnderstood(unknown("rule", self.rule, rules))
        return reference.rule_page(rules[self.rule])
