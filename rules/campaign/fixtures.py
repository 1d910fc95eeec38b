"""Commands that arrange a campaign's battles."""

import re
from itertools import cycle
from typing import Annotated

from rules.campaign.options import INCOME, NO_SCENARIO, POINTS_LIMIT, SCENARIO
from rules.campaign.pairing import pairing
from rules.campaign.points_limit import within_limit
from rules.campaign.state import as_campaign, engagements, fit_figures, open_fixtures, pay, require_free
from rules.language.command import Context, Flag, Key, Kind, RefereeCommand, Word, Words
from rules.language.kinds import SIDE, UNIT, any_text, number, several
from rules.parts.commands.lookup import Lookup
from rules.parts.commands.teams import USUAL_NAMES
from rules.state import limits
from rules.state.battle import Battle, Unit, side_title
from rules.state.display import Row
from rules.state.draft import Draft
from rules.state.errors import Impossible, NotUnderstood
from rules.state.events import Fixture, FixtureResult, FixtureSet
from rules.state.phrases import counted, listed, quoted, unknown, unused
from rules.state.wording import phrase

_LONGEST_NAME = 80


def _sides(words: str, context: Context) -> tuple[str, ...]:
    given = (
        word
        for word in re.split(r"[\s,]+", words)
        if word in context.battle.sides or word.casefold() not in ("", "v", "vs")
    )
    sides = tuple(str(SIDE.read(word, context)) for word in given)
    if not 2 <= len(set(sides)) == len(sides) <= limits.SIDES:
        raise NotUnderstood(f"A battle needs from 2 to {limits.SIDES} different sides.")
    return sides


def _partners(word: str, context: Context) -> str:
    return "+".join(dict.fromkeys(str(SIDE.read(side, context)) for side in word.split("+")))


def _name(word: str, context: Context) -> str:
    if not re.fullmatch(rf"\w[\w '-]{{0,{_LONGEST_NAME - 1}}}", word := word.strip().removesuffix(".battle")):
        raise NotUnderstood(
            f"{quoted(word)} can't name a battle; use up to {_LONGEST_NAME} letters, digits, spaces and hyphens."
        )
    if word.casefold() in map(str.casefold, as_campaign(context.battle).fixtures):
        raise NotUnderstood(f"The campaign has a battle called {word} already.")
    return word


def _fixture(word: str, context: Context) -> str:
    names = as_campaign(context.battle).fixtures
    fitting = [word] if word in names else [name for name in names if name.casefold() == word.casefold()]
    if len(fitting) > 1:
        raise NotUnderstood(f"{quoted(word)} fits {listed(fitting)}; give the name exactly.")
    if not fitting:
        raise NotUnderstood(unknown("battle", word, names))
    return fitting[0]


def _suggested_sides(context: Context) -> list[str]:
    return [" ".join(pair) for pair in pairing(context.battle).pairs]


Sides = Annotated[
    tuple[str, ...],
    Words(Kind("SIDE SIDE...", _sides, _suggested_sides), "The sides that meet, with spaces between."),
]
Name = Annotated[str, Key(Kind("NAME", _name), "The battle's name; left out, it is made of the sides'.")]
FIXTURE = Kind("BATTLE", _fixture, lambda context: [each.name for each in open_fixtures(context.battle)])


def usual_name(campaign: Battle, sides: tuple[str, ...]) -> str:
    return unused("-v-".join(sides)[: _LONGEST_NAME - 8], as_campaign(campaign).fixtures)


def result_words(fixture: Fixture) -> str:
    """The fixture in a few words, such as "Ann beat Bob 3–1"."""
    result = fixture.result
    if result is None:
        team_of = {side: team for team in fixture.teams for side in team}
        partners = (" & ".join(map(side_title, team_of.get(side, [side]))) for side in fixture.sides)
        return " v ".join(dict.fromkeys(partners))
    teams = sorted(dict.fromkeys(map(result.team_of, fixture.sides)), key=lambda team: team != result.winners)
    first, *rest = (" & ".join(map(side_title, team)) for team in teams)
    scores = "–".join(str(result.scores.get(team[0], 0)) for team in teams)
    return f"{first} {'beat' if result.winner else 'drew with'} {listed(rest)} {scores}"


