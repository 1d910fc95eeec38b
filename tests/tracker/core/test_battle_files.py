"""Which file a campaign takes a battle's result from. In `ford`, Ann beats Bob, and kills 4 of his 10."""

import shutil
from pathlib import Path

import pytest

from tests.tracker.core.season import Club

COPY = "ford (conflicted copy)"


@pytest.fixture
def club(warledger):
    return Club(warledger).start("--set", "income=20")


@pytest.fixture
def file(home):
    return lambda name: home / f"{name}.battle"


def winners(club):
    return [each["winner"] for each in club["battles"]]


@pytest.mark.parametrize("played", [["end winner=ann"], []])
def test_a_fight_after_a_cancel_is_a_fresh_battle(club, file, played):
    club.do("fight ann bob")
    for line in played:
        club.do(line, save="ann-v-bob")
    cancelled = file("ann-v-bob").read_bytes()
    club.do("cancel ann-v-bob", "fight ann bob")
    assert [(each["name"], each["over"]) for each in club["battles"]] == [("ann-v-bob-2", False)]
    assert file("ann-v-bob").read_bytes() == cancelled


def test_a_cancelled_battle_is_not_deleted_for_its_name(club):
    club.do("fight ann bob name=ford", "cancel ford")
    assert "give another name=" in club.error("fight cat dan name=ford")


def test_a_fight_does_not_take_up_a_branch(club, warledger):
    club.ford()
    warledger("branch", "ford", "ann-v-bob")
    club.do("cancel ford", "fight ann bob")
    assert [each["over"] for each in club["battles"]] == [False]


def test_a_fight_in_a_copy_of_the_campaign_leaves_the_originals_battle_alone(club, home, file):
    shutil.copy(home / "spring.campaign", home / "spare.campaign")
    club.do("fight ann bob")
    before = file("ann-v-bob").read_bytes()
    assert "ann-v-bob-2" in club.do("fight ann bob", save="spare")
    assert file("ann-v-bob").read_bytes() == before


def test_copies_that_went_different_ways_are_both_named(club, file):
    club.do("fight ann bob name=ford")
    shutil.copy(file("ford"), file(COPY))
    club.do("end winner=ann", save="ford")
    club.do("end winner=bob", save=COPY)
    assert f"{COPY}.battle and ford.battle are different copies" in club.error("collect")
    assert "different copies" in club["battles"][0]["problem"]
    file(COPY).replace(file("ford"))
    club.do("collect")
    assert winners(club) == ["bob"]


@pytest.mark.parametrize("further", ["ford", COPY])
def test_an_earlier_state_gives_way_to_the_later(club, file, further):
    club.do("fight ann bob name=ford")
    shutil.copy(file("ford"), file(COPY))
    club.do("end winner=bob", save=further)
    said = club.do("collect")
    assert winners(club) == ["bob"]
    assert (f"read from {COPY}.battle" in said) == (further == COPY)


@pytest.mark.parametrize("lines", [["undo"], ["undo", "end winner=bob"]])
def test_play_in_a_copy_does_not_change_a_collected_result(club, file, lines):
    club.ford()
    club.do("collect")
    shutil.copy(file("ford"), file("what-if"))
    club.do(*lines, save="what-if")
    assert "ford.battle and what-if.battle are different copies" in club.error("collect")
    assert winners(club) == ["ann"]


def test_an_old_backup_does_not_stand_in_for_a_battle_that_was_tidied_away(club, file):
    club.ford()
    shutil.copy(file("ford"), file("backup"))
    club.do("undo", "end winner=bob", save="ford")
    club.do("collect")
    file("ford").unlink()
    assert "No battle has ended" in club.do("collect")


def test_nor_does_a_backup_that_went_another_way(club, file):
    club.do("fight ann bob name=ford")
    shutil.copy(file("ford"), file("backup"))
    club.do("end winner=ann", save="ford")
    club.do("collect")
    club.do("note What if", "end winner=bob", save="backup")
    file("ford").unlink()
    club.do("collect")
    assert winners(club) == ["ann"]


def test_a_battle_that_was_renamed_after_it_was_collected_is_corrected(club, file):
    club.ford()
    club.do("collect")
    file("ford").rename(file("weir"))
    club.do("undo", "end winner=bob", save="weir")
    assert "ford (corrected)" in club.do("collect")
    assert winners(club) == ["bob"]


def test_a_battle_that_was_replaced_by_one_of_the_same_size_is_corrected(club, file):
    club.do("fight ann bob name=ford")
    other = Path(shutil.copy(file("ford"), "other.battle"))
    club.do("end winner=ann", save="ford")
    club.do("end winner=bob", save=other)
    assert other.stat().st_size == file("ford").stat().st_size
    club.do("collect")
    other.replace(file("ford"))
    club.do("collect")
    assert winners(club) == ["bob"]


@pytest.mark.parametrize("between", [[], ["collect", "undo", "note y"]])
def test_a_result_can_be_had_back_after_its_file_is_deleted(club, file, between):
    club.do("set fallen_roll=true", "set healing=25", "fight ann bob name=ford")
    club.do("kill bobs 4 by=anns", "kill bob-hero", "damage ann-hero 50", "end winner=ann", save="ford")
    club.do("collect dice=3")
    collected = [club[key] for key in ("table", "units", "sides")]
    file("ford").unlink()
    club.do("undo", "note x", *between, "collect")
    assert [club[key] for key in ("table", "units", "sides")] == collected
    assert club.unit("ann-hero", "figures")[0][0]["hp"] == 25, "10 were left, and it heals 15 once"
    assert "No battle has ended" in club.do("collect")


def test_a_result_that_is_had_back_adds_to_what_has_been_paid_since(club, file):
    club.ford()
    club.do("collect")
    file("ford").unlink()
    club.do("undo", "pay ann 7")
    assert club["battles"][0]["over"]
    club.do("collect")
    assert club["sides"][0]["treasury"] == 27


@pytest.mark.parametrize("undone", ["undo", "undo 2"])
def test_the_result_that_is_had_back_is_the_corrected_one(club, file, undone):
    club.ford()
    club.do("collect")
    club.do("undo", "kill anns 2", "end winner=bob", save="ford")
    club.do("collect")
    file("ford").unlink()
    club.do(undone, "note x", "collect")
    assert winners(club) == ["bob"]
    assert [club.unit(key, "alive", "battles") for key in ("anns", "bobs")] == [(7, 1), (6, 1)]


def test_an_undone_result_does_not_replace_one_that_was_collected_later(club, file):
    club.ford()
    club.do("collect", "undo")
    club.do("undo", "end winner=bob", save="ford")
    club.do("collect")
    file("ford").unlink()
    assert "No battle has ended" in club.do("collect")


def test_a_frozen_campaigns_results_stand_though_they_have_no_checksum(warledger, home):
    shutil.copytree(Path(__file__).parents[2] / "saves" / "frozen" / "season", home)
    assert warledger("do", "1-season", "collect").out.startswith("#")
    assert "No battle has ended" in warledger("do", "1-season", "collect").out
