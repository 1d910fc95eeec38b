"""Fills in the HTML templates. Users' text is escaped, and a page fetches nothing."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from tracker.core.printing.safe import printable
from tracker.core.views.colours import SIDE_COLOURS


class Templates:
    """A package's templates, which may extend and include those of the reports."""

    def __init__(self, package: str) -> None:
        self._environment = Environment(
            loader=ChoiceLoader([PackageLoader(package), PackageLoader("tracker.reports")]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: printable(value) if type(value) is str else value,
        )

    def render(self, template: str, **values: object) -> str:
        return self._environment.get_template(template).render(values, colours=SIDE_COLOURS)


render = Templates("tracker.reports").render
