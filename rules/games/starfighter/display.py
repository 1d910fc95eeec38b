"""What the screen shows of a dogfight."""

from collections.abc import Iterator

from rules.games.starfighter import morale, record_sheet
from rules.games.starfighter.damage import pending_damage
from rules.games.starfighter.options import STARTING_MORALE
from rules.games.starfighter.squadrons import PENDING, QUALITIES, crews_of, is_doomed
from rules.games.starfighter.this_round import COMBAT, MORALE_PHASE, round_of
from rules.state.battle import Battle, Unit
from rules.state.display import QueueEntry, RoundTag, Row, Tag, unit_list
from rules.state.house_rules import house_mark

HOW_TO_PLAY = (
    Row("Initiative", "{due} rolls it."),
    Row("Move", "The sides take turns, a squadron at a time. Select one, and {move} flies it."),
    Row(
        "Combat",
        "Every squadron may fire, in any order, with {fire}. The damage waits until {next} ends the phase.",
    ),
    Row(
        "Morale",
        "{due} takes the test of each squadron that was hurt. {rally} rallies one that did not fire.",
    ),
)


def card(battle: Battle, unit: Unit) -> list[Row]:
    level, full = morale.level(battle, unit), morale.starting_level(battle, unit)
    mark = house_mark(battle, STARTING_MORALE, QUALITIES.index(crews_of(battle, unit).quality))
    track = f"{level} of {full}{mark}, {morale.band(battle, level)} (house value)"
    return [Row("Morale", track), *record_sheet.rows(battle, unit)]


ROUND_TAGS = {"throttle": RoundTag(("full_throttle",))}


def tags(battle: Battle, unit: Unit) -> list[Tag]:
    marks = ["✗" if is_doomed(craft) else "◐" for craft in unit.living if craft.counters[PENDING]]
    found = [Tag(f"pending {''.join(sorted(marks, reverse=True))}", "bad")] if marks else []
    if round_of(unit).full_throttle:
        found.append(Tag("throttle", "quiet"))
    return [*found, Tag(f"morale {morale.level(battle, unit)}", "quiet")]


def queue_entries(battle: Battle) -> Iterator[QueueEntry]:
    units, phase = list(battle.in_play()), battle.turn.phase
    if hit := list(filter(pending_damage, units)):
        yield QueueEntry("Pending", "", hit, "bad", {unit.id: pending_damage(unit) for unit in hit})
    if phase in (COMBAT, MORALE_PHASE):
        yield from unit_list("Now", "May rally", [unit for unit in units if morale.can_rally(battle, unit)])
    if phase != MORALE_PHASE:
        yield from unit_list("Coming", "Morale", list(filter(_will_test, units)), "warn")


def _will_test(unit: Unit) -> bool:
    return bool(morale.hurt_craft(unit) or pending_damage(unit)) and not all(map(is_doomed, unit.living))
