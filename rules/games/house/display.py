"""What the screen shows of a house game."""

from collections.abc import Mapping

from rules.games.house import counters, morale
from rules.games.house.attack_plan import weapon_ranges
from rules.games.house.movement import speed_of
from rules.games.house.profiles import statline_of
from rules.games.house.weapons import Weapon
from rules.state.battle import Battle, Unit
from rules.state.display import QueueEntry, Row, Tag, by_profile, unit_list
from rules.turns.due import is_due

HOW_TO_PLAY = (
    Row("Initiative", "{due} rolls it."),
    Row(
        "Phases",
        "Select a unit, and {select} gives it its turn; {move} moves it. {next} goes on to the next phase.",
    ),
    Row(
        "Attacks",
        "A game file's are among a unit's actions. With none, roll on the table and record the losses.",
    ),
    Row("Morale", "If the options call for tests, {due} takes each as it falls due."),
)


def card(battle: Battle, unit: Unit) -> list[Row]:
    numbers, words = [], []
    for figures in by_profile(unit):
        profile = statline_of(battle, figures[0])
        shown = {"hp": profile.hp, **({"cost": profile.cost} if profile.cost else {}), **profile.statistics}
        who = f"{len(figures)} × {profile.name}: " if len(unit.figures) > 1 else ""
        numbers.append(Row("", who + _in_words(shown)))
        numbers += map(_weapon_row, profile.weapons)
        if profile.abilities:
            words.append(Row("", f"{profile.name}: {'; '.join(profile.abilities)}", "quiet"))
    return numbers + words


def tags(battle: Battle, unit: Unit) -> list[Tag]:
    testing = morale.SHAKEN not in unit.states and morale.will_test(battle, unit)
    found = [Tag(f"{name} {count}", "warn") for name, count in counters.held_by(unit).items()]
    return [*found, Tag("will test", "warn")] if testing and not morale.has_been_called(battle) else found


def rings(battle: Battle, unit: Unit) -> list[float]:
    speeds = sorted(filter(None, (speed_of(battle, figure) for figure in unit.living)))
    return sorted({*speeds[:1], *weapon_ranges(battle, unit)})


def queue_entries(battle: Battle) -> list[QueueEntry]:
    if morale.has_been_called(battle):
        return []
    testing = (unit for unit in battle.in_play() if morale.will_test(battle, unit))
    coming = [unit for unit in testing if not is_due(battle, "morale", unit)]
    return unit_list("Coming", "Morale", coming, "warn")


def _weapon_row(weapon: Weapon) -> Row:
    name = ("" if weapon.count == 1 else f"{weapon.count} × ") + (weapon.name or "Weapon")
    return Row("", f"• {name}: {_in_words(weapon.statistics)}" if weapon.statistics else f"• {name}")


def _in_words(statistics: Mapping[str, object]) -> str:
    return ", ".join(f"{_heading(name)} {value}" for name, value in statistics.items())


def _heading(key: str) -> str:
    return key.upper() if len(key) <= 2 else key.replace("_", " ").capitalize()
