"""Random play: actions from the list, and commands that are made up from their declarations and often refused."""

from rules.language.command import fields
from rules.language.complete import context_of
from rules.language.points import CORNERS, MOVER, POINT
from rules.play.actions import actions, awaited, moving_on, unit_actions
from rules.ruleset.ruleset import context_for

NOT_PLAY = {
    "help",
    "rule",
    "overrule",
    "reinforce",
    "end",
    "correct",
    "set",
    "undo",
    "redo",
    "amend",
    "choose",
}
NOT_PLAY |= {
    "ability",
    "computer",
    "layout",
    "measure",
    "table",
    "recruit",
    "concede",
    "say",
    "whisper",
    "done",
    "propose",
    "accept",
    "decline",
}
MEASUREMENTS = {"range": 1, "distance": 3, "contact": 1, "target": 7, "foes": 1}


def filled_in(action):
    """The action's line, with what the tape measure would add."""
    return " ".join([action.line, *(f"{key}={MEASUREMENTS[key]}" for key in action.needs)])


def random_action(random, battle):
    """One of an awaited or active unit's, or the referee's. It is cheaper than listing every unit's."""
    if battle.waiting or not awaited(battle):
        return random.choice(actions(battle, None if battle.waiting else "referee") or [moving_on(battle)])
    unit = random.choice(list(awaited(battle).values()))
    options = [action for each in (unit, *battle.active_units()) for action in unit_actions(battle, each)]
    return random.choice(options + actions(battle, "referee"))


def random_line(random, rules, battle):
    roll = random.random()
    if battle.waiting or roll < 0.5:
        return filled_in(random_action(random, battle))
    own = [command.verb for command in rules.own_commands]
    verb = random.choice(own if roll < 0.85 else [verb for verb in rules.commands if verb not in NOT_PLAY])
    typed = {}
    for field in fields(rules.commands[verb]):
        wanted = field.is_needed(mapped=battle.mapped) or (battle.mapped and field.name == "to")
        if field.name != "dice" and (wanted or random.random() < 0.15):
            typed[field] = _word(random, field, context_of(context_for(battle), typed), first=not typed)
    words = (
        {"flag": field.name, "key": f"{field.name}={word}"}.get(field.style, word)
        for field, word in typed.items()
    )
    return " ".join([verb, *words])


def _word(random, field, context, first):
    battle = context.battle
    if field.kind in (POINT, CORNERS):
        return " ".join(_point(random, context) for _ in range(1 if field.kind is POINT else 3))
    choices = list(field.kind.suggest(context)) or [str(random.choice([1, 1, 2, 3, 5, 10]))]
    actors = [unit for unit in (*awaited(battle), *battle.turn.active) if unit in choices and first]
    word = random.choice(actors or choices[: 3 if battle.mapped and not first else None])
    one_figure = field.kind is MOVER and battle.mapped and random.random() < 0.2
    return f"{word}.{random.randint(1, 4)}" if one_figure else word


def _point(random, context):
    """Near the unit and towards the middle, so that the armies meet."""
    table, unit = context.battle.table, context.battle.units.get(context.subject)
    middle = (table.width // 2, table.height // 2)
    start = next((figure.at for figure in unit.living if figure.at), middle) if unit else middle
    x, y = (
        at + random.randint(-2, 2) + random.randint(0, 4) * (1 if at < mid else -1)
        for at, mid in zip(start, middle, strict=True)
    )
    return f"{round(x)},{round(y)}"
