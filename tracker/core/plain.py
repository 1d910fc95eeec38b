"""Log lines as the screen shows them: without rules' ids or whose dice they were, and with plural names agreed."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle
from rules.state.events import Logged
from rules.state.options import REFEREED
from saves.entries import Entry
from tracker.core.words import signed

_RULE_ID = re.compile(r" ?\[([a-z-]+)\]")
_DICE_SOURCE = re.compile(r" \((table|tracker)( and (table|tracker))?\)")
_REGULAR_VERBS = (
    "activate arrive assault attack blast break call charge deploy face fail fight fire flee gain halt heal hold "
    "join keep lead leave lose move need recover regain remove reroll return roll run say score shoot spend stand "
    "start stay stop strike take test turn win"
)
_PLURALS = {f"{verb}s": verb for verb in _REGULAR_VERBS.split()} | {
    "does": "do",
    "doesn't": "don't",
    "flies": "fly",
    "goes": "go",
    "has": "have",
    "is": "are",
    "misses": "miss",
    "passes": "pass",
    "rallies": "rally",
    "reaches": "reach",
    "was": "were",
}
_VERB = f"({'|'.join(_PLURALS)})(?![\\w'])"


def names_in(battle: Battle) -> list[str]:
    return [*(side.title for side in battle.sides.values()), *(unit.name for unit in battle.units.values())]


def plain(text: str, rule_ids: Collection[str], names: Collection[str] = ()) -> str:
    """`names` are those of the units and sides that it may speak of."""
    text = _RULE_ID.sub(lambda match: "" if match[1] in rule_ids else match[0], _DICE_SOURCE.sub("", text))
    for name in (name for name in names if name in text and _is_plural(name)):
        text = _clause_about(name).sub(_agreed, text).replace(f"{name}'s ", f"{name}' ")
    return text


def plain_lines(battle: Battle, entry: Entry) -> list[Logged]:
    """A note is the user's own text, and an overruling needs its rule's id, so neither is touched."""
    lines, titles = [], [side.title for side in battle.sides.values()]
    # With no referee every step is a side's, so only a team mate's name tells anything.
    for line in signed(entry) if REFEREED.of(battle) or "/" in entry.actor else entry.lines:
        names = [*titles, *(battle.units[key].name for key in line.units if key in battle.units)]
        is_kept = entry.is_note or line.overruled
        lines.append(line if is_kept else replace(line, text=plain(line.text, rules_of(battle).rules, names)))
    return lines


def _is_plural(name: str) -> bool:
    """'Pit Miners' is, but not 'Duchess', 'Grievous', 'Anakin's' or 'Tower of Spears'."""
    return bool(re.search(r"[^sui'’]s$", name)) and " of " not in name


@lru_cache(maxsize=256)
def _clause_about(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<subject>(?:^|[;:,] ){re.escape(name)})(?P<rest> {_VERB}[^;]*)")


def _agreed(clause: re.Match[str]) -> str:
    """The verb after the subject, and any that `and` joins to it."""
    rest = re.sub(rf"(^ | and ){_VERB}", lambda verb: verb[1] + _PLURALS[verb[2]], clause["rest"])
    return clause["subject"] + rest
