"""What a member asks of the club: challenges, and keeping her armies."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules.state.errors import NotUnderstood
from rules.state.phrases import quoted, slug
from saves.library.members import Members
from tracker.club.challenges import Challenges, rivals_of, scenarios_for
from tracker.club.lobby import ArmyCard, OpenClub, army_card
from tracker.club.seats import find_place
from tracker.core.library.forces import check_force
from tracker.core.library.rule_sets import RULE_SET_IDS, rule_set
from tracker.core.views.plain_words import with_quotes
from tracker.web.asks.ask import Ask


class ClubChoices(Struct, frozen=True, kw_only=True):
    rivals: Sequence[str]
    armies: Mapping[str, ArmyCard]  # her own, and then the examples
    scenarios: Mapping[str, Mapping[str, str]]  # by rule set: the first line of each one's briefing
    games: Mapping[str, str]  # each rule set's title


class KeptArmy(Struct, frozen=True, kw_only=True):
    name: str
    notes: Sequence[str]  # what was guessed or left out


class ArmyLine(Struct, frozen=True, kw_only=True):
    name: str
    figures: str
    points: int


class ListChoices(Ask, frozen=True):
    def answer(self, opened: OpenClub) -> ClubChoices:
        armies = opened.armies.with_examples()
        by_rules = {army.rules: army for army in armies.values()}
        return ClubChoices(
            rivals=rivals_of(opened.member, ()) if len(Members().all()) > 1 else [],
            armies={name: army_card(army) for name, army in armies.items()},
            scenarios={rules: scenarios_for(army) for rules, army in by_rules.items()},
            games={rules: rule_set(rules).title for rules in RULE_SET_IDS},
        )


class MakeChallenge(Ask, frozen=True):
    rival: str
    scenario: str
    army: str
    spectators: bool

    def answer(self, opened: OpenClub) -> None:
        army = opened.armies.named(self.army)
        Challenges().make(opened.member, self.rival, self.scenario, army, spectators=self.spectators)


class AcceptChallenge(Ask, frozen=True):
    rival: str
    army: str

    def answer(self, opened: OpenClub) -> str:
        """Gives the new battle's id."""
        name = Challenges().accept(opened.member, self.rival, opened.armies.named(self.army))
        return find_place(Members().named(opened.member), name).id


class DropChallenge(Ask, frozen=True):
    rival: str
    is_yours: bool

    def answer(self, opened: OpenClub) -> None:
        by, to = (opened.member, self.rival) if self.is_yours else (self.rival, opened.member)
        Challenges().drop(by, to)


class ListUnits(Ask, frozen=True):
    army: str

    def answer(self, opened: OpenClub) -> Sequence[ArmyLine]:
        units = check_force(opened.armies.named(self.army)).units
        return [ArmyLine(name=unit.name, figures=unit.figures, points=unit.points) for unit in units]


class UploadPart(Ask, frozen=True):
    """A file comes in parts, as it may be larger than a message."""

    upload: str  # the page's own name for this attempt
    start: int
    data: bytes

    def answer(self, opened: OpenClub) -> None:
        opened.receive(self.upload, self.start, self.data)


class KeepArmy(Ask, frozen=True):
    """Reads the file whose parts have been sent."""

    upload: str
    size: int
    name: str
    rules: str  # or "", to have it worked out
    may_replace: bool

    def answer(self, opened: OpenClub) -> KeptArmy:
        data, name = opened.take_upload(self.upload, self.size), self.name.strip()
        if not data.strip():
            raise NotUnderstood("That file is empty.")
        if not self.may_replace and slug(name) in opened.armies.all():
            raise NotUnderstood(
                f"You have an army called {quoted(name)}; choose another name, or replace it."
            )
        _, notes = opened.armies.upload(name, data, self.rules or None)
        return KeptArmy(name=slug(name), notes=list(map(with_quotes, notes)))


class ForgetArmy(Ask, frozen=True):
    army: str

    def answer(self, opened: OpenClub) -> None:
        opened.armies.forget(self.army)


ClubAsk = (
    ListChoices
    | MakeChallenge
    | AcceptChallenge
    | DropChallenge
    | ListUnits
    | UploadPart
    | KeepArmy
    | ForgetArmy
)
