"""Questions for a command's form."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tracker.core.inputs.form_pages import FormPage, form_page
from tracker.core.inputs.uploads import OfferedForce
from tracker.core.open_save import OpenSave
from tracker.web.asks.ask import Ask


class AmendedStep(Struct, frozen=True):
    step: int
    how: Literal["replace", "before"]


class FillForm(Ask, frozen=True):
    line: str
    selected: str | None = None
    texts: Mapping[str, str] = {}
    at: str = ""
    amending: AmendedStep | None = None

    def answer(self, opened: OpenSave) -> FormPage:
        forms = opened.forms
        if self.amending:
            opened.amendments.of(self.amending.step)  # refuses a step that the seat can't amend
            forms = opened.amendments.forms(self.amending.step, self.amending.how)
        return form_page(forms, self.line, self.selected, self.texts, self.at)


class OfferForce(Ask, frozen=True):
    """A force file of the player's own, for a command such as `reinforce`."""

    file_name: str
    data: bytes

    def answer(self, opened: OpenSave) -> OfferedForce:
        return opened.offer_upload(self.file_name, self.data)
