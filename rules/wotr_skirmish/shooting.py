"""The `shoot` command."""

from typing import Annotated

from rules.engine.draft import Draft
from rules.engine.errors import Impossible, NotUnderstood
from rules.engine.odds import Modifier, Odds
from rules.engine.phrases import counted
from rules.language.command import Command, Slot
from rules.language.kinds import DICE, DISTANCE, Actor, Target, number
from rules.wotr_skirmish import turn
from rules.wotr_skirmish.formations import Formation
from rules.wotr_skirmish.hitting import Pool, check_hits, pool_odds, throw, to_hit
from rules.wotr_skirmish.rolls import Might, Rolls

Hits = Annotated[
    int | None, Slot("key", number(0), "The hits rolled on the table, instead of the dice to hit.")
]


class Shoot(Command, frozen=True):
    """Shoot at an enemy formation."""

    verb = "shoot"
    key = "s"
    on_key_bar = True

    unit: Actor
    target: Target
    range: Annotated[float, Slot("key", DISTANCE, "The distance in inches.", for_rolling=True)] = 0
    hits: Hits = None
    direct: Annotated[
        int | None, Slot("key", number(0), "Models with sight and range; left out, all the rest.")
    ] = None
    support: Annotated[int, Slot("key", number(0), "Models with range but no clear shot.")] = 0
    dice: Annotated[
        tuple[int, ...],
        Slot(
            "key",
            DICE,
            "The pool, second rolls for sixes, rolls to wound a monster, then D3s to be driven back.",
        ),
    ] = ()
    mod: Annotated[
        int, Slot("key", number(-1000, 1000), "Dice to add or take away for any other reason.")
    ] = 0
    might: Might = ()

    def decide(self, draft: Draft) -> None:
        pool, rolls = self._pool(draft), Rolls(draft, self.might)
        shooter, target = pool.attacker, pool.target
        text = f"{shooter.name} shoots {target.unit.name}: {throw(draft, pool, rolls, self.hits)}"
        left = len(draft.battle.units[self.target].living)
        if left and (groups := (len(target.figures) - left) // target.group):
            inches = sum(rolls.roll(shooter, groups, "driven back", sides=3))
            draft.log(f'{target.unit.name} is driven back {inches}" [driven-back]', self.target, tone="warn")
        rolls.finish()
        draft.headline(
            text,
            self.unit,
            self.target,
            tone="bad" if left < len(target.figures) else "",
            details=rolls.details,
        )

    def odds(self, draft: Draft) -> Odds:
        pool = self._pool(draft)
        return pool_odds(draft.battle, pool, self.hits)

    def _pool(self, draft: Draft) -> Pool:
        shooters = turn.act(draft, self.unit, turn.SHOOT)
        unit, weapon = shooters.unit, shooters.troops.weapon
        target = Formation(draft.battle, draft.enemy_of(unit, self.target, "direct-fire"))
        if weapon is None:
            raise Impossible(
                "direct-fire", f"{unit.name} has no weapon to shoot with", "record losses with `kill`"
            )
        if self.range > weapon.range:
            draft.refuse(
                "direct-fire", f'{unit.name}\'s {weapon.name} reaches {weapon.range}", not {self.range:g}"'
            )
        long = 2 * self.range > weapon.range
        needs, note = to_hit(max(weapon.strength - long, 1), target)
        notes = [note, *["Beyond half range, Strength is 1 less [long-range]"] * long]
        pool = Pool(unit, target, self._dice(draft, shooters), needs, notes)
        check_hits(draft, pool, self.hits)
        return pool

    def _dice(self, draft: Draft, shooters: Formation) -> list[Modifier]:
        size, group, name = len(shooters.figures), shooters.group, shooters.unit.name
        direct = max(size - self.support, 0) if self.direct is None else self.direct
        if direct + self.support > size:
            raise NotUnderstood(
                f"{direct} direct and {self.support} in support are more than {name}'s {size} models."
            )
        if not direct and self.support < group:
            draft.refuse("direct-fire", f"{name} has no model with a shot")
        accuracy = max(5 - (shooters.troops.shoot or 5), 0)
        items = [
            Modifier("direct-fire", direct, "shooting directly"),
            Modifier(
                "accuracy", direct // group * accuracy, f"accuracy of {counted(direct // group, 'group')}"
            ),
            Modifier("supporting-fire", self.support // group, f"for {self.support} in support"),
            Modifier("direct-fire", self.mod, "by the referee"),
        ]
        return [item for item in items if item.value]
