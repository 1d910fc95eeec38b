"""The rules as `rule ID` and the docs give them, in our own words."""

from rules.engine.rulebook import rule

_FORCES = (
    rule(
        "squad-size",
        text="A squad's size depends on what its troops cost: 10-20 of them at cost 1-4, 8-10 at 5-10, "
        "5-10 at 11-15, and 2-8 at 16 or more.",
        ruling="The non-unique profile with the most figures sets the class, the cheaper one on a tie. Any "
        "profile in that class counts as troops; one from a lower class has no place in the squad.",
    ),
    rule(
        "squad-support",
        text="Every full 5 troops allow one extra special or heavy weapon, and every full 10 one extra medic.",
        ruling="A figure with Heavy Weapon, Special Weapon or Medic is such an extra, and neither troop nor "
        "officer, except in a squad made mostly of its own profile.",
    ),
    rule(
        "squad-leaders",
        text="One of the troops may be an officer (an elite, or a non-unique commander) or a unique. More "
        "uniques may be added freely, but only one of a squad's uniques may be a commander, so it never has "
        "more than two.",
        ruling="Elite means a non-unique from a class above the squad's. Officers always count towards the "
        "size. A squad without one counts a unique instead when that makes it legal.",
    ),
    rule(
        "independents",
        text="Uniques, savages, non-combatants, and large and huge figures need no squad. They may also band "
        "together in any number.",
        ruling="A squad that is down to one figure does not become an independent character.",
    ),
)

_ROUND = (
    rule(
        "initiative",
        base="Every side rolls a d20, and those that tie roll again. The highest chooses who starts; the "
        "others follow from high to low.",
    ),
    rule(
        "activation-limit",
        text="Each side in turn activates two units. A whole squad counts as one.",
        base="A side that has run out of units is passed over. Option `first_phase` sets how many "
        "activations the round's first side gets.",
    ),
    rule(
        "once-per-round",
        base="The round ends only when each unit has activated, once, even if it did nothing.",
        ruling="A unit may keep acting until another one activates or the round ends.",
    ),
    rule(
        "join-leave",
        text="While he moves, an independent character may join a squad or leave one.",
        ruling="This never gives a figure a second activation, nor takes one away. Joining is the character's "
        "activation, and he then sits out the squad's. Leaving is part of the squad's activation or, if the "
        "squad has yet to act, his own. The enlarged squad must still obey `squad-leaders`.",
    ),
    rule(
        "casualties",
        text="A unit's owner says which of its figures take the hits.",
        ruling="A hit's spare damage is lost. By default the cheapest figure is taken; among equals a wounded "
        "one, and then the last in the list.",
    ),
)

_MORALE = (
    rule(
        "morale-timing",
        text="Morale is for squads only. A squad tests as the round begins if it dropped below half in the "
        "round before, if it was below half and lost more figures, or if it is fleeing.",
        ruling="Strength compares the living with all of its figures, living and lost. Exactly half needs no "
        "test, and nor does a wound. Tests fall due on `next`; they may come before or after initiative, but "
        "before any activation. Option `morale` turns them off.",
    ),
    rule(
        "morale-roll",
        text="The squad passes if a d20 is no higher than the cost of its costliest living figure. A 1 fails "
        "whatever the cost.",
        ruling="The failing 1 is kept as written, odd as it is when low rolls are good. Option "
        "`morale_auto_fail` moves it.",
    ),
    rule(
        "stand-fast",
        text='A squad with over half its figures within 6" of a named character may test on his cost.',
        ruling="A named character is a living, friendly Unique. The squad keeps its own cost if that is higher.",
    ),
    rule(
        "morale-modifiers",
        text='The roll is 4 lower within 6" of a named character who costs more than 20, if the squad is not '
        "standing fast. It is 4 higher for a squad at a quarter strength or less.",
        ruling="A character who is part of the squad lends it his cost, and no bonus.",
    ),
    rule(
        "fleeing",
        text="After a failed test the squad spends its activation running flat out for its starting zone, and "
        "can't attack. It may swerve round enemies and run through friends, and is destroyed if it has to stop "
        "in contact with an enemy.",
        ruling="Flat out is twice its slowest figure's speed. A squad that runs off the table has fled, and "
        "lives to fight another battle. Passing a later test stops the flight. No character leaves a squad "
        "while it flees.",
    ),
    rule(
        "panic-spreads",
        text='When a fleeing squad passes within 1" of a friendly squad, that one tests too: when it activates '
        "or, if it has done so, as the next round begins.",
    ),
)

RULES = (*_FORCES, *_ROUND, *_MORALE)
