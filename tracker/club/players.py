"""Whether a member has played in a save. One who has sees its secrets only by being invited to."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rules.campaign.state import open_fixtures
from rules.seats.seat import SPECTATOR
from rules.state.battle import REFEREE
from saves.disk.files import FileVersion, file_version
from saves.library.invitations import Invitations, Player
from saves.library.originals import original
from tracker.core.truth.history import History


class _Facts(NamedTuple):
    players: frozenset[Player] = frozenset()  # who have written to the save
    sides: tuple[str, ...] = ()
    campaign: str = ""  # the id of a battle's campaign
    battles: tuple[str, ...] = ()  # the ids of a campaign's battles that have not been collected


def has_played(name: str, key: str) -> bool:
    """A side in a campaign plays in that side's battles. A campaign shows the hidden units of its open battles."""
    facts = _facts(key)
    return (
        bool(_sides_of(name, key))
        or (bool(facts.campaign) and not _sides_of(name, facts.campaign).isdisjoint(facts.sides))
        or any(_sides_of(name, battle) for battle in facts.battles)
    )


def _sides_of(name: str, key: str) -> set[str]:
    """The sides that she has ever been invited to, or has acted for."""
    players = {*Invitations(key).players(), *_facts(key).players}
    return {each.seat for each in players if each.name == name} - {REFEREE, SPECTATOR}


def _facts(key: str) -> _Facts:
    path = original(key)
    return _read_facts(path, file_version(path)) if path else _Facts()


@lru_cache(maxsize=1024)
def _read_facts(path: Path, version: FileVersion | None) -> _Facts:
    with History.open(path) as history:
        battle = history.battle
        # An actor is `seat/name`, or the seat alone where the side has the member's name.
        actors = (actor.partition("/") for actor in history.save.actors())
        return _Facts(
            frozenset(Player(seat, (name or seat).casefold()) for seat, _, name in actors),
            tuple(battle.sides),
            battle.campaign.id if battle.campaign else "",
            tuple(fixture.battle for fixture in open_fixtures(battle)) if history.save.is_campaign else (),
        )
