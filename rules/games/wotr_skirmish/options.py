"""The rulings that a table may play differently, and the house rules."""

from rules.state.options import Option

SHIELDS = Option("shields", True, "Whether a profile's `shield_defence` counts, there being no facings.")
BONUS_COUNTS = Option(
    "bonus_counts",
    "contact",
    "Which models earn charge, battle skill and unstoppable dice: those in `contact`, or the whole `formation`.",
    words=("contact", "formation"),
)
BATTLE_SKILL = Option(
    "battle_skill",
    "charger",
    "Who gets battle skill dice: the `charger`, or `both` sides.",
    words=("charger", "both"),
)
HERO_DICE = Option(
    "hero_dice",
    "contact",
    "On a map, whether a hero adds his dice only in `contact`, or from anywhere in the `formation`.",
    words=("contact", "formation"),
)
BASE_CONTACT = Option(
    "base_contact",
    True,
    'On a map, whether models fight only base to base. With `false`, within 1" is near enough.',
)
INDOMITABLE = Option("indomitable", False, "Whether an Indomitable formation keeps its last models.")
PANIC_LOSSES = Option("panic_losses", True, "Whether a failed panic roll can cost models.", house=True)
DISORDER_HOLDS = Option(
    "disorder_holds",
    True,
    "Whether a disordered formation must pass a courage test before it moves, shoots or charges.",
    house=True,
)
FORMATIONS_BLOCK = Option(
    "formations_block",
    True,
    "On a map, whether a third formation, of either side, blocks sight.",
    house=True,
)
DIFFICULT_GROUND = Option(
    "difficult_ground",
    True,
    "On a map, whether difficult ground costs double, in a move or a charge.",
    house=True,
)
COVER_DEFENCE = Option(
    "cover_defence", 1, "What cover adds to Defence against shooting.", most=10, house=True
)
