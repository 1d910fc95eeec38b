"""The calls that only look: show, actions, log, list and rules."""

from argparse import Namespace
from itertools import groupby

from rules.games.registry import RULE_SETS, ruleset
from rules.ruleset.reference import manual
from rules.state.battle import Battle, Unit, side_title
from rules.state.errors import NotUnderstood
from rules.state.phrases import counted, listed
from saves.library.folders import all_campaigns, all_saves, data_folder
from tracker.cli import seats
from tracker.cli.output import page, say, say_json, table, warn
from tracker.core.data import actions_data, battle_data, entry_data, listing_data, message_data
from tracker.core.hosting_commands import all_commands
from tracker.core.listing import Listing, listing
from tracker.core.queue import queue_rows
from tracker.core.truth.history import History
from tracker.core.truth.undoing import to_be_undone, would_undo
from tracker.core.view import battle_view
from tracker.core.words import (
    chat_line,
    log_text,
    side_points,
    signed,
    situation,
    strength,
    unit_tags,
    waited_on,
    whereabouts,
)
from tracker.tui.battle.map.text import map_text


def look(options: Namespace) -> None:
    """Runs `show`, `log` or `actions`."""
    with opened(options) as history:
        LOOKS[options.verb](history, options)


def _actions(history: History, options: Namespace) -> None:
    history.require_battle("asked for its actions")
    step = history.find_step(options.at, options.round)
    game = history.game_at(step)
    if options.json:
        say_json(actions_data(game, to_be_undone(history, step)))
        return
    say("The battle is over." if game.view.over else f"Waiting for {waited_on(game.view)}.")
    _say_what_would_be_undone(history, step)
    for (side, unit), group in groupby(game.actions(), key=lambda action: (action.side, action.unit)):
        say("", f"{game.view.units[unit].name} ({side})" if unit else side.title())
        lines = ((" ".join([each.line, *(f"{key}=?" for key in each.needs)]), each.text) for each in group)
        say(*table(list(lines), indent="  "))


def _show(history: History, options: Namespace) -> None:
    step = history.find_step(options.at, options.round)
    if history.save.is_campaign:
        from tracker.cli.season import show_season

        show_season(history, step, as_json=options.json)
        return
    battle = history.battle_at(step)
    if options.json:
        say_json(battle_data(history.name, step, battle, to_be_undone(history, step)))
        return
    say(" · ".join([history.name, battle.rules, f"step {step}", *situation(battle)]))
    if unread := history.unread():
        say(f"{counted(len(unread), 'unread message')}; `log` shows the chat.")
    if options.map:
        say("", *map_text(battle_view(battle)))
        return
    for side in battle.sides.values():
        say("", f"{side.title} ({side.name}): {side_points(battle, side.id)}, score {side.score}")
        say(*table([_unit_line(battle, unit) for unit in battle.deployed(side.id)], indent="  "))
    say("", *page(queue_rows(battle)))
    _say_what_would_be_undone(history, step)


def _say_what_would_be_undone(history: History, step: int) -> None:
    if lines := would_undo(to_be_undone(history, step)):
        say("", *(line.text for line in lines))


def _log(history: History, options: Namespace) -> None:
    first, last = 0, history.find_step(options.at, None)
    if options.round is not None:
        first = history.find_step(None, options.round)
        last = (history.save.timeline.start_of(options.round + 1) or history.step + 1) - 1
    if options.since is not None:
        if options.since < 0:
            raise NotUnderstood(f"There is no step {options.since}; steps are counted from 0.")
        first = max(first, options.since + 1)
    entries = (entry for entry in map(history.entry, range(first, last + 1)) if entry.lines)
    if options.undone:
        entries = (entry for entry in history.undone() if options.round in (None, entry.round))
    if options.json:
        setup = [line.text for line in history.entry(0).lines]
        steps = [entry_data(each) for each in entries if each.step]
        say_json(
            {
                "name": history.name,
                "setup": setup,
                "steps": steps,
                "chat": list(map(message_data, history.read_chat())),
            }
        )
        return
    for entry in entries:
        say(*log_text(entry.step or None, signed(entry), details=options.details))
    unread = history.unread()
    # Beside part of the log, only what is new is wanted.
    if chat := [each for each in history.read_chat() if each in unread or (first, last) == (0, history.step)]:
        say("", "Chat", *(f"{'*' if each in unread else ' '} {chat_line(each)}" for each in chat))


LOOKS = {"show": _show, "log": _log, "actions": _actions}


def saves(options: Namespace) -> None:
    found = [listing(path) for path in (*all_campaigns(), *all_saves())]
    if options.json:
        campaigns = [each for each in found if each.is_campaign]
        battles = [each for each in found if not each.is_campaign]
        say_json({"saves": list(map(listing_data, battles)), "campaigns": list(map(listing_data, campaigns))})
    elif found:
        say(*table([(e.name, e.rules or "", e.progress, e.date, listed(e.sides), _waits(e)) for e in found]))
    else:
        say(f"There are no battles in {data_folder()}; `warledger demo` opens an example.")


def rules(options: Namespace) -> None:
    if options.rules:
        say(*page(manual(ruleset(options.rules), all_commands(Battle(ruleset(options.rules))))))
    else:
        say(*table([(key, ruleset(key).title) for key in RULE_SETS]))
        say("", "`warledger rules RULES` gives a rule set's commands, options and rules.")


def opened(options: Namespace) -> History:
    """For looking, so a damaged save opens too, with a warning."""
    history = seats.opened(History, options)
    if history.save.damage:
        warn(str(history.save.damage))
    return history


def _waits(save: Listing) -> str:
    return f"waiting for {listed(map(side_title, save.waiting_on))}" if save.waiting_on else ""


def _unit_line(battle: Battle, unit: Unit) -> tuple[str, ...]:
    left, full = strength(battle, unit)
    turn = "active" if unit.id in battle.turn.active else "done" if unit.activated else "ready"
    wounds = [
        f"{each.id} at {each.hp} hp" for each in unit.living if battle.wounds(each) and len(unit.figures) > 1
    ]
    notes = ", ".join([*(tag.text for tag in unit_tags(battle, unit)), *wounds, *whereabouts(battle, unit)])
    measure = " hp" if len(unit.figures) == 1 else ""
    return unit.id, unit.name, f"{left}/{full}{measure}", turn if unit.in_play else "", notes
