"""The rulings that a table may play differently."""

from rules.state.options import Option, read_sides

FIRST_PHASE = Option(
    "first_phase",
    2,
    "Activations in a round's first phase; later printings of the base game use 1.",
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
    "lone_vehicle_penalty", True, "Whether the -4 against a lone target covers vehicles."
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
)
EVERY_SIDE = "all"
ASK_OPPORTUNITY = Option(
    "ask_opportunity",
    "none",
    "The sides that are asked before each attack of opportunity, as in `empire,rebels`, or `all`. The "
    "`opportunities` command sets it.",
    reader=read_sides,
)

BLAST_RADIUS = Option(
    "blast_radius",
    1,
    "On a map, the inches from its centre that an area attack reaches.",
    most=24,
    house=True,
)
FLIGHT_BEND = Option(
    "flight_bend",
    15,
    "On a map, the degrees that a fleeing squad may bend to miss an enemy.",
    most=90,
    house=True,
)
