"""Fills in the HTML templates. Users' text is escaped, and a page fetches nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.core.printing.safe import printable
from tracker.core.views.colours import SIDE_COLOURS

_TEMPLATES = Environment(
    loader=PackageLoader("tracker.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values, colours=SIDE_COLOURS)
