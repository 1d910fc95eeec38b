"""The pages that the battle screen opens."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime

from rules.ruleset import reference
from rules.ruleset.ruleset import rules_of
from rules.seats.seat import Seat
from rules.state.battle import Battle
from rules.state.display import Row
from rules.state.options import REFEREED
from rules.state.values import as_typed
from saves.entries import Entry
from tracker.core import summaries
from tracker.core.hosting_commands import all_commands
from tracker.core.truth.chains import campaign_battles
from tracker.core.truth.history import History
from tracker.core.truth.statistics import statistics_of
from tracker.tui.battle.result import statistics_page
from tracker.tui.config import config_path
from tracker.tui.keys import COMMON, FORM, MAP, PLAY, REPLAY, Action, Keymap
from tracker.tui.modes.page import Page, Tab

_IN_ANY_GAME = (
    Row("Losses", "{casualty} removes one figure from the selected unit, and {kill} several."),
    Row("Mistakes", "{undo} takes a step back. Every step is saved as you take it."),
    Row("The end", "{end} ends the battle, and {replay} replays it."),
)
_WITH_NO_REFEREE = (
    Row("Your move", "{due} does the next thing. The other side can't act until you press {done} for done."),
    Row(
        "Rulings", "When something is refused, {overrule} proposes it to the other side. {chat} is the chat."
    ),
)
_MARKS = (
    Row("An", "A unit's badge, in its side's colour. It is solid until the unit has acted"),
    Row("▶  ✓  ·  ✗", "Active; has activated; may act now; out of the battle"),
    Row("»  ◆", "In reserve; an objective, in the colour of the side that holds it"),
    Row("●  ◐  ○", "A figure whole, wounded, fallen. A bar is a lone figure's hit points, or a large unit"),
    Row("*  ×", "A unit that the last step changed, and what it lost"),
    Row("▸", "A log line that opens to its dice and modifiers"),
    Row("An12  ★", "On the map: a unit and its strength; a character"),
    Row("◌∙∙  ──×", "The last move; the last attack, and where its casualties fell"),
)
_GAP = Row("", "")


def help_page(keymaps: Iterable[Keymap], battle: Battle, seat: Seat) -> Page:
    """It lists only what this seat can do."""
    rules = rules_of(battle)
    actions = {name: action for keymap in keymaps for name, action in keymap.actions.items()}
    commands = [each for verb, each in all_commands(battle).items() if FORM + verb in actions]
    groups = {
        "Playing": PLAY,
        "Commands": [each for name, each in actions.items() if name.startswith(FORM)],
        "Looking": COMMON,
    }
    groups |= {"Replay": REPLAY, "The map": MAP if battle.mapped else ()}
    keys = []
    for title, group in groups.items():
        bound = [actions[each.name] for each in group if each.name in actions and actions[each.name].keys]
        if rows := [Row(" ".join(action.keys), action.help.rstrip(".")) for action in bound]:
            keys += [Row("", title, "strong"), *rows, _GAP]
    options = [Row(f"{each.name}={as_typed(each.of(battle))}", each.meaning) for each in rules.typed_options]
    setting = [Row("", "Change one with `set KEY=VALUE`.", "quiet")] if seat.is_referee else []
    tabs: list[Tab] = [
        ("How to play", [*_how_to_play(battle, actions), Row("", "Marks", "strong"), *_MARKS]),
        ("Keys", keys),
        ("Commands", [row for command in commands for row in (*reference.command_page(command), _GAP)]),
        ("Rules", [Row("", rules.credit, "quiet"), *reference.rule_list(rules)]),
        ("Options", [*setting, *options]),
        ("Your own keys", [] if seat.remote else _rebinding(actions.values())),
    ]
    return Page(*(tab for tab in tabs if tab[1]))


def _how_to_play(battle: Battle, actions: Mapping[str, Action]) -> list[Row]:
    """What this seat has no key for is the referee's to do."""

    def key_of(name: str) -> str:
        action = actions.get(name) or actions.get(FORM + name)
        if action is None:
            return "the referee" if REFEREED.of(battle) else "the tracker"
        return f"[{action.keys[0]}]" if action.keys else f"[:{name}]"

    rules = rules_of(battle)
    steps = (*(() if REFEREED.of(battle) else _WITH_NO_REFEREE), *rules.display.how_to_play, *_IN_ANY_GAME)
    rows = [row._replace(text=re.sub(r"\{(\w+)\}", lambda name: key_of(name[1]), row.text)) for row in steps]
    return [Row("", f"A round of {rules.title}", "strong"), *rows, _GAP]


def _rebinding(actions: Iterable[Action]) -> list[Row]:
    advice = f'Under [keys] in {config_path()}, give an action its keys, as in casualty = "delete".'
    return [Row("", advice, "quiet"), *(Row(action.name, action.help.rstrip(".")) for action in actions)]


def step_page(entry: Entry) -> Page:
    rows = []
    for line in entry.lines:
        rows += [Row("", line.text, line.tone), *(Row(" ", detail) for detail in line.details)]
    when = f"{datetime.fromtimestamp(entry.time // 1000):%Y-%m-%d %H:%M}"
    rows.append(Row("", f"Round {entry.round} · {entry.actor} · {when}", "quiet"))
    return Page((f"Step {entry.step}", rows))


def story_page(action: str, history: History, step: int) -> Page:
    if action == "statistics":
        return statistics_page(statistics_of(history, step))
    if action == "campaign":
        return Page(("Campaign", summaries.campaign_rows(campaign_battles(history))))
    if action == "undone":
        return Page(("Undone steps", summaries.undone_rows(history)))
    return Page(
        (f"Where {history.name} stands" if history.step else "Briefing", summaries.recap_rows(history))
    )
