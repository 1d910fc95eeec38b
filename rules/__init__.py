"""The battle's state, its commands and events, and a sub-package per rule set.

Nothing here touches a file, the clock, global randomness or the screen.
"""

# Programs are offered the `warledger` command and its JSON, so these modules stay free to change.
__all__: list[str] = []
