"""How long work tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # is given the number of the piece in hand, and that of the last
