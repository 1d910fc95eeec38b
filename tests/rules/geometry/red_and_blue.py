"""A mass battle between the two forces in `forces/`. Attack is 4 and Defense 15, so a plain attack needs 11."""

from pathlib import Path

from tests.table import Table

FORCES = [(Path(__file__).with_name("forces") / f"mass-{side}.toml").read_text() for side in ("red", "blue")]


def battle(*places, then=(), **options):
    """On a table 60" square with these units placed or, with none, without a map. Red is about to act."""
    layout = ["table 60 60", *(f"place {each}" for each in places)] if places else []
    return Table(*FORCES, **options).do(*layout, "initiative first=red", *then)
