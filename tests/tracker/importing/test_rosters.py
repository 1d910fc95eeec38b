import resource
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.program import WARLEDGER
from tests.tracker.importing.rosters import (
    HOST,
    as_json,
    as_xml,
    entry,
    leader,
    line,
    roster,
    zipped,
)
from tests.tracker.importing.samples import RING

FORMATS = {
    "a.json": as_json(HOST),
    "a.ros": as_xml(HOST),
    "b.ros": as_xml(HOST, "2.01"),
    "c.ros": as_xml(HOST, "1.15"),
    "a.rosz": zipped(as_xml(HOST)),
    "misnamed.txt": zipped(as_json(HOST)),
}


def imported(warledger, data, *flags, name="army.ros"):
    Path(name).write_bytes(data)
    result = warledger("import", name, "-o", "force.toml", "--overwrite", *flags)
    return result, tomllib.loads(Path("force.toml").read_text("utf-8")) if result.status < 2 else None


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_every_model_and_point(warledger, name):
    result, force = imported(warledger, FORMATS[name], name=name)
    assert [(unit["name"], unit["figures"]) for unit in force["units"]] == [
        ("Guards", {"guard": 4, "guard-captain": 1}),
        ("Guards 2", {"guards": 6}),
        ("Old Meg", {"seer": 1}),
        ("Warlord", {"warlord": 1, "boar-rider": 3}),
        ("Spears", {"spears": 20}),
        ("Bombardment", {"bombardment": 1}),
    ]
    assert force["profiles"]["guard"] == {
        "name": "Guard",
        "hp": 2,
        "cost": 12,
        "abilities": ["Pike"],
        "m": '6"',
        "save": "4+",
    }
    assert [unit["points"] for unit in warledger.json("check", "force.toml")["units"]] == [
        83,
        60,
        70,
        91,
        90,
        15,
    ]
    assert result.status == 0
    assert force["rules"] == "house"
    assert force["profiles"]["warlord"]["hp"] == 3
    guessed, _, left_out = result.out.partition("Guessed:")[2].partition("Left out:")
    assert all(
        words in guessed
        for words in ("taken as 6", 'Old Meg, the Wounds of Seer is "D6"', "20 models", "Bombardment")
    )
    assert "Game Size" in left_out
    assert "says" not in guessed


def test_a_wrong_total_is_a_warning(warledger):
    result, _ = imported(warledger, as_json(roster(entry("Ogre", type="model", cost=40.5), total=45)))
    assert result.status == 0
    assert "says 45 points, but its entries add up to 40.5" in result.out
    assert "rounded to 40" in result.out


def test_two_heroes_alike_but_for_their_price_each_keep_their_own(warledger):
    heroes = [
        entry("Wizard", type="unit", cost=cost, profiles=[leader("Wizard", "Hero")]) for cost in (90, 130)
    ]
    imported(warledger, as_xml(roster(*heroes)), "--rules", "wotr-skirmish")
    assert [unit["points"] for unit in warledger.json("check", "force.toml")["units"]] == [90, 130]


def test_companies_become_models_with_the_command_among_them(warledger):
    result, force = imported(warledger, as_xml(RING, "2.01"), "--rules", "wotr-skirmish")
    assert {unit["name"]: unit["figures"] for unit in force["units"]} == {
        "Hill Bows": {"reeve": 1, "banner-bearer": 1, "hillman": 22},
        "Grey Riders": {"orm": 1, "banner-bearer-2": 1, "grey-rider": 6},
        "Tree Giant": {"tree-giant": 1},
        "Queen Ysolde": {"ysolde": 1},
    }
    hillman = force["profiles"]["hillman"]
    assert [hillman[key] for key in ("fight", "shoot", "defence", "shield_defence")] == [3, 4, 4, 6]
    assert hillman["weapon"] == {"name": "Bow", "range": 24, "strength": 2}
    assert force["profiles"]["banner-bearer"]["abilities"] == ["Banner"]
    assert [unit["points"] for unit in warledger.json("check", "force.toml")["units"]] == [145, 195, 100, 90]
    assert 'In Grey Riders, the defence of Grey Rider is "4(%)"' in result.out
    assert "Wraiths, with 2 companies and 80 points, as its strength can't be read" in result.out
    assert "Fortunes, with 25 points" in result.out
    assert result.status == 0


