"""The `melee` command."""

from typing import Annotated

from rules.engine.draft import Draft
from rules.engine.harm import living_members
from rules.engine.odds import Odds
from rules.language.command import Command, Slot
from rules.language.kinds import Actor, Target, number
from rules.swm_mass import actions
from rules.swm_mass.attacks import orders
from rules.swm_mass.attacks.forecast import volley_odds
from rules.swm_mass.attacks.resolution import Resolution
from rules.swm_mass.attacks.victims import Victims
from rules.swm_mass.attacks.volley import Volley, defense_of, figures_attacks
from rules.swm_mass.cards import card_of
from rules.swm_mass.commanders import commanders_of
from rules.swm_mass.terrain import headcount


class Melee(Command, frozen=True):
    """Strike an adjacent enemy unit."""

    verb = "melee"
    owners_say = ("on", "reroll")
    key = "e"

    unit: Actor
    target: Target
    fighters: Annotated[
        int | None, Slot("key", number(0), 'Its figures within 1" of the target; left out, all.')
    ] = None
    hits: orders.Hits = ()
    dice: orders.AttackDice = ()
    moved: orders.Moved = False
    commander: orders.OwnCommanders = ()
    guarded_by: orders.TheirCommanders = ()
    mod: orders.Mod = 0
    damage: orders.Damage = None
    crits: orders.Crits = 0
    who: orders.Who = ()
    on: orders.On = ()
    reroll: orders.Reroll = ()

    def decide(self, draft: Draft) -> None:
        volley, declared = self._plan(draft)
        actor, fallen = volley.actor, Resolution(draft, volley, declared).run("strikes")
        if draft.battle.units[self.target].in_play:  # still adjacent, so its mates may fire at no other
            orders.note_target(draft, actor, volley.target)
        if fallen:
            inches = min(card_of(draft.battle, figure).speed for figure in actor.figures) / 2
            together = ", as a whole" * (len(actor.figures) > 1)
            draft.log(
                f'{actor.unit.name} may move {inches:g}" after its kill{together} [melee]',
                actor.unit.id,
                tone="good",
            )

    def odds(self, draft: Draft) -> Odds:
        volley, declared = self._plan(draft)
        return volley_odds(draft.battle, volley, declared)

    def _plan(self, draft: Draft) -> tuple[Volley, orders.Declared]:
        actor = actions.begin(draft, self.unit, "attack", moved=self.moved)
        battle, name = draft.battle, actor.unit.name
        target = orders.enemy(draft, actor, self.target)
        figures = actor.figures_among(self.who) if self.who else actor.figures
        if self.fighters == 0:
            draft.refuse("melee", f"No figure of {name} is adjacent to {target.name}")
        count = headcount(self.fighters or len(figures), "fighters", name, len(figures))
        fighters = actions.able(draft, actor, figures)[:count]
        defense, guarded = defense_of(battle, target, None, commanders_of(draft, target, self.guarded_by))
        leaders = commanders_of(draft, actor.host, self.commander)
        attacks = [
            attack._replace(
                defense=defense,
                modifiers=(*attack.modifiers, *guarded),
                blow=attack.blow._replace(lightsaber=attack.card.lightsaber),
            )
            for attack in figures_attacks(battle, actor, fighters, leaders, self.damage, self.mod)
        ]
        named = [figure.id for figure in living_members(target, self.on, "on")]
        victims = Victims(battle, draft.ruleset.first_to_fall(battle, target), named=named)
        volley = Volley(actor, target, attacks, fighters, victims, [])
        return volley, orders.declare(draft, volley, self.hits, self.crits, self.reroll)
