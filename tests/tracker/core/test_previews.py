"""Previews of lines, forms and moves, as the JSON that a browser would get."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.tracker.core.seated import as_json, seated
from tracker.core.inputs.moves import Move
from tracker.core.inputs.threads import in_thread


@pytest.fixture
def battle(hoth, warledger):
    """The referee's seat, with the Empire to act and no map."""
    warledger("do", hoth, "initiative first=empire")
    with seated(hoth) as opened:
        yield opened


@pytest.fixture
def mapped(battle):
    """Boss, who moves 6", stands 20" north of Hero. A wall hides Kid from the west."""
    lines = [
        "table 60 40",
        "terrain blocking 30,0 32,40",
        "place boss 10,5",
        "place hero 10,25",
        "place kid 40,5",
    ]
    for line in [*lines, "place beta 2,2 width=4"]:
        battle.run(line)
    return battle


def test_a_shot_has_its_exact_odds(battle):
    # One attack at +4 needs a 9 against Defense 13, and any hit fells a trooper.
    preview = as_json(battle.previews.of("shoot boss red range=6"))
    assert preview["odds"]["spread"] == pytest.approx([0.4, 0.6])
    assert preview["die_sides"] == 20
    assert preview["refused"] is None


def test_a_command_with_no_dice_shows_what_it_would_log_and_changes_nothing(battle):
    assert "Red" in as_json(battle.previews.of("kill red 2"))["rows"][0][1]
    assert battle.view.units["red"].left == 10


def test_a_refusal_comes_with_the_seats_way_out(battle, hoth):
    assert as_json(battle.previews.of("activate red"))["refused"]["way_out"] == "overrule activate red"
    with seated(hoth, "rebels") as rebels:
        assert rebels.previews.of("activate red").refused.way_out == ""
        battle.run("set referee=false")
        rebels.refresh()
        assert rebels.previews.of("end").refused.way_out == "propose end"


def test_a_mistyped_line_is_not_forbidden(battle):
    preview = battle.previews.of("shoot boss nobody")
    assert preview.refused.problem == "not understood"
    assert not preview.is_forbidden


def test_the_work_needs_no_more_of_the_save(battle):
    works = [battle.previews.prepare(line) for line in ("shoot boss red range=6", "activate red")]
    before = [work() for work in works]
    battle.run("end")
    battle.close()
    assert [in_thread(work).result() for work in works] == before


def test_an_unfinished_form_shows_the_refusal_that_it_is_bound_to_meet(battle):
    assert battle.forms.prepare_preview("shoot red", None, {})().is_forbidden
    assert not battle.forms.prepare_preview("shoot boss", None, {})().is_forbidden


def test_steering_starts_where_the_unit_stands(mapped):
    start = as_json(mapped.moves.start("move", "boss"))
    assert convert(start, Move) == Move(verb="move", unit="boss", to=(10, 5))


def test_a_unit_that_is_off_the_map_can_be_placed_but_not_steered(mapped):
    assert mapped.moves.start("move", "alpha") is None
    assert mapped.moves.preview(mapped.moves.start("place", "alpha")).verdict.refused is None


def test_a_player_picks_up_only_their_own_figures(mapped, hoth):
    with seated(hoth, "rebels") as rebels:
        assert rebels.moves.pick_up("boss.1", alone=False) is None
        assert rebels.moves.pick_up("hero.1", alone=False).unit == "hero"


@pytest.mark.parametrize(
    ("y", "line", "allowed"),
    [
        (11, "move boss to=10,11", True),
        (17, "move boss to=10,17 double", True),
        (18, "move boss to=10,18", False),
    ],
)
def test_a_move_takes_the_first_pace_that_is_legal(mapped, y, line, allowed):
    preview = as_json(mapped.moves.preview(Move(verb="move", unit="boss", to=(10, y))))
    assert preview["line"] == line
    assert (preview["verdict"]["refused"] is None) == allowed
    assert preview["route"] == [[10, 5], [10, y]]


def test_the_ghosts_keep_their_places_or_form_up(mapped):
    move = Move(verb="move", unit="beta", to=(2, 4))
    stood = [figure.at for figure in mapped.view.units["beta"].living]
    assert as_json(mapped.moves.preview(move))["ghosts"] == [[x, y + 2] for x, y in stood]
    in_pairs = mapped.moves.preview(replace(move, width=2))
    assert len({y for _, y in in_pairs.ghosts}) == 4
    assert in_pairs.line.startswith("move beta to=2,4 width=2")


def test_the_enemies_in_reach_are_those_seen_from_the_end_of_the_move(mapped):
    assert list(mapped.moves.preview(Move(verb="move", unit="boss", to=(10, 11))).in_reach) == ["hero"]
    assert list(mapped.moves.preview(Move(verb="move", unit="boss", to=(36, 5))).in_reach) == ["kid"]


def test_a_double_move_brings_nobody_into_reach(mapped):
    preview = mapped.moves.preview(Move(verb="move", unit="boss", to=(10, 15)))
    assert "double" in preview.line
    assert preview.in_reach is None


def test_a_mover_that_has_fallen_has_no_ghosts(mapped):
    move = mapped.moves.start("move", "boss")
    mapped.run("kill boss")
    preview = mapped.moves.preview(move)
    assert not preview.ghosts
    assert preview.verdict.refused
