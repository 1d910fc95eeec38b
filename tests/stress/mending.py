"""Mending a result gives the season that entering it rightly would have, and names any battle that depended on it."""

from collections import Counter
from contextlib import ExitStack, suppress
from random import Random
from typing import NamedTuple

from rules.campaign.pack_files import read_pack
from rules.campaign.places import holders
from rules.campaign.standings import night_ends
from rules.campaign.state import XP, open_fixtures, treasury
from rules.forces.record import record_of
from rules.play.force_files import read_force
from rules.state.errors import Refusal, WarledgerError
from saves.library.scenarios import named_scenario
from saves.starting import write_start
from tests.forces import force
from tracker.core.truth.battle_files import usual_path
from tracker.core.truth.campaign_ledger import CampaignLedger
from tracker.core.truth.fixtures import start_of_campaign
from tracker.core.truth.ledger import Ledger

SIDES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus")
PLACES = [f"p{number}" for number in range(7)]
RATES = (
    "win_points",
    "bye_points",
    "income",
    "win_income",
    "night_income",
    "catch_up",
    "xp_battle",
    "xp_win",
)
WAYS = ("result", "amend", "collect")


class Outcome(NamedTuple):
    """How a battle ended, on paper or in the tracker."""

    name: str
    teams: tuple[str, ...]
    winner: str
    is_tracked: bool
    stake: str = ""  # as it is typed, for a paper game that no `fight` began

    @property
    def line(self):
        return f"result {' '.join(self.teams)} winner={self.winner} {self.stake} name={self.name}"


class Season:
    """A campaign on disk, and all that was entered in it."""

    def __init__(self, folder, start, stack):
        folder.mkdir()
        write_start(folder / "club.campaign", start, None)
        self.ledger = stack.enter_context(CampaignLedger.open(folder / "club.campaign"))
        self.entered, self.steps, self.stake_holders = [], {}, {}

    def enter(self, entry, ruling=""):
        held, known = holders(self.ledger.battle), self.ledger.campaign.fixtures
        if isinstance(entry, str):
            self.ledger.run(ruling + entry)
        elif entry.is_tracked:
            self.end_battle(entry)
            self.ledger.run("collect")
        else:
            self.ledger.run(ruling + entry.line)
        self.entered.append(entry)
        self.steps[entry] = self.ledger.step
        for name, fixture in self.ledger.campaign.fixtures.items():
            if name not in known and fixture.stake:
                self.stake_holders[name] = held[fixture.stake]

    def end_battle(self, outcome):
        with Ledger.open(usual_path(self.ledger, outcome.name)) as battle:
            if battle.battle.over:
                battle.run("undo")
            battle.run("end" if outcome.winner == "none" else f"end winner={outcome.winner}")

    @property
    def books(self):
        campaign = self.ledger.campaign
        return {
            "tables and places": list(night_ends(campaign)),
            "nights": campaign.nights,
            "treasuries": {side: treasury(campaign, side) for side in campaign.sides},
            "units": {
                key: (unit.counters.get(XP, 0), record_of(unit)) for key, unit in campaign.units.items()
            },
            "winner": campaign.winner,
        }


def seasons(folder, count):
    seen = Counter()
    for seed in range(count):
        with ExitStack() as stack:
            seen.update(_one_season(folder, seed, stack))
    ways = ", ".join(f"{seen[way]} by `{way}`" for way in WAYS)
    return f"{count:,} seasons, {seen['battles']:,} battles; mended {ways}; {seen['depended']} had a dependent battle"


