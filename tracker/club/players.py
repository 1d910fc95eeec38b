"""Whether a member has played in a save. One who has sees its secrets only by being invited to."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rules.seats.seat import REFEREE, SPECTATOR
from saves.disk.files import FileVersion, file_version
from saves.library.invitations import Invitations, Player
from saves.library.originals import original
from tracker.core.opening import open_save


class _Facts(NamedTuple):
    """What one save says of who has played in it."""

    players: frozenset[Player] = frozenset()  # who have written to the save
    sides: tuple[str, ...] = ()
    campaign: str = ""  # the id of a battle's campaign
    battles: tuple[str, ...] = ()  # the ids of a campaign's battles that have not been collected


def has_played(name: str, key: str) -> bool:
    """Whether the member has played in the save with that id.

    A side in a campaign plays in that side's battles. Playing in an open battle counts for its campaign too,
    as the campaign shows that battle's hidden units.
    """
    facts = _facts(key)
    return (
        bool(_sides_of(name, key))
        or (bool(facts.campaign) and not _sides_of(name, facts.campaign).isdisjoint(facts.sides))
        or any(_sides_of(name, battle) for battle in facts.battles)
    )


def _sides_of(name: str, key: str) -> set[str]:
    """The sides that the member has ever been invited to, or has acted for."""
    players = {*Invitations(key).players(), *_facts(key).players}
    return {each.seat for each in players if each.name == name} - {REFEREE, SPECTATOR}


def _facts(key: str) -> _Facts:
    path = original(key)
    return _read_facts(path, file_version(path)) if path else _Facts()


@lru_cache(maxsize=1024)
def _read_facts(path: Path, version: FileVersion | None) -> _Facts:
    with open_save(path) as save:
        # An actor is `seat/name`, or the seat alone where the side has the member's name.
        actors, relations = (actor.partition("/") for actor in save.actors()), save.relations
        return _Facts(
            frozenset(Player(seat, (name or seat).casefold()) for seat, _, name in actors),
            tuple(relations.sides),
            relations.campaign,
            tuple(relations.uncollected),
        )
