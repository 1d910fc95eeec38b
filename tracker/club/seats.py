"""Which battles and campaigns of the data folder are open to a member, and in which seat.

A member never gives a path. Whatever name she types is looked for among these, and nowhere else.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign.state import as_campaign
from rules.play.actions import waiting_on
from rules.seats.seat import SPECTATOR, Seat
from rules.state.battle import REFEREE
from rules.state.errors import Impossible, NotUnderstood, WarledgerError
from rules.state.phrases import listed, quoted, unknown
from saves.disk.errors import FileProblem
from saves.disk.files import FileVersion, file_version
from saves.disk.marks import save_id
from saves.library.folders import data_folder
from saves.library.invitations import (
    EVERYONE,
    Invitation,
    Invitations,
    all_invitations,
    hosting_folder,
    require_readable_invitations,
)
from saves.library.members import Member, Members
from saves.library.originals import originals
from tracker.club.armies import Armies
from tracker.club.players import has_played
from tracker.core.battle import OpenBattle
from tracker.core.campaign import OpenCampaign
from tracker.core.opening import as_battle, open_save
from tracker.core.truth.history import History
from tracker.core.words import situation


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


class MembersCampaign(OpenCampaign):
    """A campaign as a member has it open."""

    def __init__(self, member: Member, opened: OpenCampaign) -> None:
        super().__init__(opened._ledger)
        self._member = member

    def open_battle(self, path: Path) -> OpenBattle:
        """Opens one of this campaign's battles in her own seat there, which may not be the one that she has here."""
        key = save_id(path) or ""
        place = place_in(self._member, key)
        if place and place.seat.id not in (REFEREE, SPECTATOR):
            return as_battle(sit(self._member, place), "fought")
        if self.seat.is_referee and not has_played(self._member.name, key):
            return super().open_battle(path)
        if place is None:
            raise Impossible("seats", f"You have no seat in {path.stem}")
        return as_battle(sit(self._member, place), "fought")


def places_of(member: Member, wanted: Callable[[str, Path], bool] = lambda key, path: True) -> list[Place]:
    """The latest first, and never a copy. `wanted` is asked of each save's id and path."""
    paths, invitations, invited = originals(), all_invitations(), {}
    for key, path in paths.items():
        if seat := _invited_seat(member, invitations.get(key, ())):
            invited[key] = Place(path, key, seat, key)
    for campaign in [place for place in invited.values() if place.seat.id not in (REFEREE, SPECTATOR)]:
        for key in _battles_of(campaign):
            if key in paths and (key not in invited or invited[key].seat.id in (REFEREE, SPECTATOR)):
                invited[key] = Place(paths[key], key, campaign.seat, campaign.id)
    places = []
    for key, path in (each for each in paths.items() if wanted(*each)):
        with suppress(
            FileProblem
        ):  # a save is closed to her while it is not known whether she has played in it
            if key in invited:
                places.append(invited[key])
            elif seat := _uninvited_seat(member, key, invitations.get(key, ())):
                places.append(Place(path, key, seat, key))
    return places


def place_in(member: Member, save: str) -> Place | None:
    """Her place in the save with that id."""
    return next(iter(places_of(member, lambda key, path: key == save)), None)


def find_place(member: Member, name: str) -> Place:
    """The exact name wins. A save that is not open to her gets the same answer as one that doesn't exist."""
    fitting = places_of(
        member, lambda key, path: name.casefold() in (path.stem.casefold(), path.name.casefold())
    )
    fitting = [place for place in fitting if name in (place.name, place.path.name)] or fitting
    if len(fitting) > 1:
        files = listed(sorted(place.path.name for place in fitting))
        raise NotUnderstood(f"{quoted(name)} fits {files}; give one of those names exactly.")
    if not fitting:
        require_readable_invitations()
        raise NotUnderstood(
            unknown("battle of yours called", name, [each.name for each in places_of(member)])
        )
    return fitting[0]


def summaries(places: Iterable[Place]) -> list[Summary]:
    """Those that wait on her first, and those that are over last. Any that can't be opened are left out."""
    found = []
    for place in places:
        with suppress(OSError, WarledgerError):
            found.append(_summary(place, file_version(place.path)))
    return sorted(found, key=lambda each: (not each.your_move, each.over))


def sit(member: Member, place: Place) -> OpenBattle | OpenCampaign:
    opened = open_save(
        place.path, place.seat, watched=True, check_seat=lambda: require_seat(member.name, place)
    )
    if opened.id != place.id:
        opened.close()
        raise NotUnderstood(f"{place.name} now holds another battle.")
    if isinstance(opened, OpenBattle):
        return opened
    for name, army in Armies(member.name).with_examples().items():  # so that she can `buy` them
        opened.offer_force(name, replace(army, side=place.seat.id))
    return MembersCampaign(member, opened)


def require_seat(name: str, place: Place) -> None:
    member, invitations = Members().named(name), Invitations(place.through).all()
    if (
        _invited_seat(member, invitations) or _uninvited_seat(member, place.through, invitations)
    ) != place.seat:
        raise NotUnderstood(f"You no longer have a seat in {place.name}.")


def folder_state() -> object:
    """It changes whenever any save, invitation, member or challenge does, and is cheap to ask for."""
    state = []
    for folder in (data_folder(), hosting_folder()):
        for entry in os.scandir(folder):
            if entry.name.endswith((".battle", ".campaign", ".json", ".status")):
                state.append((entry.name, file_version(entry.path)))
    return state


def _invited_seat(member: Member, invitations: Sequence[Invitation]) -> Seat | None:
    return next((each.as_seat for each in invitations if each.member == member.name), None)


def _uninvited_seat(member: Member, key: str, invitations: Sequence[Invitation]) -> Seat | None:
    """Her seat in a save to which she has no invitation of her own."""
    if member.referee and not has_played(member.name, key):
        return Seat(REFEREE, member.name, remote=True)
    return next(
        (Seat(each.seat, member.name, remote=True) for each in invitations if each.member == EVERYONE), None
    )


def _battles_of(place: Place) -> Sequence[str]:
    """The ids of the battles that her side has in it, if it is a campaign."""
    try:
        return _fixtures(place, file_version(place.path)) if place.path.suffix != ".battle" else ()
    except (OSError, WarledgerError):
        return ()


@lru_cache(maxsize=256)
def _fixtures(place: Place, version: FileVersion | None) -> Sequence[str]:
    with History.open(place.path) as history:
        fixtures = as_campaign(history.battle).fixtures if history.save.is_campaign else {}
        return [each.battle for each in fixtures.values() if place.seat.id in each.sides]


@lru_cache(maxsize=4096)
def _summary(place: Place, version: FileVersion | None) -> Summary:
    with History.open(place.path, place.seat) as history:
        battle = history.battle
        sides = tuple(side.title for side in battle.sides.values())
        if history.save.is_campaign:
            return Summary(place, True, history.step, False, False, sides, f"Night {battle.turn.round}")
        your_move = place.seat.id in waiting_on(battle)
        return Summary(
            place, False, history.step, battle.over, your_move, sides, " · ".join(situation(battle))
        )
