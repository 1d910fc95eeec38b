import pytest

from rules.forces.flat_fields import flattened
from rules.forces.writing import force_text
from rules.games.house.weapons import Weapon
from rules.play.force_files import read_force
from rules.play.setup import check
from tests.tracker.importing.rosters import as_json, entry, line, roster
from tracker.core.library.draft_checks import check_draft
from tracker.core.library.drafts import ForceDraft

BOW = line("Bow", "Ranged Weapon", Range='24"', A="1", AP="-")
FLAIL = line("Flail", "Melee Weapon", Range="Melee", A="D3")
GUARD = line("Guard", "Unit", M='6"', W="2")
ARMED = 'weapons = [{ name = "Bow", range = 24, attacks = "D3" }, { name = "Knife", count = 2 }]'


def force_with(keys):
    text = f'rules = "house"\nname = "Fen"\n[profiles.guard]\n{keys}\n[[units]]\nfigures = {{ guard = 2 }}'
    return read_force(text, "fen.toml")


def arms(taken):
    """Each kind of figure in the first unit: how many, and the count of each weapon that one carries."""
    profiles = taken.force["profiles"]
    return [
        (number, {each["name"]: each.get("count", 1) for each in profiles[key].get("weapons", [])})
        for key, number in taken.force["units"][0]["figures"].items()
    ]


def guards(*gear, profiles=()):
    models = entry("Guard", *gear, type="model", number=5, cost=50, profiles=profiles)
    return as_json(roster(entry("Guards", models, type="unit", profiles=[GUARD])))


def test_a_rosters_weapon_keeps_its_statistics_and_is_no_ability(take):
    profile = take(guards(entry("Bow", number=5, profiles=[BOW]), entry("Cloak"))).force["profiles"]["guard"]
    assert profile["weapons"] == [{"name": "Bow", "range": '24"', "a": 1}]
    assert profile["abilities"] == ["Cloak"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (guards(entry("Bow", number=10, profiles=[BOW])), [(5, {"Bow": 2})]),
        (guards(profiles=[BOW]), [(5, {"Bow": 1})]),
        (guards(entry("Bow", profiles=[BOW])), [(5, {"Bow": 1})]),
        (
            guards(entry("Flail", cost=5, profiles=[FLAIL]), profiles=[BOW]),
            [(4, {"Bow": 1}), (1, {"Flail": 1, "Bow": 1})],
        ),
    ],
    ids=["two each", "on the model", "standard", "one bought"],
)
def test_a_rosters_weapons_are_counted_for_one_figure(take, data, expected):
    assert arms(take(data)) == expected


def test_a_sheet_gives_weapons_by_number_and_a_plain_column_is_still_a_statistic(take):
    sheet = "profile,weapons,weapon 1,weapon 1 range,Weapon 2 name,weapon 2 count\nGuard,Lots,Bow,24,Knife,2"
    guard = take(sheet).force["profiles"]["guard"]
    assert guard["weapons"] == [{"name": "Bow", "range": 24}, {"name": "Knife", "count": 2}]
    assert guard["statistics"] == {"weapons": "Lots"}
    assert take("profile,weapon,weapons\nGuard,Bow,Lots").force["profiles"]["guard"] == {
        "name": "Guard",
        "weapon": "Bow",
        "weapons": "Lots",
    }


def test_weapons_are_read_from_a_force_file_and_shown_on_the_card():
    force = force_with(ARMED)
    assert force.profiles["guard"].weapons == (
        Weapon(name="Bow", statistics={"range": "24", "attacks": "D3"}),
        Weapon(name="Knife", count=2),
    )
    muster = check(force, {})
    card = muster.battle.ruleset.display.card(muster.battle, muster.units[0])
    assert [row.text for row in card[1:]] == ["• Bow: Range 24, Attacks D3", "• 2 × Knife"]


@pytest.mark.parametrize("value", ['"Bow, Knife"', '["Bow", "Knife"]'])
def test_weapons_in_plain_words_are_a_statistic(value):
    assert force_with(f"weapons = {value}").profiles["guard"].statistics == {"weapons": "Bow, Knife"}


@pytest.mark.parametrize("keys", [ARMED, 'weapons = "Bow"', f'{ARMED}\nstatistics = {{ weapons = "Lots" }}'])
def test_weapons_come_back_whole_from_a_file_and_from_the_builder(keys):
    force = force_with(keys)
    assert read_force(force_text(force), "again.toml") == force
    assert check_draft(ForceDraft.of(force)).force.profiles == force.profiles


def test_the_builder_adds_a_statistic_to_every_weapon():
    force = force_with(ARMED)
    draft = ForceDraft.of(force)
    assert draft.add_statistic("Weapon 2 AP") == ("weapons", 1, "ap")
    labels = [field.label for field in draft.fields_of(draft.profiles[0])]
    assert labels[-4:] == ["weapon 2 attacks", "weapon 2 ap", "weapon 3 name", "+ statistic"]
    assert "weapon 1 ap" in labels
    assert flattened(force.profiles["guard"])["weapons", 0, "range"] == "24"