def _one_season(folder, seed, stack):
    random = Random(seed)
    start = _start(random)
    wrong, right = (Season(folder / f"{seed}-{name}", start, stack) for name in ("wrong", "right"))
    _play(random, wrong)
    outcomes = [each for each in wrong.entered if isinstance(each, Outcome)]
    kept = [each for each in outcomes if each.name in wrong.ledger.campaign.fixtures]
    mistake = random.choice(kept[:3] + [each for each in kept if each.is_tracked][:1] * 3)
    truth = mistake._replace(winner=_winner(random, mistake.teams, but_for=mistake.winner))
    depended = _enter_again(right, [truth if each == mistake else each for each in wrong.entered])
    depended |= {name for name, side in right.stake_holders.items() if side != wrong.stake_holders[name]}
    depended &= wrong.ledger.campaign.fixtures.keys()

    way = random.choice(["result", "collect" if mistake.is_tracked else "amend"])
    if way == "collect":
        wrong.end_battle(truth)
    amendment = f"overrule amend {wrong.steps[mistake]} {truth.line}"
    line = {"result": truth.line, "collect": "collect", "amend": amendment}[way]
    before, said = wrong.books, [each.text for each in wrong.ledger.preview(line).lines]
    wrong.ledger.run(line)
    assert wrong.books == right.books, (seed, way)
    assert {text.split()[0] for text in said if "depended on this" in text} == depended, (seed, way)
    wrong.ledger.run("undo")
    assert wrong.books == before, (seed, way)
    wrong.ledger.save.verify()
    return {way: 1, "depended": int(bool(depended)), "battles": len(right.ledger.campaign.fixtures)}


def _enter_again(season, entries):
    """Returns the names of the battles that had to be overruled."""
    refused = set()
    for entry in entries:
        try:
            season.enter(entry)
        except Refusal:
            season.enter(entry, "overrule ")
            refused.add(next(reversed(season.ledger.campaign.fixtures)))
    return refused


def _force(side):
    return force(side, **{f"{side}s": "trooper = 8"})


def _start(random):
    is_a_map, lines = random.random() < 0.7, []
    for number, place in enumerate(PLACES):
        lines += [
            "[[places]]",
            f"id = '{place}'",
            f"income = {random.randrange(40)}",
            f"points = {number % 3}",
        ]
        lines += [f"at = [{number}, 0]", f"next_to = ['{PLACES[number - 1]}']"] * is_a_map
        lines += {0: ["home = 1"], 3: ["home = 5"]}.get(number, [])
    pack = read_pack("\n".join(lines), "ring.toml", "ring", named_scenario)
    forces = [read_force(_force(side), "") for side in SIDES[: random.randint(3, 6)]]
    rates = {name: random.randrange(5) for name in RATES}
    return start_of_campaign(forces, rates, overruled=False, after=None, pack=pack)


def _winner(random, teams, but_for=None):
    return random.choice([each for each in ("none", *(team[:3] for team in teams)) if each != but_for])


def _play(random, season):
    """Enters random things, and leaves out whichever are refused."""
    for number in range(random.randint(25, 45)):
        with suppress(WarledgerError):
            season.enter(
                _entry(random, season, f"b{number}") if number else Outcome("b0", SIDES[:2], "ann", False)
            )
    with suppress(WarledgerError):
        season.enter("end")


def _entry(random, season, name):
    campaign = season.ledger.campaign
    sides = random.sample(list(campaign.sides), len(campaign.sides))
    teams = (f"{sides[0]}+{sides[2]}", sides[1]) if random.random() < 0.2 else tuple(sides[:2])
    # The late joiner's home is left alone, as what he was given stands.
    stake = f"for={random.choice([key for key in PLACES if key != 'p3'])}" if random.random() < 0.85 else ""
    unsettled, chance = open_fixtures(campaign), random.random()
    if unsettled and chance < 0.35:
        fixture = random.choice(unsettled)
        if chance < 0.06:
            return random.choice([f"forfeit {fixture.sides[0]}", f"cancel {fixture.name}"])
        teams = ("+".join(fixture.sides[:-1]), fixture.sides[-1])
        return Outcome(fixture.name, teams, _winner(random, teams), is_tracked=chance > 0.15)
    if chance < 0.55:
        return Outcome(name, teams, _winner(random, teams), False, stake)
    if chance < 0.75:
        return f"fight {' '.join(teams)} {stake} name={name}"
    latecomer = season.ledger.save.path.with_name("late.toml")
    if not latecomer.exists():
        latecomer.write_text(_force(SIDES[-1]))
    return random.choice(
        [
            "night",
            "night",
            f"{'back' if sides[0] in campaign.away else 'away'} {sides[0]}",
            f"points {sides[0]} {random.randint(-2, 2)}",
            f"hold {random.choice(PLACES)} {random.choice(['none', *sides])}",
            f"set {random.choice(RATES)}={random.randrange(5)}",
            f"overrule pay {sides[0]} {-max(treasury(campaign, sides[0]), 1)}",
            f"enlist {latecomer}",
        ]
    )
