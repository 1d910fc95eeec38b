"""The models' abilities, as data. Each is a special rule, which the game has code for."""

from rules.forces.ability import Ability, hyphenated
from rules.parts.abilities import AbilityTable

_EFFECTS = {
    "Epic Hero": "he may move from one formation to another",
    "Command": "it is the command company",
    "Banner": "its formation may reroll a charge",
    "Hornblower": 'its formation moves 1" further',
    "Taskmaster": "its formation has Courage +1",
    "Terror": "an enemy must pass a courage test to charge it, or when charged by it",
    "Indomitable": "with the option `indomitable`, its companies are not removed at half strength",
    **dict.fromkeys(
        ("Hard to Kill", "Very Hard to Kill", "Extremely Hard to Kill"), "hits on it are rolled on a table"
    ),
}
TABLE = AbilityTable(
    {name: Ability(special=(hyphenated(name),)) for name in _EFFECTS},
    {hyphenated(name): effect for name, effect in _EFFECTS.items()},
)
