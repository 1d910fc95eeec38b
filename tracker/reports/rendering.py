"""Fills in the HTML templates. Users' text is escaped, and a page fetches nothing."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.core.colours import SIDE_COLOURS
from tracker.core.safe import printable


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values, colours=SIDE_COLOURS)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("tracker.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