def teams_of(fixture: Fixture) -> list[tuple[str, ...]]:
    """The fixture's teams, in the order of its sides. A side with no partner is a team by itself."""
    partners = fixture.result.teams if fixture.result else fixture.teams
    team_of = {side: team for team in partners for side in team}
    return list(dict.fromkeys(team_of.get(side, (side,)) for side in fixture.sides))


def result_line(fixture: Fixture) -> str:
    """The `result` command that would settle the fixture, or that gives its result as it stands."""
    teams, result = teams_of(fixture), fixture.result
    words = ["result", *map("+".join, teams)]
    if result:
        scores = ",".join(str(result.scores.get(team[0], 0)) for team in teams)
        words += [f"winner={result.winner or 'none'}", f"scores={scores}"]
    if fixture.stake:
        words.append(f"for={fixture.stake}")
    is_one_word = re.fullmatch(r"[\w-]+", fixture.name)
    return " ".join([*words, f"name={fixture.name}" if is_one_word else f'name="{fixture.name}"'])


def _night_for(draft: Draft, sides: tuple[str, ...]) -> int:
    """The night of a new battle. A night begins when a side that has a result tonight starts its next battle."""
    night, fixtures = draft.battle.turn.round, as_campaign(draft.battle).fixtures.values()
    if any(each.night == night and each.result and set(each.sides) & set(sides) for each in fixtures):
        draft.move_turn(round=night + 1)
    return draft.battle.turn.round


class Fight(RefereeCommand, frozen=True):
    """Start a battle beside the campaign, from the armies as they stand.

    A side brings all that are free, unless some of its units are named.
    """

    example = "fight empire rebels scenario=pump-house name=mill"
    key = "f"

    sides: Sides
    name: Name = ""
    scenario: Annotated[
        str, Key(any_text("NAME"), "Such as crossroads or pump-house; left out, the option `scenario`.")
    ] = ""
    units: Annotated[
        tuple[str, ...], Key(several(UNIT), "Only these, of their sides' units.", label="Only units")
    ] = ()
    teams: Annotated[
        tuple[str, ...],
        Key(several(Kind("SIDE+SIDE", _partners)), "Sides that fight together, as in ann+bob,cat+dev."),
    ] = ()
    points: Annotated[
        int | None, Key(number(1), "The most that a team may bring; left out, the option `points_limit`.")
    ] = None
    fit: Annotated[bool, Flag("Leave units behind to fit the points.", label="Fit the points")] = False
    no_map: Annotated[bool, Flag("Leave the scenario's map out.", label="Real table")] = False
    battle: str = ""  # the id of the save that has been made for it

    @property
    def named_teams(self) -> dict[str, list[str]]:
        """Each team's sides, under one of the usual names."""
        named: dict[str, list[str]] = {}
        for name, team in zip(cycle(USUAL_NAMES), self.teams):
            named[unused(name.casefold(), {*self.sides, *named})] = team.split("+")
        return named

    def decide(self, draft: Draft) -> None:
        campaign = draft.battle
        if strangers := [
            campaign.units[key].name for key in self.units if campaign.units[key].side not in self.sides
        ]:
            raise NotUnderstood(f"{listed(strangers)} is on none of those sides.")
        if absent := [side for team in self.named_teams.values() for side in team if side not in self.sides]:
            raise NotUnderstood(
                f"{side_title(absent[0])} is in a team, but is not one of the sides that meet."
            )
        units = [unit for side in self.sides for unit in self._army(draft, side)]
        if limit := self.points or POINTS_LIMIT.of(campaign):
            fit = self.fit or not (self.points or self.units)
            units = within_limit(draft, units, self.sides, self.named_teams.values(), limit, fit=fit)
        elif self.fit:
            raise NotUnderstood("`fit` needs a limit, as in points=100.")
        name, scenario = self.name or usual_name(campaign, self.sides), self.scenario or SCENARIO.of(campaign)
        scenario = "" if scenario == NO_SCENARIO else scenario
        fixture = Fixture(
            name,
            self.battle,
            _night_for(draft, self.sides),
            self.sides,
            tuple(unit.id for unit in units),
            scenario,
            teams=tuple(map(tuple, self.named_teams.values())),
            limit=limit,
        )
        draft.emit(FixtureSet(name, fixture))
        draft.headline(
            f"{result_words(fixture)}: {name}" + (f", in the scenario {scenario}" if scenario else ""),
            tone="strong",
        )

    def _army(self, draft: Draft, side: str) -> list[Unit]:
        campaign = draft.battle
        named = [unit for unit in campaign.units.values() if unit.side == side and unit.id in self.units]
        able = named or [unit for unit in campaign.deployed(side) if fit_figures(unit)]
        if unfit := [unit.name for unit in named if not fit_figures(unit)]:
            raise Impossible("in-play", f"{listed(unfit)} has nobody fit to fight", "`refill` it")
        if not able:
            raise Impossible(
                "in-play", phrase("{} <has> no unit left", draft.battle.sides[side]), "`refill` or `buy` some"
            )
        army = named or [unit for unit in able if unit.id not in engagements(campaign)] or able
        for unit in army:
            require_free(draft, unit)
        return army


