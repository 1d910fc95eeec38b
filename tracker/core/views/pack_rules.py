"""How a campaign's pack is played, in a few lines for the players."""

from rules.campaign.options import rates_of
from rules.campaign.state import as_campaign
from rules.state.battle import Battle
from rules.state.display import Row
from rules.state.phrases import counted, listed


def pack_rules(battle: Battle) -> list[Row]:
    pack, rates = as_campaign(battle).pack, rates_of(battle)
    places = pack.places.values()
    points = {"a win": rates.win_points, "a draw": rates.draw_points, "a bye": rates.bye_points}
    income = {
        "each battle": rates.income,
        "a win": rates.win_income,
        "each night": rates.night_income,
        "each point behind the leader as a night ends": rates.catch_up,
    }
    reach = (
        "The attacker must hold a neighbour of it, unless he holds nothing."
        if any(place.next_to for place in places)
        else "Any place may be fought for."
    )
    homes = " A home can't be lost." if any(place.home for place in places) else ""
    rows = [
        Row("Length", counted(pack.nights, "night") if pack.nights else "Until the referee ends it"),
        Row("Points", _rates(points, "what each place is worth" if any(p.points for p in places) else "")),
        Row(
            "Income", _rates(income, "what each place pays a night" if any(p.income for p in places) else "")
        ),
    ]
    return [*rows, Row("Places", f"The winner takes the place at stake. {reach}{homes}")] if places else rows


def _rates(rates: dict[str, int], more: str) -> str:
    parts = [f"{amount} for {reason}" for reason, amount in rates.items() if amount]
    return listed(filter(None, (*parts, more))) or "none"
