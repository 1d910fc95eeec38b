import pytest

from rules.games.registry import RULE_SETS
from tests.forces import force
from tracker.core.starting.examples import make_chain_demo, make_demo

FIRST = (
    *(
        "initiative first=empire",
        "join boss beta",
        "activate alpha",
        "kill red 7",
        "kill kid",
        "damage hero 25",
    ),
    *("kill alpha 2 by=red", "kill red.1", "correct red.1 hp=10", "correct gold state=fled name=Gilt"),
    *("mark red pinned", "score empire 3", "set first_phase=1", "end winner=empire"),
)


@pytest.fixture
def after(warledger, hoth):
    """Starts the next battle, and returns its units by id."""
    assert warledger("do", "hoth", *FIRST).status == 0

    def start(*more):
        assert warledger("new", "bespin", "--after", "hoth", *more).err == ""
        return {unit["id"]: unit for unit in warledger.json("show", "bespin")["units"]}

    return start


def test_the_dead_stay_dead_the_fled_return_and_the_destroyed_are_gone(after, warledger):
    units = after()
    assert {key: unit["alive"] for key, unit in units.items()} == {
        "alpha": 10,
        "beta": 8,
        "boss": 1,
        "red": 3,
        "gold": 10,
        "hero": 1,
    }
    assert [figure["id"] for figure in units["alpha"]["figures"]][6:8] == ["alpha.7", "alpha.10"]
    assert units["gold"]["name"] == "Gilt"
    assert units["gold"]["states"] == []
    assert units["red"]["states"] == []
    assert [[units[key][part] for part in ("battles", "kills", "losses")] for key in ("alpha", "red")] == [
        [1, 8, 2],
        [1, 2, 7],
    ]
    assert units["hero"]["figures"][0]["hp"] == 60
    assert warledger.json("show", "bespin")["options"]["first_phase"] == 1


def test_options_keep_wounds_and_bring_a_share_of_the_fallen_back(after):
    units = after("--set", "recover_wounds=no", "--set", "fallen_return=50%")
    assert units["hero"]["figures"][0]["hp"] == 35
    assert units["red"]["alive"] == 3 + 3
    assert "kid" not in units


def test_morale_counts_from_the_strength_that_it_starts_with(after, warledger):
    after()
    warledger("do", "bespin", "kill red", "initiative", "overrule next")
    assert warledger.json("show", "bespin")["due"] == []
    warledger("do", "bespin", "kill red", "initiative", "overrule next")
    assert warledger.json("show", "bespin")["due"] == [{"kind": "morale", "unit": "red"}]


def test_fresh_troops_join_and_are_checked(after, warledger, tmp_path):
    (tmp_path / "few.toml").write_text(force("rebels", red="trooper = 2"))
    assert warledger("new", "x", "--after", "hoth", "--force", "few.toml").status == 1
    assert (
        "2 figures; fresh"
        in warledger("new", "x", "--after", "hoth", "--force", "few.toml", "--overrule", "--dry-run").out
    )
    assert [save["name"] for save in warledger.json("list")["saves"]] == ["hoth"]
    (tmp_path / "more.toml").write_text(force("rebels", red="trooper = 10"))
    assert after("--force", "more.toml")["red-2"]["alive"] == 10


def test_only_an_ended_battle_has_survivors(warledger, hoth):
    assert warledger("new", "bespin", "--after", "hoth").status == 1


def test_a_save_carries_its_whole_campaign(after, warledger, hoth, tmp_path):
    after()
    warledger("do", "bespin", "kill red by=alpha", "score rebels 5", "end winner=rebels")
    (tmp_path / "new.toml").write_text(force("rebels", kid="sidekick = 1"))
    warledger("new", "endor", "--after", "bespin", "--force", "new.toml")
    for name in ("hoth", "bespin"):
        hoth.with_stem(name).unlink()
    campaign = warledger.json("campaign", "endor")
    assert [(each["name"], each["winner"]) for each in campaign["battles"]] == [
        ("hoth", "empire"),
        ("bespin", "rebels"),
        ("endor", None),
    ]
    assert campaign["standings"] == [
        {"side": "rebels", "wins": 1, "score": 5},
        {"side": "empire", "wins": 1, "score": 3},
    ]
    assert [(each["battles"], each["kills"]) for each in campaign["units"] if each["id"] == "alpha"] == [
        (3, 9)
    ]
    assert [each["alive"] for each in campaign["units"] if each["id"] == "kid"] == [0, 1]
    assert "hoth 10→3, bespin 3→2, endor 2→2" in warledger("campaign", "endor").out


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("rest", ["true", "false"])
def test_every_rule_set_goes_on_with_or_without_rest(warledger, rules, rest):
    save = make_demo(rules)
    warledger("do", save, *["spend spears.1 2"] * (rules == "wotr-skirmish"), "end")
    assert (
        warledger(
            "new",
            "next",
            "--after",
            save,
            "--set",
            f"recover_wounds={rest}",
            "--set",
            f"recover_points={rest}",
        ).status
        == 0
    )

    def living(name):
        return {
            f["id"]: f
            for unit in warledger.json("show", name)["units"]
            for f in unit["figures"]
            if f["alive"]
        }

    assert living("next").keys() == living(save).keys()
    assert (living("next") == living(save)) == (rest == "false")
    assert warledger("do", "next", "initiative").status == 0


def test_the_example_chain(warledger):
    assert [each["over"] for each in warledger.json("campaign", make_chain_demo())["battles"]] == [
        True,
        False,
    ]


def test_a_branch_goes_its_own_way(warledger, hoth):
    warledger("do", "hoth", "kill red", "kill gold", "undo", *["score rebels 1"] * 120)
    original = hoth.read_bytes()
    assert warledger("branch", "hoth", "whatif", "--at", "110").status == 0
    assert warledger.json("show", "whatif") == {
        **warledger.json("show", "hoth", "--at", "110"),
        "name": "whatif",
    }
    assert [
        warledger(*call).status
        for call in (("do", "whatif", "undo 110"), ("verify", "whatif"), ("branch", "hoth", "whatif"))
    ] == [0, 0, 2]
    assert hoth.read_bytes() == original
    assert warledger("log", "hoth", "--undone").out == "#2 Gold loses Trooper, leaving 9 of 10\n"
    assert warledger("log", "hoth", "--undone", "--as", "rebels").status == 1
