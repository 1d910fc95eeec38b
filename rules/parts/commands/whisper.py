"""Chat with one's own team."""

from rules.parts.commands.players import Say
from rules.state.draft import Draft
from rules.state.errors import Impossible


class Whisper(Say, frozen=True):
    """Send a message to your own team alone.

    No other team reads it, and nor does the referee or a spectator.
    """

    example = "whisper I'll take the bridge"
    for_spectators = False

    def decide(self, draft: Draft) -> None:
        if draft.seat not in draft.battle.sides:
            raise Impossible("seats", "The referee has no team to whisper to", "`say` it to everyone")
        super().decide(draft)
