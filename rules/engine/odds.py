"""What a roll needs and is likely to do. The roll itself uses the same figures."""

from typing import NamedTuple

from msgspec import Struct


class Modifier(NamedTuple):
    rule: str
    value: int
    reason: str

    def __str__(self) -> str:
        return f"{self.value:+} {self.reason} [{self.rule}]"


class Odds(Struct, frozen=True, kw_only=True):
    summary: str
    dice: int
    needs: int
    chance: float
    modifiers: tuple[Modifier, ...] = ()
    expected_casualties: float = 0.0
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
