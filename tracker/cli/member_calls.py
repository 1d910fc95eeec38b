"""What a member can ask the club for over SSH, without the lobby."""

import sys
from collections.abc import Sequence

from rules.state import limits
from rules.state.errors import NotUnderstood
from rules.state.phrases import unknown
from saves.library.members import Member
from tracker.cli.output import say, say_json, table
from tracker.cli.remote_calls import REMOTE_CALLS, serve_line
from tracker.club.armies import Armies
from tracker.club.challenges import Challenges
from tracker.club.seats import Summary, find_place, sit
from tracker.club.status import status_of
from tracker.core.library.forces import check_force
from tracker.core.starting.scripts import first_word, split_words

_OF_A_BATTLE = ("do", *REMOTE_CALLS, "who")
_USAGES = {
    "status": "status [--json]",
    "upload": "upload NAME [--rules RULES], after cat FILE |",
    "forget": "forget ARMY",
    "challenge": "challenge MEMBER SCENARIO ARMY [--spectators]",
    "accept": "accept MEMBER ARMY",
    "decline": "decline MEMBER",
}


def serve_member(member: Member, line: str) -> int:
    verb, arguments = first_word(line)
    verb = verb.casefold()
    if verb in _OF_A_BATTLE:
        return _in_a_battle(member, verb, arguments)
    if verb in _USAGES:
        _of_the_club(member, verb, split_words(arguments))
    elif verb in ("help", "--help"):
        say(*_USAGES.values(), *(f"{each} BATTLE ..." for each in _OF_A_BATTLE))
    elif verb:
        raise NotUnderstood(unknown("call", verb, [*_USAGES, *_OF_A_BATTLE]))
    else:
        raise NotUnderstood("The lobby needs a terminal; add -t, or give a command such as status.")
    return 0


def _in_a_battle(member: Member, verb: str, arguments: str) -> int:
    name, rest = first_word(arguments)
    if not name:
        raise NotUnderstood(f"`{verb}` needs a battle's name; `status` lists yours.")
    with sit(member, find_place(member, name)) as opened:
        return serve_line(opened, f"{verb} {rest}")


def _of_the_club(member: Member, verb: str, arguments: Sequence[str]) -> None:
    armies, name = Armies(member.name), member.name
    match [verb, *arguments]:
        case ["status"] | ["status", "--json"]:
            _status(member, as_json=bool(arguments))
        case ["upload", army] | ["upload", army, "--rules", _]:
            force, notes = armies.upload(
                army, sys.stdin.buffer.read(limits.UPLOAD_BYTES + 1), next(iter(arguments[2:]), None)
            )
            checked = check_force(force)
            say(
                f"Kept as {army}: {force.name} ({force.rules}), {checked.summary}",
                *notes,
                *map(str, checked.problems),
            )
        case ["forget", army]:
            armies.forget(army)
            say(f"{army} is deleted.")
        case ["challenge", other, scenario, army] | ["challenge", other, scenario, army, "--spectators"]:
            challenge = Challenges().make(
                name, other, scenario, armies.named(army), spectators=len(arguments) > 3
            )
            say(f"You have challenged {challenge.to}: {challenge.terms}.")
        case ["accept", other, army]:
            say(f"The battle is {Challenges().accept(name, other, armies.named(army))}.")
        case ["decline", other]:
            Challenges().decline(name, other)
            say("The challenge is off.")
        case _:
            raise NotUnderstood(f"The form is `{_USAGES[verb]}`.")


def _status(member: Member, *, as_json: bool) -> None:
    status = status_of(member)
    if as_json:
        say_json(
            {
                "battles": list(map(_data, status.battles)),
                "campaigns": list(map(_data, status.campaigns)),
                "to_watch": list(map(_data, status.to_watch)),
                "challenges": [
                    {"by": each.by, "to": each.to, "terms": each.terms} for each in status.challenges
                ],
                "armies": list(status.armies),
                "online": status.online,
            }
        )
        return
    parts: dict[str, Sequence[Sequence[str]]] = {
        "Your battles": list(map(_row, status.battles)),
        "Campaigns": list(map(_row, status.campaigns)),
        "To watch": list(map(_row, status.to_watch)),
        "Challenges": [(f"{each.by} to {each.to}", each.terms) for each in status.challenges],
        "Armies": [(name, force.name, force.rules) for name, force in status.armies.items()],
        "Online": [(name,) for name in status.online],
    }
    for title, rows in parts.items():
        say(*([title, *table(rows, indent="  ")] if rows else []))
    if not status.battles:
        say("You have no battle yet. `help` lists what you can do.")


def _row(summary: Summary) -> tuple[str, ...]:
    return (
        summary.place.name,
        summary.place.seat.id,
        summary.situation,
        "YOUR MOVE" if summary.your_move else "",
    )


def _data(summary: Summary) -> dict[str, object]:
    place = summary.place
    return {
        "name": place.name,
        "seat": place.seat.id,
        "your_move": summary.your_move,
        "step": summary.step,
        "over": summary.over,
    }
