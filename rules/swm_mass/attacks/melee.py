"""The `melee` command."""

from typing import Annotated

from rules.engine.battle import Figure, Unit
from rules.engine.draft import Draft
from rules.engine.harm import living_members
from rules.engine.odds import Odds
from rules.language.command import Command, Slot
from rules.language.kinds import Actor, Target, number
from rules.map import survey
from rules.map.geometry import ADJACENT, gap_to, told
from rules.map.ground import ground_of
from rules.swm_mass import actions
from rules.swm_mass.attacks import orders
from rules.swm_mass.attacks.forecast import volley_odds
from rules.swm_mass.attacks.resolution import Resolution
from rules.swm_mass.attacks.victims import Victims
from rules.swm_mass.attacks.volley import Volley, defense_of, figures_attacks
from rules.swm_mass.cards import card_of
from rules.swm_mass.commanders import commanders_of
from rules.swm_mass.movement import inches_after_kill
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
    commander: orders.OwnCommanders = None
    guarded_by: orders.TheirCommanders = None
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
            inches = inches_after_kill(draft.battle, actor)
            if survey.is_placed(actor.host):
                draft.note(actor.unit.id, actions.AFTER_KILL)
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
        fighters, order, notes = (
            actions.able(draft, actor, figures),
            draft.ruleset.first_to_fall(battle, target),
            [],
        )
        if survey.are_placed(actor.host, target):
            fighters, order = self._adjacent(draft, actor, target, fighters, count)
            notes.append(f"{len(fighters)} adjacent [map]")
        fighters = fighters[:count]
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
        victims = Victims(battle, order, named=named)
        volley = Volley(actor, target, attacks, fighters, victims, notes)
        return volley, orders.declare(draft, volley, self.hits, self.crits, self.reroll)

    def _adjacent(
        self, draft: Draft, actor: actions.Actor, target: Unit, able: list[Figure], count: int
    ) -> tuple[list[Figure], list[Figure]]:
        """Who strikes, and who falls first: of two that are alike, the one in the fight."""
        battle, ground = draft.battle, ground_of(draft.battle)
        foes, reach, struck = survey.standing(battle, target), {}, set()
        for piece in survey.pieces(battle, able):
            near = ground.in_contact(piece, foes)
            reach[piece.id] = (not near, gap_to(piece, foes))
            struck |= {foe.id for foe in near}
        fighters = [figure for figure in able if not reach[figure.id][0]]
        if self.fighters is not None:
            nearest = sorted(reach, key=reach.__getitem__)[:count]
            fighters = [figure for figure in able if figure.id in nearest]
        elif not fighters:
            apart = min(inches for _, inches in reach.values())
            why = (
                f"the nearest is {told(apart)} away"
                if apart > ADJACENT
                else "blocking terrain is between them"
            )
            draft.refuse("melee", f"No figure of {actor.unit.name} is adjacent to {target.name}", why)
        order = sorted(
            draft.ruleset.first_to_fall(battle, target),
            key=lambda each: (card_of(battle, each).cost, not battle.wounds(each), each.id not in struck),
        )
        return fighters or able, order
