"""The phases, and what a formation and a model have done in them this turn."""

from typing import cast

from rules.state.battle import Figure, Unit
from rules.state.round_state import BasicFigureRound, RoundState, by_name, by_unit, count, flag

MOVE, SHOOT, CHARGE, FIGHT = PHASES = ("move", "shoot", "charge", "fight")


class FormationRound(RoundState):
    move = flag("move", MOVE)  # this and the next three: it has had its chance in that phase
    shoot = flag("shoot", SHOOT)
    charge = flag("charge", CHARGE)
    strike = flag("strike", FIGHT)
    blows_left = flag("blows left", FIGHT)  # it has struck, but not with all its models
    struck = by_unit("struck", FIGHT)  # the most dice that it could have rolled against each enemy
    heroic = by_name("heroic")  # the phases in which it goes first
    moved_far = flag("moved far", MOVE)
    move_halved = flag("move halved", MOVE)
    moved_whole = flag("moved whole", MOVE)
    tested_courage = flag("tested courage")
    charged = by_unit("charged", CHARGE)
    unstoppable = flag("unstoppable", CHARGE)
    terrified = flag("terrified")
    foes = by_unit("fights")
    fight_losses = count("fight losses")
    fight_settled = flag("fight settled")


class ModelRound(BasicFigureRound):
    moved = count("moved", MOVE)
    dying = flag("dying")  # it fell to blows that were struck at the same time as its own
    has_struck = flag("has struck", FIGHT)  # kept only while its formation has blows left
    changed_formation = flag("hero-transfer")


def round_of(unit: Unit) -> FormationRound:
    return cast(FormationRound, unit.this_round)


def figure_round(model: Figure) -> ModelRound:
    return cast(ModelRound, model.this_round)
