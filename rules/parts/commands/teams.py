"""The command that makes sides fight together."""

from collections.abc import Collection
from typing import Annotated

from rules.language.command import Context, RefereeCommand, Word, Words
from rules.language.kinds import SIDE, any_text
from rules.state.battle import REFEREE, Battle, side_title
from rules.state.draft import Draft
from rules.state.errors import Impossible, NotUnderstood
from rules.state.events import TeamSet
from rules.state.phrases import listed, quoted, slug
from rules.state.wording import phrase

_LONGEST_NAME = 40
_RESERVED = (REFEREE, "spectator", "none")  # these stand where a side's id would


def _sides(words: str, context: Context) -> tuple[object, ...]:
    return tuple(SIDE.read(word, context) for word in words.replace(",", " ").replace("+", " ").split())


_NAME = any_text("NAME")._replace(suggest=lambda context: dict.fromkeys(context.battle.team_ids.values()))
_SIDES = SIDE._replace(label="SIDE...", read=_sides, is_list=True)


class MakeTeam(RefereeCommand, frozen=True):
    """Make sides fight together as a team, or change who is in one.

    A side leaves any team that it was in. `team ann ann` puts Ann on her own again.
    """

    verb = "team"
    example = "team alliance rebels"

    name: Annotated[str, Word(_NAME, "The team's name, such as north.")]
    sides: Annotated[tuple[str, ...], Words(_SIDES, "Every side that is in it.")]

    def decide(self, draft: Draft) -> None:
        draft.headline(form_team(draft, self.name, self.sides), tone="strong")


def form_team(draft: Draft, name: str, sides: Collection[str]) -> str:
    """Makes a team of just these sides, and returns the line for the log."""
    battle, key = draft.battle, _team_id(draft.battle, name, sides)
    members = tuple(side for side in battle.sides if side in sides)
    if len(members) == len(battle.sides):
        raise Impossible("teams", f"{side_title(key)} would have nobody to fight", "leave a side out of it")
    for team in battle.teams.values():
        rest = tuple(side for side in team.sides if side not in members)
        if rest and team.id != key and team.id in members:  # the side that it is named after is leaving
            draft.emit(TeamSet(rest[0], rest))
    draft.emit(TeamSet(key, members))
    if members == (key,):
        return phrase("{} <fights> alone", battle.sides[key])
    return f"Team {side_title(key)}: {listed(map(side_title, members), most=len(members))}"


def _team_id(battle: Battle, name: str, sides: Collection[str]) -> str:
    key = slug(name)
    if not 0 < len(key) <= _LONGEST_NAME:
        raise NotUnderstood(
            f"{quoted(name)} can't name a team; give up to {_LONGEST_NAME} letters or digits."
        )
    if key in _RESERVED:
        raise NotUnderstood(f"{quoted(name)} means something else, so it can't name a team.")
    if not sides:
        raise NotUnderstood(f"The team {side_title(key)} needs at least one side.")
    if key in battle.sides and key not in sides:
        example = " ".join(["team north", key, *sides])
        raise NotUnderstood(f"{side_title(key)} is a side. The team's name comes first, as in `{example}`.")
    return key
