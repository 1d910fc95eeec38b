"""Any other game, described by options alone."""

from rules.house.game import HouseGame

__all__ = ["RULESET"]

RULESET = HouseGame()
