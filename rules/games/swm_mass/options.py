"""The numbers and the rulings that a table may play differently."""

from rules.state.options import Option, read_sides

Numbers = tuple[int, ...]

ACTIVATIONS = Option(
    "activations",
    2,
    "The units that a side activates in its turn.",
    least=1,
    most=20,
    rule="activation-limit",
)
FIRST_PHASE = Option(
    "first_phase",
    2,
    "Activations in a round's first phase. It follows `activations` until it is set; later printings of the base "
    "game use 1.",
    words=(ACTIVATIONS.name,),
    follows=ACTIVATIONS,
    least=1,
    most=20,
)
MORALE = Option("morale", True, "Whether squads test morale, which the conversion calls experimental.")
MORALE_AUTO_FAIL = Option(
    "morale_auto_fail",
    1,
    "The morale roll that always fails: 1 as written, 20 if low rolls should always be good, 0 for none.",
    most=20,
)

LONE_VEHICLE_PENALTY = Option(
    "lone_vehicle_penalty", True, "Whether the penalty against a lone target covers vehicles."
)
PREVENTED = "prevented"
REFLECT_DAMAGE = Option(
    "reflect_damage",
    10,
    "What a shooter takes from Lightsaber Reflect: a number, or `prevented` for the damage of his own hit.",
    words=(PREVENTED,),
)
OPPORTUNITY_ATTACKS = Option(
    "opportunity_attacks",
    True,
    "On a map, whether an enemy strikes at figures that move away from it.",
    needs_map=True,
)
EVERY_SIDE = "all"
ASK_OPPORTUNITY = Option(
    "ask_opportunity",
    "none",
    "The sides that are asked before each attack of opportunity, as in `empire,rebels`, or `all`. The "
    "`opportunities` command sets it.",
    reader=read_sides,
)

SMALL_ARMS_RANGE = Option[Numbers](
    "small_arms_range",
    (6, 12, 24),
    "The inches at which short, medium and long range end for small arms.",
    least=1,
    most=120,
    rising=True,
    rule="range",
)
HEAVY_RANGE = Option[Numbers](
    "heavy_range",
    (12, 24, 36),
    "The same for shots by vehicles, heavy weapons and figures with missiles.",
    least=1,
    most=120,
    rising=True,
    rule="range",
)
RANGE_PENALTY = Option[Numbers](
    "range_penalty", (4, 8), "Taken off a shot at medium range, and at long range.", most=20, rule="range"
)
COVER_BONUS = Option("cover_bonus", 4, "What cover adds to Defense.", most=20, rule="terrain")
MOVED_PENALTY = Option(
    "moved_penalty", 2, "Taken off a shot by a figure that has moved.", most=20, rule="moved"
)
PICK_PENALTY = Option(
    "pick_penalty", 8, "Taken off a shot at one figure in a squad.", most=20, rule="pick-figure"
)
LONE_PENALTY = Option(
    "lone_penalty", 4, "Taken off a shot at an independent character.", most=20, rule="lone-target"
)
SMALL_TARGET = Option(
    "small_target",
    3,
    "The largest unit that is a small target. With 0, none is.",
    most=20,
    rule="small-target",
)
COMBINED_FIRE = Option(
    "combined_fire",
    2,
    "The bonus that a figure gives by combining fire.",
    least=1,
    most=10,
    rule="combined-fire",
)
COMMANDER_REACH = Option(
    "commander_reach",
    6,
    "The inches that an independent commander's effect reaches.",
    least=1,
    most=120,
    rule="commander",
)
FORCE_MOVE = Option(
    "force_move", 6, "The inches that a Force point adds to a move.", least=1, most=24, rule="force"
)

AREA_SAVE = Option("area_save", 11, "The save against Grenades and Missiles.", least=2, most=20, rule="area")
DEFLECT_SAVE = Option[Numbers](
    "deflect_save",
    (11, 6),
    "The save to deflect a shot: with any lightsaber, and with Lightsaber Deflect.",
    least=2,
    most=20,
    rule="deflect",
)
REFLECT_SAVE = Option[Numbers](
    "reflect_save",
    (6, 16),
    "The save to reflect a shot, and the shooter's save against it.",
    least=2,
    most=20,
    rule="reflect",
)

MORALE_BELOW = Option(
    "morale_below",
    50,
    "A squad tests when losses leave it below this percentage of its figures; 51 takes in half.",
    most=100,
    rule="morale-timing",
)
MORALE_WEAK_AT = Option(
    "morale_weak_at",
    25,
    "At or under this percentage of its figures, a squad's test is harder.",
    most=100,
    rule="morale-modifiers",
)
MORALE_WEAK_PENALTY = Option(
    "morale_weak_penalty",
    4,
    "Added to the morale roll of a squad that is so weak.",
    most=20,
    rule="morale-modifiers",
)
MORALE_HERO_BONUS = Option(
    "morale_hero_bonus",
    4,
    "Taken off the morale roll near a costly named character.",
    most=20,
    rule="morale-modifiers",
)
MORALE_HERO_COST = Option(
    "morale_hero_cost",
    20,
    "A named character must cost more than this to give that bonus.",
    most=200,
    rule="morale-modifiers",
)
MORALE_HERO_REACH = Option(
    "morale_hero_reach",
    6,
    "The inches within which a named character gives that bonus.",
    least=1,
    most=120,
    rule="morale-modifiers",
)
STAND_FAST_REACH = Option(
    "stand_fast_reach",
    6,
    "The inches within which a squad may test on a named character's cost.",
    least=1,
    most=120,
    rule="stand-fast",
)

BLAST_RADIUS = Option(
    "blast_radius",
    1,
    "On a map, the inches from its centre that an area attack reaches.",
    most=24,
    house=True,
    rule="area",
    needs_map=True,
)
FLIGHT_BEND = Option(
    "flight_bend",
    15,
    "On a map, the degrees that a fleeing squad may bend to miss an enemy.",
    most=90,
    house=True,
    rule="fleeing",
    needs_map=True,
)
