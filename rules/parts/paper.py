"""The pieces of a unit's printed sheet that rule sets share, and the sheet of one that supplies none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd

from msgspec.structs import asdict

from rules.forces.ability import key_of, name_and_number
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Figure, Profile, Unit
from rules.state.display import Row
from rules.state.paper import AbilityText, PaperTable, Track, TrackRow, UnitPaper
from rules.state.values import as_typed

MOST_BOXES = 400  # for one kind of figure in a unit. Past this, each has a space to write in.
NOTHING = "–"


def plain_paper(battle: Battle, unit: Unit) -> UnitPaper:
    """Each profile's fields as its statistics, its abilities, and boxes for its hit points and pools."""
    kinds = [(battle.profiles[figures[0].profile], figures) for figures in kinds_of(unit)]
    statistics = [(counted_name(battle, figures), _plain_fields(profile)) for profile, figures in kinds]
    words = [(profile.name, getattr(profile, "abilities", ())) for profile, _ in kinds]
    known = rules_of(battle).forces.abilities(battle)
    return UnitPaper(
        tables=table_of("Figures", statistics),
        notes=ability_rows(words),
        tracks=[*wound_tracks(battle, unit), *pool_tracks(battle, unit)],
        abilities=list(_look_up((word for _, own in words for word in own), known)),
    )


def kinds_of(unit: Unit) -> list[list[Figure]]:
    """The unit's figures, the fallen too, with those of one profile together."""
    alike: dict[str, list[Figure]] = {}
    for figure in unit.figures:
        alike.setdefault(figure.profile, []).append(figure)
    return list(alike.values())


def counted_name(battle: Battle, figures: Sequence[Figure]) -> str:
    """The name of figures of one profile, as in "9 × Rifleman"."""
    name = battle.name_of(figures[0])
    return f"{len(figures)} × {name}" if len(figures) > 1 else name


def heading(key: str) -> str:
    """A statistic's key as a column's heading."""
    return key.upper() if len(key) <= 2 else key.replace("_", " ").capitalize()


def table_of(title: str, rows: Sequence[tuple[str, Mapping[str, object]]]) -> list[PaperTable]:
    """A table of named rows, or none if there are no rows. A column in which every value is None is left out."""
    keys = dict.fromkeys(key for _, values in rows for key in values)
    columns = [key for key in keys if any(values.get(key) is not None for _, values in rows)]
    cells = [
        [name, *(NOTHING if values.get(key) is None else str(values[key]) for key in columns)]
        for name, values in rows
    ]
    return [PaperTable([title, *columns], cells)] if rows else []


def ability_rows(words: Sequence[tuple[str, Sequence[str]]]) -> list[Row]:
    """A line of abilities for each named profile that has any."""
    return [Row(name if len(words) > 1 else "Abilities", ", ".join(own)) for name, own in words if own]


def wound_tracks(battle: Battle, unit: Unit, step: int = 1) -> Iterator[TrackRow]:
    """Boxes for each figure's hit points, or one box for a figure that has only one.

    A box is worth `step` hit points, or fewer if that is needed to show the figures' hit points exactly.
    """
    for figures in kinds_of(unit):
        name, full = battle.name_of(figures[0]), battle.profiles[figures[0].profile].full_hp
        per_box = gcd(step, full, *(figure.hp for figure in figures))
        if full == per_box:
            fallen = [place for place, figure in enumerate(figures) if not figure.alive]
            yield TrackRow(
                name, [Track("", ["" if each.home else str(each.number) for each in figures], fallen)]
            )
        else:
            most = MOST_BOXES // len(figures)
            tracks = [countdown(caption(each, figures), full, each.hp, per_box, most) for each in figures]
            yield TrackRow(name, tracks, "hit points")


def pool_tracks(battle: Battle, unit: Unit) -> Iterator[TrackRow]:
    """Boxes for the points that the figures spend, such as Force or Might."""
    for figures in kinds_of(unit):
        profile, most = battle.profiles[figures[0].profile], MOST_BOXES // len(figures)
        for pool, full in profile.pools.items():
            if full:
                left = [(caption(each, figures), each.counters.get(pool, 0)) for each in figures]
                tracks = [countdown(whose, max(full, now), now, most=most) for whose, now in left]
                yield TrackRow(profile.name, tracks, f"{heading(pool)} points")


def countdown(whose: str, full: int, left: int, per_box: int = 1, most: int = MOST_BOXES) -> Track:
    """Boxes numbered from `full` down, so that the first one that is not crossed off shows what is left."""
    if full // per_box > most:
        return Track(whose, now=f"{left:,}" if left == full else f"{left:,} of {full:,}")
    return Track(whose, list(map(str, range(full, 0, -per_box))), list(range((full - left) // per_box)))


def caption(figure: Figure, alike: Sequence[Figure]) -> str:
    """The figure's number, by which commands name it. The only one of its kind needs none."""
    return str(figure.number) if len(alike) > 1 else ""


def _plain_fields(profile: Profile) -> dict[str, object]:
    fields = asdict(profile)
    fields |= fields.pop(profile.spare, {})
    return {
        heading(key): as_typed(value)
        for key, value in fields.items()
        if key != "name" and isinstance(value, str | int | float)
    }


def _look_up(words: Iterable[str], known: Mapping[str, str]) -> Iterator[AbilityText]:
    meanings = {key_of(name.removesuffix(" N")): text for name, text in known.items()}
    for word in words:
        if text := meanings.get(key_of(word)) or meanings.get(name_and_number(word)[0]):
            yield AbilityText(word, text)
