"""Makes up commands from their declarations, so every rule set gets played without being named."""

from rules.language.command import fields
from rules.language.complete import scene_of

NOT_PLAY = {"help", "rule", "overrule", "reinforce", "end", "correct", "set", "undo", "redo", "choose"}
NOT_PLAY |= {"serve", "unserve", "invite", "uninvite", "who"}


def random_line(random, rules, battle):
    if battle.waiting:
        return f"choose {random.choice(battle.waiting.question.answers).word}"
    prompt = rules.next_prompt(battle, None)
    roll = random.random()
    if roll < 0.35:
        return prompt.line
    own = [command.verb for command in rules.own_commands]
    verb = random.choice(own if roll < 0.85 else [verb for verb in rules.commands if verb not in NOT_PLAY])
    typed, line = {}, [verb]
    for field in fields(rules.commands[verb]):
        if field.name != "dice" and (field.is_needed(()) or random.random() < 0.15):
            choices = list(field.kind.suggest(scene_of(battle, typed))) or [
                str(random.choice([1, 1, 2, 3, 5, 10]))
            ]
            actors = [unit for unit in (prompt.unit, *battle.turn.active) if unit in choices and not typed]
            typed[field] = random.choice(actors if actors and verb in own else choices)
            line.append(
                {"flag": field.name, "key": f"{field.name}={typed[field]}"}.get(field.style, typed[field])
            )
    return " ".join(line)
