"""The calls that list a club's sets of house numbers, and keep one."""

from argparse import Namespace

from msgspec import to_builtins

from rules.state.display import Row
from rules.state.errors import NotUnderstood
from saves.library.folders import existing_save
from tracker.cli.output import page, say, say_json
from tracker.core.library.house_sets import choose_usual, list_sets
from tracker.core.library.rule_sets import RULE_SET_IDS
from tracker.core.opening import open_save


def sets(options: Namespace) -> None:
    if options.usual is not None:
        if not options.rules:
            raise NotUnderstood(
                "--usual needs the rule set, as in `warledger options swm-mass --usual NAME`."
            )
        choose_usual(options.rules, options.usual)
    found = [
        each for rules in ([options.rules] if options.rules else RULE_SET_IDS) for each in list_sets(rules)
    ]
    if options.json:
        say_json({"sets": to_builtins(found)})
        return
    rows = [
        Row(each.name, f"{each.rules}{', usual' if each.usual else ''}: {each.summary}") for each in found
    ]
    say(*page(rows or [Row("", "There is no set yet.")]))
    say(
        "", "`warledger save-options SAVE NAME` keeps a set, and `warledger new ... --options NAME` uses one."
    )


def save(options: Namespace) -> None:
    with open_save(existing_save(options.save)) as opened:
        say(*page(opened.keep_options(options.name, usual=options.usual, replace=options.overwrite)))
