"""A character's walk to a unit doesn't use up that unit's move."""

from tests.table import Table

FORCE = """
rules = "house"
name = "{side}"
[profiles]
soldier = {{ move = 6 }}
[[units]]
id = "{side}"
figures = {{ soldier = 3 }}
[[units]]
id = "{side}-chief"
figures = {{ soldier = 1 }}
"""


def test_a_unit_that_he_has_joined_makes_its_whole_move():
    table = Table(FORCE.format(side="red"), FORCE.format(side="blue"), speed="move", activation="sides")
    table.do("table 60 60", "place red 10,20", "place red-chief 10,13", "initiative first=red")
    table.do("move red-chief to=10,19", "join red-chief red", "move red to=10,26")
    assert table["red"].figures[0].at == (10, 26)