class EnterResult(RefereeCommand, frozen=True):
    """Enter the result of a battle that was played without the tracker.

    It counts for the table and for income. Record its losses with `kill`.
    """

    verb = "result"
    example = "result empire rebels winner=rebels scores=2,5"
    key = "R"

    sides: Sides
    winner: Annotated[str | None, Key(SIDE, "Left out, the highest score wins, and a tie is a draw.")] = None
    scores: Annotated[
        tuple[int, ...], Key(several(number(-limits.NUMBER)), "In the order of the sides, as in 3,1.")
    ] = ()
    name: Name = ""

    def decide(self, draft: Draft) -> None:
        if len(self.scores) not in (0, len(self.sides)):
            raise NotUnderstood(f"Give {counted(len(self.sides), 'score')}, one for each side.")
        if self.winner not in (None, *self.sides):
            raise NotUnderstood(f"{side_title(self.winner or '')} is none of those sides.")
        scores = dict(zip(self.sides, self.scores or [0] * len(self.sides), strict=True))
        best = [side for side, score in scores.items() if score == max(scores.values())]
        result = FixtureResult(self.winner or (best[0] if len(best) == 1 else None), scores)
        name = self.name or usual_name(draft.battle, self.sides)
        fixture = Fixture(name, "", _night_for(draft, self.sides), self.sides, result=result)
        draft.emit(FixtureSet(name, fixture))
        pay_income(draft, fixture)
        draft.headline(f"{result_words(fixture)}: {name}", tone="strong")


def pay_income(draft: Draft, fixture: Fixture) -> None:
    if income := INCOME.of(draft.battle):
        for side in fixture.sides:
            pay(draft, side, income)
        draft.log(
            f"{listed(map(side_title, fixture.sides))} each get {counted(income, 'point')} of income",
            tone="quiet",
        )


class Cancel(RefereeCommand, frozen=True):
    """Call off a battle that has not been collected, which frees its units.

    Its file is left as it is.
    """

    example = "cancel ford"
    name: Annotated[str, Word(FIXTURE, "The battle.", label="Battle")]

    def decide(self, draft: Draft) -> None:
        if as_campaign(draft.battle).fixtures[self.name].result:
            raise Impossible("collect", f"{self.name} has been collected", "`undo` that first")
        draft.emit(FixtureSet(self.name, None))
        draft.headline(f"{self.name} is called off")


class Pair(Lookup, frozen=True):
    """Suggest who should meet next."""

    def page(self, context: Context) -> list[Row]:
        found, rows = pairing(context.battle), []
        for pair in found.pairs:
            why = "a rematch" if pair in found.rematches else "they have not met"
            rows.append(Row(f"fight {found.words(pair)}", why))
        if found.bye:
            rows.append(Row("bye", found.bye))
        return rows or [Row("", "No two sides are free; `collect` the battles that have ended.")]
