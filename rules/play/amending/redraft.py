"""The draft of a step that is judged again. It has the step's own dice and answers."""

from collections import Counter, deque
from collections.abc import Callable
from typing import NamedTuple

from rules.play.amending.allowances import Allowances
from rules.play.amending.dice import KeptDice, Labels, NewDie, Thrower, is_for_initiative
from rules.play.amending.past import PastStep
from rules.state.battle import Battle
from rules.state.dice import AnyFace, Dice
from rules.state.draft import DiceWanted, Draft, Pause, roll_in_words
from rules.state.errors import NotUnderstood
from rules.state.events import (
    CASUALTIES,
    DICE_QUESTION,
    DRAWN,
    HOLDER,
    Die,
    DueSet,
    Event,
    Question,
    Readied,
    Reply,
)
from rules.state.options import USUAL
from rules.turns.due import OVERDUE
from rules.turns.orders import tokens_in_the_bag


class Misfit(NotUnderstood):
    """A die that was typed with the amendment can't be right. That is no fault of the step that meets it."""


class Shortfall(NamedTuple):
    """A roll for which a step had too few dice."""

    side: str
    roll: str  # in words
    is_the_tables: bool  # the table would be asked for it
    die_sides: int


class Supply(NamedTuple):
    """Where a step gets what it never had."""

    throw: Thrower
    key: Callable[[], str]  # tells this step's new dice from any other's
    table_dice: tuple[int, ...]  # rolled on the table for this amendment, and not used yet
    asks_the_table: bool
    initiative: Callable[[int], KeptDice]  # by round
    holders: tuple[Reply, ...]  # every step's answers on objectives, which name their round


class Hand:
    """One attempt at a step: its dice and answers, and how it has used them."""

    def __init__(self, step: PastStep, supply: Supply, acting_side: str, typed: tuple[int, ...] = ()) -> None:
        """`typed` are the dice of a new command, which come before those that the step had."""
        self.step, self.supply, self.acting_side, self.typed = step, supply, acting_side, typed
        self.dice = step.all_dice
        self.used = Counter[str]()
        self.table_dice = deque(supply.table_dice)
        self.shortfalls: list[Shortfall] = []
        self.unasked = list(step.order.replies)
        self.replies: list[Reply] = []
        self.words: list[str] = []  # of those replies
        self.defaulted: list[Question] = []
        self.overdue: set[str] = set()

    @property
    def spare(self) -> KeptDice:
        left = {label: dice[self.used[label] :] for label, dice in self.dice.items()}
        return {label: dice for label, dice in left.items() if dice}

    def reply_to(self, question: Question) -> str | None:
        """The answer that the step gave to this question or, failing that, to the next one like it."""
        offered = {answer.word for answer in question.answers}
        alike = [
            reply
            for reply in self.unasked
            if (reply.kind, reply.unit) == (question.kind, question.unit) and reply.word in offered
        ]
        same = [reply for reply in alike if reply.text == question.text]
        if question.kind == HOLDER:
            asked = (reply for reply in self.supply.holders if reply.text == question.text)
            alike = sorted(asked, key=lambda reply: reply.unit != question.unit)
        reply = next((each for each in (*same, *alike) if each.word in offered), None)
        if reply in self.unasked:
            self.unasked.remove(reply)
        return reply.word if reply else None


