"""Turns other tools' army lists into forces. The rule sets supply what is particular to each game."""
