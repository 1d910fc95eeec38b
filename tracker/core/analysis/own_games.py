"""The games that a season's player has to play next, and those whose results she could enter."""

from collections.abc import Sequence

from msgspec import Struct

from rules.campaign.fixtures import result_line, teams_of
from rules.campaign.nights import sides_by_night
from rules.campaign.pairing import pairing
from rules.campaign.places import holders, targets
from rules.campaign.state import Campaign, open_fixtures
from rules.state.phrases import listed
from tracker.core.analysis.league import team_title


class GameView(Struct, frozen=True, kw_only=True):
    """A game that has no result."""

    teams: Sequence[Sequence[str]]  # the attacker's first
    stake: str  # the id of a place, or ""
    fixture: str  # its name, or "" if the referee has not arranged it
    result_line: str  # the start of the command that enters its result


class OwnGames(Struct, frozen=True):
    text: str  # on her next game, such as "Your game is against Bob, for The Mill."
    games: Sequence[GameView] = ()  # those that are arranged, or else the one that is suggested


def own_games(campaign: Campaign, side: str) -> OwnGames:
    if side not in campaign.sides:
        return OwnGames("")
    if campaign.over:
        return OwnGames("The season is over.")
    unsettled = open_fixtures(campaign)
    arranged = [
        GameView(teams=teams_of(each), stake=each.stake, fixture=each.name, result_line=result_line(each))
        for each in reversed(unsettled)
        if side in each.sides
    ]
    if arranged:
        return OwnGames(f"Your game is against {_opponents(campaign, arranged[0], side)}.", arranged)
    if side in campaign.away:
        return OwnGames("You are away, so you are not being paired.")
    if any(side in each.fixture.sides for each in campaign.claims):
        return OwnGames("Your result is waiting to be confirmed.")
    # Until the night ends, a suggestion would be only among those who have finished, and no player could enter it.
    if side in sides_by_night(campaign)[campaign.night]:
        return OwnGames(f"You have played your game of night {campaign.night}.")
    found = pairing(campaign)
    for pair in found.pairs:
        if side in pair:
            game = _game(pair, found.stakes.get(pair, ""))
            return OwnGames(f"The suggested game is against {_opponents(campaign, game, side)}.", [game])
    return OwnGames("You would have the bye." if found.bye == side else "You have nobody to meet yet.")


def games_between(campaign: Campaign, one: str, other: str) -> list[GameView]:
    """Every game that two sides could play: for no place, and for each that one could win from the other."""
    held = holders(campaign)
    for_places = [
        _game((attacker, defender), place)
        for attacker, defender in ((one, other), (other, one))
        for place in targets(campaign, held, attacker)
        if held[place] in (None, defender)
    ]
    return [_game((one, other), ""), *for_places]


def _game(sides: Sequence[str], stake: str) -> GameView:
    line = f"result {' '.join(sides)}" + (f" for={stake}" if stake else "")
    return GameView(teams=[[side] for side in sides], stake=stake, fixture="", result_line=line)


def _opponents(campaign: Campaign, game: GameView, side: str) -> str:
    rivals = listed(team_title(team) for team in game.teams if side not in team)
    return f"{rivals}, for {campaign.pack.places[game.stake].name}" if game.stake else rivals
