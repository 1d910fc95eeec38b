"""A campaign's state: its armies, fixtures and treasuries, and who is free to fight."""

from collections.abc import Mapping, Set
from typing import Self, cast

from msgspec.structs import replace

from rules.state.battle import Battle, Figure, Unit
from rules.state.draft import Draft
from rules.state.events import CounterSet, Event, Fixture, FixtureSet, TreasurySet
from rules.state.memo import keep_last
from rules.state.phrases import counted
from rules.state.wording import phrase

XP = "xp"  # a unit's counter
RESTING = "resting"  # a figure's counter: 1 while he must miss his side's next battle
# A unit's counter: a number for the battle that it last came back from, or 0 if it has been changed since.
UNCHANGED_SINCE = "unchanged_since"


class Campaign(Battle, frozen=True):
    """The armies are held in a battle's fields, so that a game's cards, prices and corrections work on them."""

    fixtures: Mapping[str, Fixture] = {}  # by name, the earliest first
    treasuries: Mapping[str, int] = {}  # by side

    @property
    def night(self) -> int:
        return self.turn.round  # which is what the journal files its steps under

    @property
    def has_referee(self) -> bool:
        """A campaign always has one. Its `referee` option is only passed on to its battles."""
        return True

    def with_own_event(self, event: Event) -> Self:
        match event:
            case TreasurySet(side, points):
                return replace(self, treasuries={**self.treasuries, side: points})
            case FixtureSet(name, None):
                return replace(
                    self, fixtures={key: each for key, each in self.fixtures.items() if key != name}
                )
            case FixtureSet(name, fixture):
                return replace(self, fixtures={**self.fixtures, name: fixture})
        return self

    def without_own_secrets(self, hidden: Set[str]) -> Self:
        return replace(self, fixtures={name: _without(each, hidden) for name, each in self.fixtures.items()})


def _without(fixture: Fixture, hidden: Set[str]) -> Fixture:
    result = fixture.result
    if result:
        result = replace(result, units={key: each for key, each in result.units.items() if key not in hidden})
    return replace(fixture, units=tuple(key for key in fixture.units if key not in hidden), result=result)


def as_campaign(state: Battle) -> Campaign:
    """The state that a campaign's command or save has, under its own type."""
    return cast(Campaign, state)


def treasury(campaign: Battle, side: str) -> int:
    return as_campaign(campaign).treasuries.get(side, 0)


def open_fixtures(campaign: Battle) -> list[Fixture]:
    """The fixtures that have not been collected."""
    return [each for each in as_campaign(campaign).fixtures.values() if each.result is None]


@keep_last
def engagements(campaign: Battle) -> dict[str, str]:
    """The name of the battle that each engaged unit is in."""
    return {unit: fixture.name for fixture in open_fixtures(campaign) for unit in fixture.units}


def fit_figures(unit: Unit) -> list[Figure]:
    """The figures that would take the field."""
    return [figure for figure in unit.living if not figure.counters.get(RESTING)]


def require_free(draft: Draft, unit: Unit) -> None:
    if battle := engagements(draft.battle).get(unit.id):
        draft.refuse(
            "engaged",
            phrase("{} <is> fighting in {}", unit, battle),
            "`collect` that once it has ended",
            [unit],
        )


def pay(draft: Draft, side: str, points: int) -> None:
    """Adds points to a side's treasury or, if they are negative, takes them out."""
    held = treasury(draft.battle, side)
    if points < 0 and held + points < 0:
        reason = phrase(
            "That costs {}, and {} <has> {}", counted(-points, "point"), draft.battle.sides[side], held
        )
        draft.refuse("treasury", reason, f"`pay {side} {-points - held}` would cover it", open_to="referee")
    draft.emit(TreasurySet(side, held + points))


def add_xp(draft: Draft, unit_id: str, gain: int) -> None:
    if gain:
        draft.emit(CounterSet(unit_id, XP, draft.battle.units[unit_id].counters.get(XP, 0) + gain))
