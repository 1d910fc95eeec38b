import pytest

from rules.seats.seat import Seat
from tests.screen import tracker
from tracker.core.starting.examples import make_demo


@pytest.fixture
def played(hoth, warledger):
    """Rounds begin at steps 0, 4 and 7, and the last step is 8."""
    lines = [
        "kill red 2",
        "initiative",
        "damage boss 20",
        "overrule next",
        "kill gold",
        "initiative",
        "overrule next",
    ]
    assert warledger("do", "hoth", *lines, "note Dusk").status == 0
    return hoth


def position(screen):
    return int(screen.pane("status").partition("REPLAY · step")[2])


async def test_by_step_and_by_round_in_both_directions_changing_nothing(played):
    before = played.read_bytes()
    async with tracker(played, replay_at=0) as screen:
        visited = []
        for key in (
            "left",
            "right",
            "down",
            "down",
            "down",
            "up",
            "left",
            "up",
            "home",
            "end",
            "x",
            "u",
            "n",
            "r",
        ):
            await screen.press(key)
            visited.append(position(screen))
        assert visited == [0, 1, 4, 7, 8, 7, 6, 4, 0, 8, 8, 8, 8, 8]
    assert played.read_bytes() == before


async def test_what_a_step_changed_stands_out_without_colour(played):
    async with tracker(played, replay_at=1) as screen:
        starred = [line for line in screen.pane("units").splitlines() if "*" in line]
        assert len(starred) == 1
        assert "*Red" in starred[0]
        assert "●●●●●●●●××" in starred[0]
        assert "1/8" in screen.pane("prompt")


async def test_jumping_to_a_log_line_a_step_a_round_or_a_click(played):
    async with tracker(played, replay_at=8) as screen:
        await screen.press("/", *"boss takes", "enter", "enter")
        assert position(screen) == 3
        await screen.press("g", "r", "3", "enter")
        assert position(screen) == 7
        await screen.press("g", "9", "9", "enter")
        assert "There is no step 99" in screen.text
        await screen.press("escape")
        await screen.click("prompt", 22, 0)
        await screen.press()
        assert position(screen) == 0


async def test_autoplay_runs_to_the_end(played):
    async with tracker(played, replay_at=4) as screen:
        await screen.press("+", "+", "+", "space")
        assert await screen.shows("‖ 8/8")


async def test_replay_from_play_and_back(played):
    async with tracker(played) as screen:
        await screen.press("r", "left", "left")
        assert position(screen) == 6
        await screen.press("escape", "x")
        assert "saved · step 9" in screen.text


async def test_replay_follows_an_undo_made_elsewhere(played, warledger):
    async with tracker(played, replay_at=8) as screen:
        warledger("do", "hoth", "undo 5")
        assert await screen.shows("REPLAY · step 3")


@pytest.mark.parametrize("keys", [(), ("Z",)])
async def test_a_step_that_also_hurt_a_hidden_unit_is_shown_without_it(warledger, keys):
    save = make_demo("starfighter", mapped=True)
    assert warledger("do", save, "overrule hide onyx").status == 0
    # Damage is applied as the morale phase begins, in a step whose first line names no unit.
    log = warledger.json("log", save)["steps"]
    step = next(
        each["step"]
        for each in log
        if each["command"] == "next" and any("onyx" in line["units"] for line in each["lines"])
    )
    async with tracker(save, replay_at=step, seat=Seat("alliance")) as screen:
        await screen.press(*keys)
        assert position(screen) == step
        assert "Onyx" not in screen.text
