"""The `strike` command: one formation's blows in a fight."""

from itertools import chain
from typing import Annotated

from rules.games.wotr_skirmish import fights, turn
from rules.games.wotr_skirmish.dice_pool import Pool, to_hit
from rules.games.wotr_skirmish.formations import DISORDERED, Formation
from rules.games.wotr_skirmish.options import BATTLE_SKILL, BONUS_COUNTS, HERO_DICE
from rules.games.wotr_skirmish.pool_attack import ExtraDice, Hits, PoolAttack
from rules.games.wotr_skirmish.profiles import Model
from rules.games.wotr_skirmish.this_round import FIGHT, round_of
from rules.geometry import positions
from rules.geometry.distances import gap_to
from rules.geometry.terrain import ground_of
from rules.language.command import MEASUREMENT, RESULT, Context, Key, Word
from rules.language.kinds import DICE, ENEMY, UNIT, number, subject
from rules.ruleset.ruleset import rules_of
from rules.state.battle import Battle, Unit
from rules.state.draft import Draft
from rules.state.errors import NotUnderstood
from rules.state.odds import Modifier
from rules.state.phrases import counted

_MOUNTED = ("cavalry", "flying monster")


def _waiting(context: Context) -> list[str]:
    engaged = chain.from_iterable(fights.open_fights(context.battle))
    waiting = [unit.id for unit in engaged if fights.has_yet_to_strike(context.battle, unit)]
    return waiting or list(UNIT.suggest(context))


def _foes(context: Context) -> list[str]:
    unit = subject(context)
    foes = fights.foes(context.battle, unit) if unit else []
    return [foe.id for foe in foes if foe.in_play] or list(ENEMY.suggest(context))


