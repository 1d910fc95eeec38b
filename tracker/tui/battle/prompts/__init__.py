"""The modes that only a battle has: those that build a command, the filter and the search."""