@pytest.mark.parametrize(
    ("data", "flags", "cause"),
    [
        (
            b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>',
            (),
            "declares XML entities",
        ),
        (b"<catalogue/>", (), "a catalogue"),
        (b"<roster><forces>", (), "not valid XML"),
        (b"[1, 2]", (), "not a BattleScribe"),
        (zipped(b"<roster/>")[:40], (), "damaged or locked zip"),
        (b"<roster/>", (), "no unit"),
        (
            b"<roster>" + b"<selections><selection>" * 99 + b"</selection></selections>" * 99 + b"</roster>",
            (),
            "60 deep",
        ),
        (as_json(roster(entry("Horde", type="model", number=1001))), (), "limit of 1,000 in a unit"),
        (as_json(roster(*[entry("Horde", type="model", number=1000)] * 51)), (), "limit of 50,000 figures"),
        (as_json(roster(entry("Ogre", type="model", cost="many"))), (), "not a number"),
        (FORMATS["a.ros"], ("--rules", "wotr-skirmish"), "no War of the Ring profiles"),
        (FORMATS["a.ros"], ("--rules", "starfighter"), "can't be imported into starfighter"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_imported_is_named_and_nothing_is_written(warledger, data, flags, cause):
    result, _ = imported(warledger, data, *flags)
    assert result.status == 2
    assert cause in result.err
    assert not Path("force.toml").exists()


@pytest.mark.parametrize(
    ("filler", "count", "cause"), [(b" ", 60_000_000, "50 MB"), (b"<a/>", 12_000_000, "1,000,000 tags")]
)
def test_a_small_zip_that_unpacks_to_too_much_is_refused_under_a_memory_cap(filler, count, cause):
    Path("bomb.rosz").write_bytes(zipped(b"<roster>" + filler * count + b"</roster>"))
    done = subprocess.run(
        [*WARLEDGER, "import", "bomb.rosz", "-o", "force.toml"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20)),
    )
    assert done.returncode == 2
    assert cause in done.stderr


def test_an_existing_file_is_kept_and_the_library_serves_by_name(warledger, home):
    imported(warledger, FORMATS["a.ros"])
    assert "already exists" in warledger("import", "army.ros", "-o", "force.toml").err
    assert str(home / "forces" / "test-host.toml") in warledger("import", "army.ros", "--side", "north").out
    assert warledger("new", "war", "--force", "Test Host", "--force", "force.toml").status == 0


def stats(name, wounds="1", **more):
    return [line(name, "Unit", M="6", T="4", W=wounds, **more)]


def unit(name, *selections, **more):
    return entry(name, *selections, type="unit", cost=50, **more)


def model(name, *selections, **more):
    return entry(name, *selections, type="model", **more)


@pytest.mark.parametrize(
    ("selection", "counts"),
    [
        (unit("Chief", model("Drone", number=2, profiles=stats("Drone")), profiles=stats("Chief")), [1, 2]),
        (unit("Section", model("NCO"), entry("Infantry with rifle", number=9)), [1, 9]),
        (
            unit("Squad", model("Pikeman", number=4), entry("Pikeman w/ Flail"), entry("Pikeman Sword")),
            [4, 1],
        ),
        (model("King", entry("Warband", entry("Rider", number=6, profiles=stats("Rider")))), [1, 6]),
        (unit("Troops", entry("Heavy Trooper", cost=9), profiles=stats("Troops", Models="4")), [4, 1]),
        (unit("Rotters", model("20 Rotters"), entry("Reinforced")), [20]),
        (unit("Knights", model("Knight", number=5), model("Warhorse", number=5)), [5]),
        (unit("Captain", entry("Captain Sword", number=2), profiles=stats("Captain")), [1]),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) else "",
)
def test_models_are_counted_as_a_player_would_however_they_are_typed(warledger, selection, counts):
    assert list(imported(warledger, as_json(roster(selection)))[1]["units"][0]["figures"].values()) == counts


def test_a_damage_track_gives_its_full_wounds_and_a_battalion_is_no_unit(warledger):
    tank = model(
        "Tank",
        cost=80,
        profiles=[*stats("Tank [3]", "N/A"), *stats("Tank [1]", "10"), *stats("Tank [2]", "5")],
    )
    _, force = imported(warledger, as_json(roster(entry("Iron Battalion", cost=100), tank)))
    assert force["profiles"]["tank"]["hp"] == 10
    assert len(force["units"]) == 1
    assert warledger.json("check", "force.toml")["points"] == 180
