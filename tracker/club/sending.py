"""Sends a notice through apprise. An address is a secret, so no message here repeats any part of one."""

import logging
import re
import smtplib
import ssl
import sys
from contextlib import suppress
from contextvars import ContextVar
from http.client import responses
from typing import TYPE_CHECKING

from rules.state.errors import NotUnderstood, WarledgerError

if TYPE_CHECKING:
    from apprise import Apprise

_NO_TOPIC = "the address has no topic, as in ntfys://ntfy.sh/TOPIC"
# The reasons found for the notice that is being sent. Several may be on their way at once.
_found: ContextVar[list[str]] = ContextVar("found")


class NotSent(WarledgerError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The notice was not sent: {reason}.")
        self.reason = reason


class _Reasons(logging.Handler):
    """Gathers why a notice failed, which apprise tells only to its log."""

    def emit(self, record: logging.LogRecord) -> None:
        found = _found.get([])
        if status := re.search(r"error=(\d{3})\b", record.getMessage()):
            found.append(f"the service answered {status[1]} {responses.get(int(status[1]), '')}".strip())
        elif error := sys.exception():
            found.append(_reason_for(error))


_REASONS = _Reasons(logging.WARNING)


def require_address(address: str) -> None:
    """Checks an address without sending anything."""
    services = _services(address)
    if not len(services):
        raise NotUnderstood(
            "That is not an address that apprise knows, such as ntfys://ntfy.sh/TOPIC or mailto://..."
        )
    if _lacks_a_topic(services):
        raise NotUnderstood(f"No notice could be sent, since {_NO_TOPIC}.")


def send(address: str, text: str) -> None:
    """Waits for the service's answer, and raises NotSent if it failed."""
    services = _services(address)
    if not len(services):
        raise NotSent("the address is not one that apprise knows")
    if _lacks_a_topic(services):
        raise NotSent(_NO_TOPIC)
    reasons: list[str] = []
    _found.set(reasons)
    with suppress(Exception):  # whatever a service's plug-in raises is a failure like any other
        if services.notify(title="Warledger", body=text):
            return
    raise NotSent(reasons[0] if reasons else "the service did not take it; check the address")


def _services(address: str) -> "Apprise":
    from apprise import Apprise, AppriseAsset

    log = logging.getLogger("apprise")
    log.propagate = False  # its messages can hold the address
    log.addHandler(_REASONS)
    return Apprise(address, asset=AppriseAsset(async_mode=False))  # so that it logs in this context


def _lacks_a_topic(services: "Apprise") -> bool:
    return any(getattr(each, "topics", None) == [] for each in services if each.service_name == "ntfy")


def _reason_for(error: BaseException) -> str:
    """Names the first cause of a failed connection. An error's own text may hold the address."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "the mail server refused the user name or the password"
    if isinstance(error, smtplib.SMTPException):
        return "the mail server refused it"
    if isinstance(error, ssl.SSLError):
        return "no secure connection could be made to the service"
    if isinstance(error, TimeoutError):
        return "the service did not answer in time"
    if isinstance(error, OSError) and error.strerror:
        return f"the service can't be reached ({error.strerror.lower()})"
    return "the connection to the service failed"
