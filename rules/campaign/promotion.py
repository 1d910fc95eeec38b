"""Spending a unit's experience on its statistics."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from rules.campaign.armies import free_unit, set_figures
from rules.campaign.options import XP_PROMOTION
from rules.campaign.state import XP, add_xp
from rules.forces.typed_values import read_struct
from rules.language.command import PLAY, Command, Context, Pairs, Word
from rules.language.kinds import UNIT, any_text, subject
from rules.state.battle import REFEREE, Battle, Profile, Unit, profile_id
from rules.state.draft import Draft
from rules.state.errors import Impossible, NotUnderstood
from rules.state.events import ProfileSet, SheetSet
from rules.state.phrases import quoted, unknown
from rules.state.values import plain_key, whole_number
from rules.state.wording import phrase

RULE = "experience"
_NUMBER = re.compile(r"\d{1,6}(?![\d.]*\s*[dD]\d)")  # the 4 of a house game's 4+, but not the 2 of 2d6


def ratings(campaign: Battle, unit: Unit) -> dict[str, int]:
    """The statistics that a promotion may change. Where its figures differ, they are the first's."""
    found = dict(campaign.sheets[unit.id].ratings()) if unit.id in campaign.sheets else {}
    for key in dict.fromkeys(figure.profile for figure in unit.figures):
        found = _numbers(campaign.profiles[key]) | found
    return found


def usual_step(campaign: Battle, statistic: str) -> int:
    """How much one promotion changes the statistic by."""
    return 10 if statistic in campaign.ruleset.profile.in_tens else 1


def _suggestions(context: Context) -> Iterable[str]:
    campaign, unit = context.battle, subject(context)
    return [f"{name}=+{usual_step(campaign, name)}" for name in ratings(campaign, unit)] if unit else ()


class Promote(Command, frozen=True):
    """Spend a unit's experience to change a statistic of that unit alone."""

    example = "promote red attack=+1"
    key = "P"

    unit: Annotated[str, Word(UNIT, "The unit.")]
    changes: Annotated[
        tuple[tuple[str, str], ...],
        Pairs(
            any_text("STAT=+N")._replace(suggest=_suggestions),
            "As in attack=+1 or, where lower is better, shoot=-1.",
            label="Change",
            counts_as=PLAY,
        ),
    ]

    def decide(self, draft: Draft) -> None:
        unit, said = free_unit(draft, draft.unit_in_play(self.unit).id), []
        for word, amount in self.changes:
            name, known = plain_key(word), ratings(draft.battle, draft.battle.units[unit.id])
            if name not in known:
                raise NotUnderstood(unknown("statistic", word, known))
            if not (
                amount.startswith(("+", "-", "−")) and (change := whole_number(amount.replace("−", "-")))
            ):
                raise NotUnderstood(f"{quoted(amount)} is no change; write it as in {name}=+1.")
            if draft.seat != REFEREE and abs(change) > (most := usual_step(draft.battle, name)):
                raise Impossible(RULE, f"One promotion changes {name} by {most} at most")
            _change(draft, draft.battle.units[unit.id], name, change)
            said.append(f"{name} {change:+}")
        cost, xp = XP_PROMOTION.of(draft.battle) * len(said), unit.counters.get(XP, 0)
        if cost > xp:
            draft.refuse(RULE, phrase("That costs {} experience, and {} <has> {}", cost, unit, xp))
        add_xp(draft, unit.id, -min(cost, xp))
        draft.headline(phrase("{} <is> promoted: {} (house rule)", unit, ", ".join(said)), tone="good")


def _numbers(profile: Profile) -> dict[str, int]:
    own = {name: value for name, value in asdict(profile).items() if type(value) is int}
    spare = getattr(profile, profile.spare) if profile.spare else {}
    own |= {name: int(match[0]) for name, text in spare.items() if (match := _NUMBER.match(text))}
    return {name: value for name, value in own.items() if name not in ("cost", "base")}


def _change(draft: Draft, unit: Unit, name: str, change: int) -> None:
    battle, sheet = draft.battle, draft.battle.sheets.get(unit.id)
    if sheet and name in sheet.ratings():
        changed = to_builtins(sheet.with_rating(name, sheet.ratings()[name] + change))
        draft.emit(SheetSet(unit.id, to_builtins(read_struct(changed, type(sheet), unit.name))))
        return
    # Other units may share its profiles, so it gets copies of its own.
    keys = {figure.profile: f"{unit.side}.{unit.id}/{profile_id(figure.profile)}" for figure in unit.figures}
    for number, (old, new) in enumerate(keys.items()):
        keys[old] = new if list(keys.values()).index(new) == number else f"{new}-{number}"
        draft.emit(ProfileSet(keys[old], to_builtins(_changed(battle.profiles[old], name, change))))
    figures = []
    for figure in unit.figures:
        before, after = battle.profiles[figure.profile], draft.battle.profiles[keys[figure.profile]]
        hp = max(after.full_hp - battle.wounds(figure), 1) if figure.alive else 0
        gains = {pool: full - before.pools.get(pool, 0) for pool, full in after.pools.items()}
        counters = {pool: max(figure.counters.get(pool, 0) + gain, 0) for pool, gain in gains.items()}
        figures.append(
            replace(figure, profile=keys[figure.profile], hp=hp, counters={**figure.counters, **counters})
        )
    set_figures(draft, unit, figures)


def _changed(profile: Profile, name: str, change: int) -> Profile:
    """A figure that lacks the statistic, as a skirmish hero may, stays as it is."""
    if name not in _numbers(profile):
        return profile
    value = _numbers(profile)[name] + change
    data: dict[str, Any] = to_builtins(profile)
    data = {key: each for key, each in data.items() if each is not None}
    if name in profile.__struct_fields__:
        data[name] = value
    else:
        own = data[profile.spare]
        data[profile.spare] = {**own, name: _NUMBER.sub(str(value), own[name], count=1)}
    return read_struct(data, type(profile), profile.name)
