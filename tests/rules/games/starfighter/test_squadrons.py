import pytest

from rules.games.registry import ruleset
from rules.state.errors import NotUnderstood
from tests.rules.games.starfighter.fleets import CRAFT, checked, fleet, squadron

BOMBER = """
[profiles.wasp]
name = "Bomber"
maneuverability = "2D"
space = 7
hull = "4d+2"
shields = 1
gunner = true
weapons = [
  { name = "Lasers", fire_control = 2, damage = "5D", arcs = ["front"], ranges = [3, 12, 25] },
  { name = "Torpedoes", fire_control = 2, damage = 9, arcs = ["front"], ranges = [1, 3, 7] },
]
"""
VETERANS = squadron(
    "gold",
    figures="{ wasp = 6 }",
    quality='"Veteran"',
    attributes="{ dexterity = 1, knowledge = 1, mechanical = 4, perception = 2 }",
    skills='{ piloting = "6D+1", gunnery = 5, command = 3 }',
    leader="{ craft = 1, command = 5 }",
    hot_shots='[{ craft = 2, skill = "gunnery", level = 7 }]',
)


def facts(text, **options):
    muster = checked(text, **options)
    return ruleset("starfighter").forces.record_sheet(muster.battle, muster.units[0])[1]


def test_worked_example_a_squadron_of_bombers():
    assert checked(fleet("a", VETERANS, craft=BOMBER)).points == {"gold": 382}
    assert facts(fleet("a", VETERANS, craft=BOMBER)) == {
        "crew_cost": 23, "craft_cost": 14, "cost_per_fighter": 63, "craft_and_pilot_cost": 37,
        "quality_cost": 10, "attributes_cost": 8, "base_squadron_cost": 378, "leader_cost": 2, "hot_shot_costs": [2],
        "skill_costs": {"missiles": 0, "sensors": 0, "piloting": 2, "gunnery": 2, "command": 1},
        "attack_speed": 3 + 6, "full_throttle": 7 + 6,
        "turns": 2, "turn_distance": 2, "command": 3, "number": 6, "dodge": 8, "resistance_shielded": 5,
        "resistance_unshielded": 4,
        "weapons": [{"name": "Lasers", "cost": 13, "fire_code": 7}, {"name": "Torpedoes", "cost": 13, "fire_code": 7}],
    }  # fmt: skip


def test_worked_examples_speed_and_a_weapons_cost():
    sheet = facts(fleet("a", squadron("us"), craft=CRAFT.replace("fire_control = 1", "fire_control = 3")))
    assert sheet["attack_speed"] == 8
    assert sheet["full_throttle"] == 12
    assert sheet["weapons"][0]["cost"] == 14


def test_a_turret_is_four_arcs_only_full_fives_count_and_a_weapon_may_have_its_own_skill():
    assert facts(fleet("a", squadron("us")))["weapons"][1] == {
        "name": "Ion Turret",
        "cost": 2 + 0 + 4 + 1,
        "fire_code": 1,
    }


def test_turn_distance_is_at_least_1():
    assert (
        facts(fleet("a", squadron("us", skills="{ piloting = 9 }")), skill_limit=False)["turn_distance"] == 1
    )


@pytest.mark.parametrize(
    ("changes", "rule", "legal"),
    [
        (
            {"attributes": "{ dexterity = 0, knowledge = 2, mechanical = 4, perception = 2 }"},
            "attributes",
            "1 to 4",
        ),
        (
            {"attributes": "{ dexterity = 2, knowledge = 2, mechanical = 3, perception = 2 }"},
            "attributes",
            "make 8",
        ),
        ({"skills": "{ gunnery = 6 }"}, "skill-limit", "3 to 5"),
        ({"skills": "{ command = 1 }"}, "skill-limit", "2 to 4"),
        ({"leader": "{ command = 5 }"}, "leader", "2 to 4"),
        ({"leader": "{ craft = 5 }"}, "leader", "1 to 4"),
        ({"hot_shots": "[{ craft = 2, level = 6 }]"}, "hot-shots", "3 to 5"),
        ({"hot_shots": '[{ craft = 2, skill = "piloting", level = 5 }]'}, "hot-shots", "weapon skill"),
        (
            {"hot_shots": "[{ craft = 1, level = 4 }, { craft = 2, level = 4 }, { craft = 3, level = 4 }]"},
            "hot-shots",
            "have 2",
        ),
    ],
)
def test_a_problem_gives_its_rule_and_the_legal_value(changes, rule, legal):
    [problem] = checked(fleet("a", squadron("us", **changes))).problems
    assert problem.rule == rule
    assert problem.unit == "us"
    assert legal in problem.message


def test_every_problem_is_listed_and_options_lift_the_ceilings():
    text = fleet("a", squadron("us", skills="{ gunnery = 7 }", leader="{ command = 6 }"), top="budget = 100")
    assert [each.rule for each in checked(text).problems] == ["skill-limit", "leader", "squadron-cost"]
    assert [each.rule for each in checked(text, skill_limit=False, ace_limit=False).problems] == [
        "squadron-cost"
    ]


def test_a_weapon_needs_three_ranges():
    with pytest.raises(NotUnderstood, match=r'weapons no\. 1 \("Lasers"\): ranges should be'):
        checked(fleet("a", squadron("us"), craft=CRAFT.replace("[3, 12, 25]", "[25]")))


def test_check_prints_the_sheet_and_reads_house_values_from_a_file(warledger, tmp_path):
    (tmp_path / "a.toml").write_text(fleet("a", VETERANS, craft=BOMBER))
    (tmp_path / "b.toml").write_text(fleet("b", squadron("them")))
    (tmp_path / "house.toml").write_text(
        'rules = "starfighter"\nQuality_Cost = [1, 2, 3]\ndestroy_margin = 5\n'
    )
    assert "10  Veteran (house value)" in warledger("check", "a.toml").out
    assert warledger.json("check", "a.toml", "--options", "house.toml")["points"] == 382 - 6 * 8
    warledger(
        "new",
        "x",
        "--force",
        "a.toml",
        "--force",
        "b.toml",
        "--options",
        "house.toml",
        "--set",
        "destroy_margin=6",
    )
    options = warledger.json("show", "x")["options"]
    assert options["quality_cost"] == [1, 2, 3]
    assert options["destroy_margin"] == 6
    (tmp_path / "house.toml").write_text("quality_cost = [1, 2]")
    assert (
        "house.toml: Option quality_cost: it takes 3 numbers"
        in warledger("check", "a.toml", "--options", "house.toml").err
    )
