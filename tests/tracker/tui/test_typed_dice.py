import pytest

from rules.play.force_files import read_force
from rules.seats.seat import Seat
from tests.rules.games.wotr_skirmish import armies as skirmish
from tests.screen import tracker
from tracker.core.starting.new_save import create
from tracker.core.truth.ledger import Ledger


def last_line(screen):
    return screen.ledger.entry(screen.ledger.step).lines[0]


async def test_a_tick_box_lets_letters_through(warledger, hoth):
    warledger("do", "hoth", "set dice=table", "initiative first=empire")
    async with tracker(hoth) as screen:
        await screen.press("j", "s", "9", "enter", "m", "space", "h", "7", "enter")
        assert "Beta shoots Red: 7 hits (table)" in last_line(screen).text
        assert "[moved]" in " ".join(last_line(screen).details)


async def test_a_number_typed_on_the_side_is_the_score_of_the_selected_units_side(hoth):
    async with tracker(hoth) as screen:
        await screen.press("]", "p", "2", "enter")
        assert [side.score for side in screen.battle.sides.values()] == [0, 2]


async def test_a_die_typed_at_a_banners_reroll_is_used(tmp_path):
    texts = skirmish.force("a", us="orc = 15, banner = 1"), skirmish.force("b", them="orc = 8")
    create(
        save := tmp_path / "ford.battle", [read_force(text, "f.toml") for text in texts], {"dice": "table"}
    )
    async with tracker(save) as screen:
        for line in ("priority first=a", *["next"] * 4, "charge us them distance=3 dice=1"):
            await screen.command(line)
        await screen.press("5", "enter")
        assert "rerolled with the banner: 5 (table)" in " ".join(last_line(screen).details)


async def test_the_command_line_asks_for_dice_and_a_form_left_blank_does_not_ask_twice(warledger, hoth):
    warledger("do", "hoth", "set dice=table")
    async with tracker(hoth) as screen:
        await screen.command("initiative")
        assert "Empire to roll 1d20 (initiative)" in screen.text
        await screen.press("4", "space", "9", "enter")
        assert "Empire 4 (table), Rebels 9 (table)" in last_line(screen).text
        await screen.press("u", "i", "enter")
        assert screen.battle.waiting is None
        assert "(tracker)" in last_line(screen).text


@pytest.mark.parametrize(("seat", "offered"), [("referee", True), ("empire", False)])
async def test_undo_is_offered_at_a_choice_only_to_one_who_may(warledger, hoth, seat, offered):
    with Ledger.open(hoth) as ledger:
        ledger.run("initiative first=rebels")
        ledger.run("shoot red alpha range=3 hits=2", asking=True)
    async with tracker(hoth, seat=Seat(seat)) as screen:
        assert "Who in Alpha takes the hits?" in screen.words("popup")
        assert ("Undo it all" in screen.text) is offered