class Redraft(Draft):
    def __init__(
        self, battle: Battle, hand: Hand, allowances: Allowances | None, *, overruled: bool, seat: str
    ) -> None:
        self._hand, self._allowances, self._has_acted = hand, allowances, False
        self._labels, self._is_own_roll = Labels(battle), True
        dice = Dice(
            AnyFace(), hand.typed, for_real=True
        )  # `roll` lines up every die, so this roller is never used
        start = allowances.at_the_start(battle) if allowances else battle
        super().__init__(start, dice, overruled=overruled, seat=seat)
        self._note_overdue()
        # The answer will be judged with no allowances, so a step that needs some can't be left waiting.
        self._waits = hand.step.waits if start is battle else None
        self._unused = deque(hand.step.waits.unused if hand.step.waits else ())  # typed ahead of its question

    def emit(self, *events: Event) -> None:
        super().emit(*events)
        if self._allowances and any(isinstance(event, DueSet | Readied) for event in events):
            self._allow()

    def end_command(self) -> None:
        super().end_command()
        self._has_acted = True
        self._allow()

    def carry_on(self) -> None:
        super().carry_on()
        self._is_own_roll = False

    @property
    def takes_defaults(self) -> bool:
        return not (self._hand.step.order.asking or self._hand.unasked or self._waits)

    def ask(self, question: Question) -> str:
        hand, default = self._hand, question.answers[0].word
        side = self.battle.units[question.unit].side
        if question.kind == CASUALTIES and side in USUAL.of(self.battle).split(","):
            return default
        word = hand.reply_to(question)
        if word is None and self._waits and self._waits.question.kind != DICE_QUESTION:
            self.dice.typed += self._unused
            raise Pause(question)
        if word is None:
            word = default
            hand.defaulted += [question] if hand.step.order.asking else []
        hand.words.append(word)
        hand.replies.append(Reply(question.kind, question.unit, str(question.text), word))
        self.chose |= word != default
        return word

    def roll(
        self,
        count: int,
        sides: int,
        *,
        side: str,
        purpose: str,
        succeeds: tuple[int, int] | None = None,
        aside: bool = False,
    ) -> list[Die]:
        hand, label = self._hand, self._labels.of(side, purpose, sides)
        start, is_the_tables = hand.used[label], self._is_own_roll and purpose != DRAWN
        dice = self._typed(count - self.dice.missing(count, aside=aside), sides)
        dice += self._kept(label)[start + len(dice) : start + count]
        if purpose == DRAWN:
            dice = self._same_token(dice)
        for given in (self._unused, hand.table_dice) if is_the_tables else ():
            dice += [Die(given.popleft(), True) for _ in range(min(len(given), count - len(dice)))]
        if misfit := next((die for die in dice if not 1 <= die.face <= sides), None):
            raise Misfit(f"A d{sides} can't show {misfit.face}.")
        if len(dice) < count:
            words = roll_in_words(count - len(dice), count, sides, purpose, succeeds)
            if self._waits and self._waits.question.kind == DICE_QUESTION and is_the_tables:
                self.dice.typed += (die.face for die in dice)
                raise DiceWanted(side, words)
            hand.shortfalls.append(
                Shortfall(side, words, is_the_tables and hand.supply.asks_the_table, sides)
            )
            key = str(self.battle.turn.round) if is_for_initiative(label) else hand.supply.key()
            for place in range(start + len(dice), start + count):
                new = NewDie(key, place, label, sides, succeeds, side == hand.acting_side)
                dice.append(Die(hand.supply.throw(new), False))
            self.dice.has_thrown = True
        hand.used[label] += count
        for die in reversed(dice):
            self.dice.put_next(die)
        return super().roll(count, sides, side=side, purpose=purpose, succeeds=succeeds, aside=aside)

    def _typed(self, count: int, sides: int) -> list[Die]:
        """The next of the dice that an amended command gives. After a new die, one that doesn't fit is no error."""
        faces = [self.dice.typed.popleft() for _ in range(count)]
        misfits = [face for face in faces if self.dice.has_thrown and not 1 <= face <= sides]
        self.dice.left_out += misfits
        return [Die(face, True) for face in faces if face not in misfits]

    def _kept(self, label: str) -> tuple[Die, ...]:
        hand = self._hand
        if label not in hand.dice and is_for_initiative(label):
            return hand.supply.initiative(self.battle.turn.round).get(label, ())
        return hand.dice.get(label, ())

    def _same_token(self, kept: list[Die]) -> list[Die]:
        """A draw from the bag that gives the side which was drawn, however many tokens the bag now holds."""
        tokens, drawn = tokens_in_the_bag(self.battle), self._hand.step.after.turn.side
        if drawn not in tokens or (kept and tokens[kept[0].face - 1] == drawn):
            return kept
        return [Die(tokens.index(drawn) + 1, False)]

    def _allow(self) -> None:
        if self._allowances:
            self.battle = self._allowances.under_way(self.battle, has_acted=self._has_acted)
            self._note_overdue()

    def _note_overdue(self) -> None:
        self._hand.overdue.update(due.unit for due in self.battle.due if due.rule == OVERDUE)
