"""Options. Much of this game's rulebook is lost, so most of them are house values."""

from rules.state.options import Option

Numbers = tuple[int, ...]

SKILL_LIMIT = Option("skill_limit", True, "Whether a skill is limited to its attribute + 2.")
ACE_LIMIT = Option("ace_limit", True, "Whether a leader or hot shot is limited to the squadron's skill + 2.")
QUALITY_COST = Option[Numbers](
    "quality_cost", (5, 10, 15), "What Average, Veteran and Elite crews cost.", house=True
)
TURNING = Option("turning", True, "Whether a move's turns are limited in number and spacing.", house=True)
WEAPONS_FIRED = Option(
    "weapons_fired", 1, "How many of its weapons a squadron fires in a turn.", least=1, house=True
)
FRONT_ARC = Option(
    "front_arc",
    90,
    "On a map, the degrees in the front arc and in the rear; the sides have the rest.",
    most=180,
    house=True,
)
DIFFICULTY = Option[Numbers](
    "difficulty", (9, 11, 13), "To hit at short, medium and long range.", most=100, house=True
)
DESTROY_MARGIN = Option(
    "destroy_margin", 4, "How far over the resistance a hit must be to destroy.", most=100, house=True
)
DAMAGE_MARGIN = Option(
    "damage_margin",
    0,
    "How far over the resistance a hit must be to damage; no more than `destroy_margin`.",
    most=100,
    not_above=DESTROY_MARGIN,
    house=True,
)
SECOND_DAMAGE = Option("second_damage", True, "Whether damaging a damaged craft destroys it.", house=True)
SHIELDS_LOST = Option("shields_lost", True, "Whether a damaged craft loses its shields.", house=True)
MORALE_BANDS = Option[Numbers](
    "morale_bands",
    (5, 3, 1),
    "The lowest level that is steady, shaken and demoralized; below is broken.",
    falling=True,
    house=True,
)
MORALE_PENALTY = Option[Numbers](
    "morale_penalty", (1, 2), "Difficulty added to shaken and demoralized fire.", most=100, house=True
)
BROKEN_FIRE = Option(
    "broken_fire", False, "Whether a broken squadron may fire, as if demoralized.", house=True
)
MORALE_DIFFICULTY = Option[Numbers](
    "morale_difficulty",
    (5, 1, 2),
    "A morale test's difficulty, and what each craft damaged and each destroyed that turn adds.",
    most=100,
    house=True,
)
MORALE_LOSS = Option("morale_loss", 2, "Levels lost by failing a morale test.", house=True)
LEADERLESS_PENALTY = Option(
    "leaderless_penalty",
    0,
    "Taken off the squadron's command when it tests without its leader.",
    most=100,
    house=True,
)
RALLY_DIFFICULTY = Option("rally_difficulty", 8, "A rally's difficulty.", most=100, house=True)
RALLY_GAIN = Option("rally_gain", 1, "Levels won back by a rally.", house=True)
