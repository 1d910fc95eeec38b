"""The base class of the save format."""

from msgspec import Struct


class Stored(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The base of all that a save holds.

    A field from a later release fails to decode, so it is reported and never silently dropped.
    """
