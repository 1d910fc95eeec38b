"""Which battles and campaigns of the data folder are open to a member, and in which seat.

A member never gives a path. Whatever name she types is looked for among these, and nowhere else.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from rules.play.actions import waiting_on
from rules.seats.seat import SPECTATOR, Seat
from rules.state.battle import REFEREE
from rules.state.errors import NotUnderstood, WarledgerError
from rules.state.phrases import unknown
from saves.disk.marks import save_id
from saves.history import History
from saves.library.folders import all_campaigns, all_saves, data_folder
from saves.library.invitations import (
    EVERYONE,
    Invitation,
    Invitations,
    all_invitations,
    hosting_folder,
    require_readable_invitations,
)
from saves.library.members import Member, Members
from saves.watching import WatchedLedger
from tracker.club.armies import Armies
from tracker.views.words import situation


class Place(NamedTuple):
    """A member's seat in one save."""

    path: Path
    id: str
    seat: Seat
    through: str  # the id of the save whose invitation gives the seat: its own, or its campaign's

    @property
    def name(self) -> str:
        return self.path.stem


class Summary(NamedTuple):
    place: Place
    is_campaign: bool
    step: int
    over: bool
    your_move: bool
    sides: tuple[str, ...]
    situation: str


def places_of(member: Member) -> list[Place]:
    """The latest first."""
    paths: dict[str, Path] = {}
    for path in (*all_saves(), *all_campaigns()):
        paths.setdefault(save_id(path) or "", path)  # of two copies, the one that was last played
    paths.pop("", None)
    invitations, found = all_invitations(), {}
    for key, path in paths.items():
        if seat := _seat(member, invitations.get(key, ())):
            found[key] = Place(path, key, seat, key)
    for campaign in [place for place in found.values() if place.seat.id not in (REFEREE, SPECTATOR)]:
        for key in _battles_of(campaign):
            if key in paths and (key not in found or found[key].seat.id in (REFEREE, SPECTATOR)):
                found[key] = Place(paths[key], key, campaign.seat, campaign.id)
    return [found[key] for key in paths if key in found]


def find_place(member: Member, name: str) -> Place:
    """One that is not open to her gets the same answer as one that doesn't exist."""
    places = {place.name.casefold(): place for place in reversed(places_of(member))}
    if name.casefold() not in places:
        require_readable_invitations()
        raise NotUnderstood(unknown("battle of yours called", name, places))
    return places[name.casefold()]


def summaries(places: Iterable[Place]) -> list[Summary]:
    """Those that wait on her first, and those that are over last. Any that can't be opened are left out."""
    found = []
    for place in places:
        with suppress(OSError, WarledgerError):
            found.append(_summary(place, place.path.stat().st_size))
    return sorted(found, key=lambda each: (not each.your_move, each.over))


def sit(member: Member, place: Place) -> WatchedLedger:
    ledger = WatchedLedger(place.path, place.seat)
    ledger.check_seat = lambda: require_seat(member.name, place)
    if ledger.is_campaign:  # so that she can `buy` them
        armies = Armies(member.name).with_examples().items()
        ledger.built.update({name: replace(army, side=place.seat.id) for name, army in armies})
    return ledger


def require_seat(name: str, place: Place) -> None:
    if _seat(Members().named(name), Invitations(place.through).all()) != place.seat:
        raise NotUnderstood(f"You no longer have a seat in {place.name}.")


def folder_state() -> object:
    """It changes whenever any save, invitation, member or challenge does, and is cheap to ask for."""
    state = []
    for folder in (data_folder(), hosting_folder()):
        for entry in os.scandir(folder):
            with suppress(OSError):
                if entry.name.endswith((".battle", ".campaign", ".json", ".status")):
                    state.append((entry.name, entry.stat().st_mtime_ns, entry.stat().st_size))
    return state


def _seat(member: Member, invitations: Sequence[Invitation]) -> Seat | None:
    seats = {each.member: each.seat for each in invitations}
    seat = seats.get(member.name) or (REFEREE if member.referee else seats.get(EVERYONE))
    return Seat(seat, "" if seat == member.name else member.name, remote=True) if seat else None


def _battles_of(place: Place) -> Sequence[str]:
    """The ids of the battles that her side has in it, if it is a campaign."""
    try:
        return _fixtures(place, place.path.stat().st_size) if place.path.suffix != ".battle" else ()
    except (OSError, WarledgerError):
        return ()


@lru_cache(maxsize=256)
def _fixtures(place: Place, size: int) -> Sequence[str]:
    with History(place.path) as history:
        season = history.battle.season
        return (
            [each.battle for each in season.fixtures.values() if place.seat.id in each.sides]
            if season
            else ()
        )


@lru_cache(maxsize=4096)
def _summary(place: Place, size: int) -> Summary:
    """A save only grows, so its size tells whether this still holds."""
    with History(place.path, place.seat) as history:
        battle = history.battle
        sides = tuple(side.title for side in battle.sides.values())
        if history.is_campaign:
            return Summary(place, True, history.step, False, False, sides, f"Night {battle.turn.round}")
        your_move = place.seat.id in waiting_on(battle)
        return Summary(
            place, False, history.step, battle.over, your_move, sides, " · ".join(situation(battle))
        )
