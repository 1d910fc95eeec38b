"""Two small forces for house rules, and a game between them."""

from rules.games.registry import ruleset
from rules.state.options import read_options
from tests.table import Table

PROFILES = """
[profiles]
grunt = { cost = 5, Nerve = "7+", move = '6"' }
chief = { like = "grunt", hp = 3, cost = 2, nerve = 9, weapons = [{ name = "Axe", damage = 2 }] }
blob = {}
"""


def force(side, **units):
    listed = "".join(f'[[units]]\nid = "{key}"\nfigures = {{ {of} }}\n' for key, of in units.items())
    return f'rules = "house"\nname = "{side}"\n{PROFILES}{listed}'


def game(**options):
    """a1 to a3 against b1 and b2."""
    ours = force("a", a1="grunt = 3, chief = 1, blob = 2", a2="grunt = 10", a3="blob = 1")
    settings = read_options(ruleset("house").options, [(key, str(value)) for key, value in options.items()])
    return Table(ours, force("b", b1="grunt = 10", b2="blob = 4"), **settings)