class Strike(PoolAttack, frozen=True):
    """Strike one formation's blows in a fight.

    When all in a fight have struck, or on `next`, the loser's panic test falls due.
    """

    example = "strike spears mob contact=8"
    log_verb = "strikes"
    key = "t"

    unit: Annotated[str, Word(UNIT._replace(suggest=_waiting), "The formation that strikes.")]
    target: Annotated[str, Word(ENEMY._replace(label="TARGET", suggest=_foes), "The formation struck.")]
    contact: Annotated[
        int | None,
        Key(
            number(1), "Its models in base contact.", measured=True, label="In contact", counts_as=MEASUREMENT
        ),
    ] = None
    hits: Hits = None
    dice: Annotated[
        tuple[int, ...],
        Key(
            DICE, "Unstoppable D3s, the pool, second rolls for sixes, then rolls to wound.", counts_as=RESULT
        ),
    ] = ()
    mod: ExtraDice = 0
    to_hit: Annotated[
        int | None, Key(number(2, 6), "The roll needed, instead of the chart's.", label="Roll to hit")
    ] = None

    def gather_pool(self, draft: Draft) -> Pool:
        unit, foe = self._engage(draft)
        battle = draft.battle
        ours, theirs = Formation(battle, unit, fights.strikers(unit)), Formation(battle, battle.units[foe.id])
        size, contact = len(ours.figures), self.contact or self._in_contact(draft, ours, theirs.unit)
        if contact > size:
            raise NotUnderstood(
                f"contact={contact} is more than the {size} that {unit.name} has to strike with."
            )
        counting = contact if BONUS_COUNTS.of(battle) == "contact" else size
        charging = foe.id in round_of(unit).charged
        items = [item for item in self._dice(battle, ours, theirs, contact, counting, charging) if item.value]
        needs, note = to_hit(ours.troops.strength or 1, theirs)
        d3s = counting // ours.group if charging and round_of(unit).unstoppable else 0
        notes = [f"+{d3s}D3 dice for an unstoppable charge [unstoppable]"] if d3s else []
        if self.to_hit:
            pool = Pool(unit, theirs, items, (self.to_hit,), notes, self.hits, d3s)
        else:
            pool = Pool(unit, theirs, items, needs, [*notes, note], self.hits, d3s)
        if DISORDERED in unit.states:
            pool = _capped(pool, max(size // ours.group, 1))
        return pool

    def by_the_map(self, battle: Battle) -> dict[str, str]:
        unit, foe = battle.units[self.unit], battle.units[self.target]
        return {"contact": str(len(_touching(battle, unit, foe)))} if positions.are_placed(unit, foe) else {}

    def _engage(self, draft: Draft) -> tuple[Unit, Unit]:
        rounds = rules_of(draft.battle).rounds
        unit = rounds.actor(draft, self.unit)
        foe = draft.enemy_of(unit, self.target, "fight-dice")
        if settled := [each for each in (unit, foe) if round_of(each).fight_settled]:
            draft.refuse("fight-result", f"{settled[0].name}'s fight is already over")
        fights.engage(draft, unit, foe)
        rounds.act_once(draft, unit, FIGHT, turn.RULE, "strike", done=round_of(unit).strike)
        draft.remember(unit, strike=True)
        return unit, foe

    def _in_contact(self, draft: Draft, ours: Formation, foe: Unit) -> int:
        if not positions.are_placed(ours.unit, foe):
            if self.hits is None:
                raise positions.unmeasured("contact", ours.unit, foe)
            return len(ours.figures)
        count = len(_touching(draft.battle, ours.unit, foe))
        if not count:
            way = f"`activate {ours.unit.id}` passes its turn"
            draft.refuse("fight-dice", f"{ours.unit.name} has no model in contact with {foe.name}", way)
        return count or len(ours.figures)

    def _dice(
        self, battle: Battle, ours: Formation, theirs: Formation, contact: int, counting: int, charging: bool
    ) -> list[Modifier]:
        groups, hero = counting // ours.group, _fighting_hero(battle, ours, theirs.unit, contact)
        each = max((ours.troops.attacks or 1) // ours.group, 1)
        skilled = charging or BATTLE_SKILL.of(battle) == "both"
        skill = groups * max(ours.fight - theirs.fight, 0) if skilled else 0
        items = [
            Modifier("fight-dice", contact * each, f"for {counted(contact, 'model')} in contact"),
            Modifier("charge-bonus", charge_bonus(ours, theirs, counting) if charging else 0, "for charging"),
            Modifier("battle-skill", skill, f"for Fight {ours.fight} against {theirs.fight}"),
        ]
        if hero and not round_of(ours.unit).terrified:
            lead = max(hero.fight - theirs.fight, 0)
            items.append(Modifier("battle-skill", lead, f"for {hero.name}'s Fight"))
        return [*items, Modifier("fight-dice", self.mod, "as typed")]


def charge_bonus(ours: Formation, theirs: Formation, models: int) -> int:
    """The dice that so many models add on the charge."""
    if ours.type not in _MOUNTED:
        return models // ours.group
    return models * (1 if theirs.type in _MOUNTED else 3)


def _touching(battle: Battle, unit: Unit, foe: Unit) -> set[str]:
    """The unit's models that the map has in contact with the foe's."""
    models, foes = (positions.pieces(battle, fights.strikers(each)) for each in (unit, foe))
    return {model.id for model in models if ground_of(battle).in_contact(model, foes)}


def _fighting_hero(battle: Battle, ours: Formation, foe: Unit, contact: int) -> Model | None:
    """The best hero of those who add their dice. If more models fight than the map finds, they are the nearest."""
    if not (ours.best_hero and positions.are_placed(ours.unit, foe)) or HERO_DICE.of(battle) == "formation":
        return ours.best_hero
    touching, foes = _touching(battle, ours.unit, foe), positions.pieces(battle, fights.strikers(foe))
    if contact > len(touching):
        models = positions.pieces(battle, ours.figures)
        nearest = sorted(models, key=lambda model: (model.id not in touching, gap_to(model, foes)))
        touching = {model.id for model in nearest[:contact]}
    return Formation(battle, ours.unit, [each for each in ours.figures if each.id in touching]).best_hero


def _capped(pool: Pool, cap: int) -> Pool:
    over = [Modifier("disordered-dice", cap - pool.size(), "for disorder")] if pool.size() > cap else []
    return pool._replace(items=pool.items + over, cap=cap, d3s=0 if pool.size() >= cap else pool.d3s)
