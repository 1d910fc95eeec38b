from pathlib import Path

import pytest
from textual import events

from rules.forces.writing import force_text
from rules.games.registry import RULE_SETS
from rules.play.force_files import read_force
from saves.library.forces import library, load_force
from tests.forces import EMPIRE
from tests.screen import tracker
from tests.tracker.importing.rosters import HOST, as_xml
from tests.tracker.importing.samples import CARDS
from tracker.core.library.draft_checks import check_draft
from tracker.core.library.drafts import ForceDraft
from tracker.core.starting.examples import example_forces


async def fill(screen, *values):
    for value in values:
        await screen.press(*value, "enter")


async def builder(screen, key="b"):
    await screen.pilot.press(key)
    assert await screen.shows("Check")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_force_comes_through_the_builder_and_its_file_unchanged(rules):
    for force in map(load_force, example_forces(rules)):
        assert read_force(force_text(check_draft(ForceDraft.of(force)).force), "built.toml") == force


def test_any_text_survives_in_a_file():
    odd = '"a \\" # [b] \\\\ \\n \\u007f é"'
    force = read_force(
        f'rules = "house"\nname = {odd}\n[profiles.{odd}]\n{odd} = {odd}\nn = "007"\n'
        f"[[units]]\nfigures = {{ {odd} = 1 }}",
        "",
    )
    assert read_force(force_text(force), "") == force


async def test_a_force_is_built_checked_as_it_is_typed_saved_and_offered_for_a_battle():
    async with tracker() as screen:
        await builder(screen)
        await fill(screen, "", "Dune [b]Patrol", "", "60")
        await screen.press("p")
        await fill(screen, "Scout", "6", "10", "14", "5", "10")
        await screen.press("escape", "u", "enter", "7")
        assert "42 of 60 points · 1 rule broken" in screen.text
        assert "[squad-size]" in screen.words("verdict")
        await screen.press("+")
        assert "48 of 60 points · legal" in screen.text
        await screen.press("escape", "c")
        assert "36 over its budget" in screen.words("verdict")
        await screen.press("z", "q")
        assert "It is not saved" in screen.text
        await screen.press("s", "q")
        assert await screen.shows("YOUR FORCES")
        await screen.pilot.press("n")
        assert await screen.shows("[x] Dune [b]Patrol (dune-b-patrol): 1 unit, 8 figures, 48 points")
        assert screen.text.count("[x]") == 2


async def test_a_mistake_is_shown_and_keeps_the_force_from_being_saved():
    async with tracker() as screen:
        await builder(screen)
        await fill(screen, "", "Few", "", "")
        await screen.press("p")
        await fill(screen, "Scout", "6", "4(%)", "14", "5", "10")
        await screen.press("escape", "u", "escape", "s")
        assert 'Not saved. Scout: hp: "4(%)" is not a whole number' in screen.text
        assert not library().exists()


async def test_a_squadrons_record_sheet_is_live_and_house_profiles_take_any_statistic():
    async with tracker(size=(130, 40)) as screen:
        await builder(screen)
        await fill(screen, "star", "Rim", "", "")
        await screen.press("p")
        await fill(screen, "Wasp", "3", "8", "3D+2")
        await screen.press("escape", "u")
        await fill(screen, "", "2", "v", "1", "1", "4", "2", "", "", "6")
        assert "attack 10, full throttle 14" in screen.words("verdict")
        await screen.press(
            "escape",
            "home",
            "enter",
            *"house",
            "escape",
            "down",
            "enter",
            "up",
            *"Nerve",
            "enter",
            "8",
            "escape",
            "end",
        )
        assert "HP 1, Nerve 8" in screen.words("verdict")


async def test_the_builder_imports_a_roster_and_says_what_it_guessed():
    Path("army.ros").write_bytes(as_xml(HOST))
    async with tracker() as screen:
        await builder(screen, "i")
        await screen.press("a", "tab", "enter")
        assert all(
            words in screen.words("popup")
            for words in ("6 units, 37 figures, 409 points", "Guessed", "Left out")
        )
        await screen.press("enter", "s")
        assert len(load_force("test-host").units) == 6


async def test_the_builder_takes_a_pasted_list_and_searches_the_card_table():
    Path("cards.csv").write_text(CARDS)
    async with tracker() as screen:
        await builder(screen)
        await screen.press("escape")
        screen.app.post_message(events.Paste("8x Dust Trooper\rAnwe, Elder"))
        await screen.press()
        await fill(screen, "cards.csv", "")
        await screen.press("/", *"heavy")
        assert "↑↓ Card " in screen.text
        await screen.press("enter", "up", "u", "escape")
        assert all(
            name in screen.pane("outline") for name in ("Dust Trooper Squad", "Anwë, Elder", "Dust Gunner")
        )
    assert (library() / "cards.csv").read_text() == CARDS


async def test_a_hand_written_file_in_the_library_is_kept_when_the_builder_saves_over_it():
    library().mkdir(parents=True)
    (library() / "empire.toml").write_text(f"# mine\n{EMPIRE}")
    async with tracker() as screen:
        await screen.pilot.press(*["down"] * 6, "enter")
        assert await screen.shows("PROFILES")
        await screen.press("end", "x", "s", "x", "s")
    assert [path.read_text() for path in library().glob("*.bak")] == [f"# mine\n{EMPIRE}"]
    assert len(load_force("empire").units) == 1


async def test_a_unit_is_built_in_mid_battle(hoth):
    async with tracker(hoth) as screen:
        await screen.press("+")
        assert await screen.shows("Reinforcements")
        await screen.press("down", "u", *"Gamma", "enter", "8", "escape", "s")
        assert await screen.shows("saved · step 1")
        assert screen.battle.units["gamma"].side == "empire"
        assert len(screen.battle.units["gamma"].figures) == 8


def test_recruit_adds_a_unit_from_the_battles_own_profiles(hoth, warledger):
    assert (
        warledger(
            "do", hoth, 'recruit rebels trooper=7 sergeant=1 name="Late Team"', "recruit empire like=beta"
        ).status
        == 0
    )
    assert warledger("do", hoth, "correct rebels/trooper hp=20", "recruit rebels trooper=2").status == 1
    added = {
        unit["id"]: [figure["hp"] for figure in unit["figures"]]
        for unit in warledger.json("show", hoth)["units"][-2:]
    }
    assert added == {"late-team": [20] * 7 + [30], "trooper": [10] * 8}
    assert "did you mean" in warledger("do", hoth, "recruit rebels troper=8").err


@pytest.mark.parametrize("profile", ["501st", "élite"])
def test_recruit_names_a_profile_whatever_its_id_starts_with(warledger, profile):
    for side in ("north", "south"):
        Path(f"{side}.toml").write_text(
            f'rules = "house"\nname = "{side}"\n[profiles."{profile}"]\n[[units]]\nfigures = {{ "{profile}" = 2 }}\n',
            "utf-8",
        )
    warledger("new", "ford", "--force", "north.toml", "--force", "south.toml")
    assert warledger("do", "ford", f"recruit north {profile}=3").status == 0
    assert [unit["alive"] for unit in warledger.json("show", "ford")["units"]] == [2, 2, 3]
