"""A campaign's places and nights, as a part of its view."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules.campaign.places import Holders, is_safe
from rules.campaign.standings import NightEnd, Standing
from rules.campaign.state import Campaign, open_fixtures
from rules.state.campaign_events import PointsGiven


class PlaceView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    at: tuple[float, float] | None  # where it is drawn
    next_to: Sequence[str]  # the ids of its neighbours
    income: int  # to its holder, as each night ends
    points: int  # in the table, while it is held
    scenario: str
    holder: str | None  # now; `NightView.holders` has each night's
    is_home: bool  # of its holder, who can't lose it
    at_stake_in: str  # the name of the open battle that is fought for it, or ""


class PointsView(Struct, frozen=True):
    """A change that the referee made to the table by hand."""

    side: str
    points: int
    why: str


class NightView(Struct, frozen=True, kw_only=True):
    """One night as it ended, with any later mending. Tonight is given as it stands."""

    number: int
    has_ended: bool
    date: str  # as it was typed, or ""
    bye: str | None  # known once the night has ended
    away: Sequence[str]
    paid: Mapping[str, int]  # what its end paid each side
    points_given: Sequence[PointsView]
    table: Sequence[Standing]  # the best first
    holders: Mapping[str, str | None]  # the side that held each place, by the place's id


def place_views(campaign: Campaign, held: Holders) -> dict[str, PlaceView]:
    battles = {fixture.stake: fixture.name for fixture in open_fixtures(campaign)}
    return {
        key: PlaceView(
            id=key,
            name=place.name,
            at=place.at,
            next_to=place.next_to,
            income=place.income,
            points=place.points,
            scenario=place.scenario,
            holder=held[key],
            is_home=is_safe(campaign, held, key),
            at_stake_in=battles.get(key, ""),
        )
        for key, place in campaign.pack.places.items()
    }


def night_view(campaign: Campaign, end: NightEnd) -> NightView:
    night, is_tonight = campaign.nights.get(end.number), end.number == campaign.night
    given = (fact for fact in campaign.facts if fact.night == end.number and isinstance(fact, PointsGiven))
    return NightView(
        number=end.number,
        has_ended=night is not None or not is_tonight,
        date=night.date if night else "",
        bye=night.bye if night else None,
        away=night.away if night else campaign.away if is_tonight else (),
        paid=night.paid if night else {},
        points_given=[PointsView(each.side, each.points, each.why) for each in given],
        table=end.table,
        holders=end.holders,
    )
