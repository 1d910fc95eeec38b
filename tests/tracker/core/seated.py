"""Helpers for tests that use the core as a browser would."""

from msgspec import json

from rules.seats.seat import Seat
from tracker.core.opening import open_save


def seated(path, seat="referee"):
    return open_save(path, Seat(seat, remote=True))


def as_json(data):
    """The data as a browser would have it."""
    return json.decode(json.encode(data))
