"""A formation's part of a printed sheet."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from rules.forces.ability import name_and_number
from rules.games.wotr_skirmish.abilities import TABLE
from rules.games.wotr_skirmish.casualties import SLAIN, removed_at, wound_table
from rules.games.wotr_skirmish.formations import Formation
from rules.games.wotr_skirmish.profiles import WOUNDS, Model, model_of
from rules.parts.paper import (
    ability_rows,
    caption,
    counted_name,
    kinds_of,
    pool_tracks,
    table_of,
    wound_tracks,
)
from rules.state.battle import Battle, Figure, Unit
from rules.state.display import Row
from rules.state.paper import AbilityText, Track, TrackRow, UnitPaper
from rules.state.phrases import counted


def paper(battle: Battle, unit: Unit) -> UnitPaper:
    kinds = [(model_of(battle, figures[0]), figures) for figures in kinds_of(unit)]
    models = [model for model, _ in kinds]
    notes = ability_rows([(model.name, model.abilities) for model in models])
    for weapon in dict.fromkeys(model.weapon for model in models if model.weapon):
        carriers = [model.name for model in models if model.weapon == weapon]
        whose = f" ({', '.join(carriers)})" if len(carriers) < len(models) else ""
        notes.append(Row(weapon.name + whose, f'range {weapon.range}", Strength {weapon.strength}'))
    notes += [
        Row(f"Hits on {model.name}", _wound_rolls(model.toughness)) for model in models if model.toughness
    ]
    if limit := removed_at(battle, Formation(battle, unit, unit.figures)):
        notes.append(Row("Removed", f"when it is down to {counted(limit, 'model')}"))
    return UnitPaper(
        tables=table_of(
            "Models", [(counted_name(battle, each), _statistics(model)) for model, each in kinds]
        ),
        notes=notes,
        tracks=[
            *wound_tracks(battle, unit),
            *(_wound_counters(model.name, model.toughness, each) for model, each in kinds if model.toughness),
            *pool_tracks(battle, unit),
        ],
        abilities=[text for model in models for text in _abilities(model)],
    )


def _statistics(model: Model) -> dict[str, object]:
    return {
        "Type": model.type,
        "Move": None if model.move is None else f'{model.move}"',
        "Fight": model.fight,
        "Shoot": model.shoot and f"{model.shoot}+",
        "Strength": model.strength,
        "Defence": model.defence,
        "With shields": model.shield_defence,
        "Attacks": model.attacks,
        "Resilience": model.resilience,
        "Courage": model.courage,
        "Might": model.might or None,
        "Cost": model.cost or None,
    }


def _slain_on(toughness: str) -> int:
    return next(total for total in count(1) if wound_table(toughness, total) == SLAIN)


def _wound_rolls(toughness: str) -> str:
    slain, parts = _slain_on(toughness), []
    for counters, group in groupby(range(1, slain), key=lambda total: wound_table(toughness, total)):
        first, *rest = group
        totals = f"{first}–{rest[-1]}" if rest else str(first)
        parts.append(f"{totals} adds {counters or 'none'}")
    return f"d6 plus its wound counters: {', '.join(parts)}, {slain}+ slays it"


def _wound_counters(name: str, toughness: str, figures: Sequence[Figure]) -> TrackRow:
    """Boxes up to the number of counters at which any roll slays."""
    boxes = [str(number) for number in range(1, _slain_on(toughness))]
    tracks = []
    for figure in figures:
        whose, wounds = caption(figure, figures), figure.counters.get(WOUNDS, 0)
        fits = wounds <= len(boxes)
        tracks.append(Track(whose, boxes, list(range(wounds))) if fits else Track(whose, now=str(wounds)))
    return TrackRow(name, tracks, "wound counters")


def _abilities(model: Model) -> Iterator[AbilityText]:
    for word in model.abilities:
        for ability in TABLE.read([name_and_number(word)[0]]).applied:
            yield AbilityText(word, TABLE.describe(ability))
