"""The commands that every rule set has."""

from rules.commands.arrivals import Recruit, Reinforce
from rules.commands.battlefield import Erase, Measure, Place, Table, Terrain, Zone
from rules.commands.bookkeeping import End, Mark, Note, Score, Set, Unmark
from rules.commands.choice import Choose
from rules.commands.correction import Correct
from rules.commands.errands import Invite, Serve, Uninvite, Unserve, Who
from rules.commands.history import Overrule, Redo, Undo
from rules.commands.lookup import Help, ShowRule
from rules.commands.results import Damage, Heal, Kill
from rules.commands.secrets import Hide, Reveal, Secret
from rules.commands.turn import Activate, First, Initiative, Next
from rules.language.command import Command

COMMON_COMMANDS: tuple[type[Command], ...] = (
    *(Initiative, First, Activate, Next, Choose),
    *(Kill, Damage, Heal, Correct),
    *(Mark, Unmark, Note, Reinforce, Recruit, Score, Set, End),
    *(Table, Terrain, Erase, Zone, Place, Measure),
    *(Hide, Reveal, Secret),
    *(Serve, Unserve, Invite, Uninvite, Who),
    *(Overrule, Undo, Redo, Help, ShowRule),
)
