"""Turning or shifting the whole table changes no result."""

from math import cos, radians, sin

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.geometry import hexes
from rules.state.errors import Refusal
from tests.rules.games.starfighter.fleets import fighting, moving
from tests.rules.games.swm_mass.armies import facing as mass
from tests.rules.games.wotr_skirmish.armies import facing as skirmish

POINTS = st.tuples(st.integers(-7, 7), st.integers(-7, 7))
SHIFTS = st.tuples(st.integers(-20, 20), st.integers(-20, 20))
TERRAIN = st.lists(st.tuples(st.sampled_from(["cover", "difficult", "blocking"]), POINTS), max_size=3)


def outcomes(table, layout, lines, move):
    """`move` carries a point to where it is on this table. Each line is tried from the same start."""

    def at(point):
        return ",".join(f"{each:.6f}".rstrip("0").rstrip(".") for each in move(point))

    table.do("table 200 200", *(f"overrule {line(at)}" for line in layout))  # units may overlap
    start, found = table.battle, []
    for line in lines:
        table.battle, table.tracker_dice = start, [3, 2] * 200
        try:
            odds = table.odds(line(at))
            table.do(line(at))
            found.append(
                (odds and (odds.dice, odds.needs, round(odds.expected_casualties, 6)), table.fallen("them"))
            )
        except Refusal as refusal:
            found.append(refusal.rule)
    return found


def layout_of(corners, terrain):
    lines = [
        lambda at, unit=unit, n=n, x=x, y=y: f"place {unit}.{n + 1} {at((x + n % 3, y + n // 3))}"
        for unit, (x, y) in zip(("us", "them", "foe"), corners, strict=True)
        for n in range(8)
    ]
    return lines + [
        lambda at, kind=kind, x=x, y=y: (
            f"terrain {kind} {at((x, y))} {at((x + 4, y))} {at((x + 4, y + 2))} {at((x, y + 3))}"
        )
        for kind, (x, y) in terrain
    ]


def turning(degrees, shift):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return lambda p: (100 + shift[0] + p[0] * c - p[1] * s, 100 + shift[1] + p[0] * s + p[1] * c)


@settings(max_examples=25)
@given(st.tuples(POINTS, POINTS, POINTS), TERRAIN, POINTS, st.integers(0, 359), SHIFTS)
def test_in_a_mass_battle(corners, terrain, to, degrees, shift):
    lines = [lambda at, verb=verb: f"{verb} us them" for verb in ("shoot", "melee")]
    lines += [lambda at: f"move us to={at(to)}", lambda at: f"move us.3 to={at(to)}"]
    plain, turned = (
        outcomes(
            mass("trooper = 7, gunner = 1", "trooper = 4, shadow = 4"),
            layout_of(corners, terrain),
            lines,
            move,
        )
        for move in (turning(0, (0, 0)), turning(degrees, shift))
    )
    assert plain == turned


@settings(max_examples=30)
@given(
    st.tuples(POINTS, POINTS, POINTS),
    TERRAIN,
    st.integers(0, 359),
    SHIFTS,
    st.sampled_from(["shoot", "charge", "strike"]),
)
def test_in_a_skirmish(corners, terrain, degrees, shift, verb):
    plain, turned = (
        outcomes(
            skirmish(verb.replace("strike", "fight"), "archer = 8", "orc = 7, banner = 1"),
            layout_of(corners, terrain),
            [lambda at: f"{verb} us them", lambda at: "kill them 2"],
            move,
        )
        for move in (turning(0, (0, 0)), turning(degrees, shift))
    )
    assert plain == turned


@settings(max_examples=25)
@given(st.lists(POINTS, min_size=9, max_size=9), st.integers(0, 5), SHIFTS, st.booleans())
def test_on_hexes(steps, sixths, shift, firing):
    def results(sixths, shift):
        def move(step):
            for _ in range(sixths):
                step = (-step[1], step[0] + step[1])
            return hexes.stepped((101 + shift[0], 101 + shift[1]), step)

        layout = [
            lambda at, n=n: (
                f"place {('us', 'them')[n // 4]}.{n % 4 + 1} {at(steps[n])} facing={(n + sixths) % 6 + 1}"
            )
            for n in range(8)
        ]
        line = (
            (lambda at: "fire us them weapon=lasers")
            if firing
            else (lambda at: f"move us.1 to={at(steps[8])}")
        )
        return outcomes(fighting() if firing else moving(), layout, [line], move)

    assert results(0, (0, 0)) == results(sixths, shift)
