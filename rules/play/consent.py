"""Proposals: a referee's command that runs once the sides have agreed to it."""

from typing import cast

from msgspec.structs import replace

from rules.language.command import ParsedLine, units_in
from rules.language.parse import OVERRULE, head, parse, with_ids
from rules.parts.commands.lookup import Lookup
from rules.parts.commands.players import Accept, Concede, Decline, Done, Propose, Say, require_no_referee
from rules.parts.commands.secrets import Secret
from rules.parts.commands.undo import Redo, Undo
from rules.parts.handover import sides_to_move
from rules.parts.scoring import standing_sides
from rules.ruleset.ruleset import context_for
from rules.seats.sight import unseen, visible_battle
from rules.state.battle import REFEREE, Battle, side_title
from rules.state.draft import Draft
from rules.state.errors import Impossible, NotUnderstood, WarledgerError
from rules.state.events import Proposal, ProposalSet
from rules.state.phrases import listed
from rules.state.wording import phrase, verb

RULE = "consent"


def read_proposal(battle: Battle, proposal: Proposal) -> ParsedLine:
    """The proposal's command, read as its side saw the battle. The command can read no file."""
    parsed = parse(proposal.line, context_for(visible_battle(battle, unseen(battle, proposal.side))))
    command = parsed.command
    if isinstance(command, Redo):
        raise Impossible(RULE, "A proposal is a step, which leaves nothing to redo", "take the steps again")
    if isinstance(command, Lookup | Propose | Accept | Decline | Say | Secret) or command.verb == OVERRULE:
        raise NotUnderstood(f"`{command.verb}` can't be proposed.")
    if isinstance(command, Done | Concede) and command.side is None:
        return parsed._replace(
            command=replace(command, side=proposal.side), line=f"{parsed.line} {proposal.side}"
        )
    return parsed


def propose(draft: Draft, command: Propose) -> Proposal:
    battle = draft.battle
    require_no_referee(battle, command.verb)
    if battle.proposal:
        raise Impossible(
            RULE, f"`{battle.proposal.line}` has been proposed", "`accept` or `decline` that first"
        )
    side = next(iter(sides_to_move(battle) or battle.sides)) if draft.seat == REFEREE else draft.seat
    others = [other for other in battle.sides if other != side]
    asked = [other for other in others if other in standing_sides(battle) and not battle.over] or others
    proposal = Proposal(command.command, side, tuple(asked))
    proposal = replace(proposal, line=with_ids(read_proposal(battle, proposal)))
    draft.emit(ProposalSet(proposal))
    draft.headline(
        phrase("{} <proposes>: {}", draft.battle.sides[side], proposal.line),
        *_named(battle, proposal),
        tone="warn",
    )
    return proposal


def answer(draft: Draft, command: Accept | Decline) -> ParsedLine | None:
    """Records a side's answer to a proposal. Returns the command to run, if every side has now accepted it."""
    proposal = draft.battle.proposal
    if proposal is None:
        raise Impossible(RULE, "Nothing has been proposed")
    side = command.giver(draft, proposal.unanswered)
    if isinstance(command, Decline):
        draft.emit(ProposalSet(None))
        reply = verb("withdraws" if side == proposal.side else "declines")
        draft.headline(
            phrase("{} {}: {}", draft.battle.sides[side], reply, proposal.line),
            *_named(draft.battle, proposal),
        )
        return None
    if side not in proposal.unanswered:
        raise Impossible(RULE, f"That is for {listed(map(side_title, proposal.unanswered))} to accept")
    unanswered = tuple(other for other in proposal.unanswered if other != side)
    draft.emit(ProposalSet(replace(proposal, unanswered=unanswered) if unanswered else None))
    draft.headline(
        phrase("{} <accepts>: {}", draft.battle.sides[side], proposal.line), *_named(draft.battle, proposal)
    )
    return None if unanswered else read_proposal(draft.battle, proposal)


def steps_to_undo(battle: Battle) -> int:
    """How many steps the open proposal would take back; 0 if there is none, or it is no undo."""
    if battle.proposal is None or head(battle.proposal.line)[0] != Undo.verb:
        return 0
    return cast(Undo, read_proposal(battle, battle.proposal).command).count


def _named(battle: Battle, proposal: Proposal) -> list[str]:
    """The units in a proposal's line, so that hiding one of them later hides that line."""
    try:
        return sorted(units_in(battle, read_proposal(battle, proposal).command))
    except WarledgerError:  # the battle has changed under it, and it can still be declined
        return []
