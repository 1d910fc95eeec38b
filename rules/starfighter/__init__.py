"""Starfighter squadrons on hexes, after I. J. Thompson's Tales of the Freespirit Space Combat Game."""

from rules.starfighter.game import Dogfight

__all__ = ["RULESET"]

RULESET = Dogfight()
