"""A campaign's ground, nights and absences. These classes are save format, under the rules in `events`."""

from collections.abc import Mapping

from rules.state.stored import Stored


class Place(Stored, frozen=True):
    """A piece of ground that a battle may be fought for."""

    id: str
    name: str
    at: tuple[int | float, int | float] | None = None  # where it is drawn
    next_to: tuple[str, ...] = ()  # the ids of its neighbours; each of them lists this place too
    income: int = 0  # to its holder, as each night ends
    points: int = 0  # in the table, while it is held
    scenario: str = ""  # of a battle that is fought for it
    home: int = 0  # 1 if the first side to enlist starts with it and can't lose it, and so on; 0 for none


class Pack(Stored, frozen=True):
    """A campaign's ground and length. A pack file's options are stored as the campaign's own."""

    name: str = ""
    briefing: str = ""
    nights: int = 0  # the season ends with this night; 0 is no limit
    places: Mapping[str, Place] = {}  # by id


class Rates(Stored, frozen=True):
    """The options of these names when a result was entered or a night ended. Mending it later uses them."""

    win_points: int = 0
    draw_points: int = 0
    bye_points: int = 0
    income: int = 0
    win_income: int = 0
    night_income: int = 0
    catch_up: int = 0
    xp_battle: int = 0
    xp_win: int = 0
    xp_kill: int = 0


class Night(Stored, frozen=True):
    """A night that has ended."""

    number: int
    date: str  # as it was typed, or empty
    sides: tuple[str, ...]  # all that had enlisted
    away: tuple[str, ...]
    present: tuple[str, ...]  # the sides that could have had the bye
    rates: Rates
    bye: str | None = None
    paid: Mapping[str, int] = {}  # the night's own income, by side; a battle's is not in it


class PackSet(Stored, frozen=True, tag="pack"):
    pack: Pack


class NightSet(Stored, frozen=True, tag="night"):
    """A night has ended, or has been worked out again."""

    night: Night


class AwaySet(Stored, frozen=True, tag="away"):
    sides: tuple[str, ...]  # all that are away


class PlaceGiven(Stored, frozen=True, tag="hold"):
    """A place has changed hands without a battle: by `hold`, or as a side's home."""

    night: int
    place: str
    side: str | None


class PointsGiven(Stored, frozen=True, tag="points"):
    """The referee has changed the table by hand."""

    night: int
    side: str
    points: int
    why: str = ""


CampaignEvent = PackSet | NightSet | AwaySet | PlaceGiven | PointsGiven
