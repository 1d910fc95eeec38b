"""A character who is with a squad stays in view."""

from tests.tracker.core.seated import seated


def test_a_character_in_a_squad_keeps_his_name_badge_and_hit_points(warledger, hoth):
    with seated(hoth) as battle:
        alone = battle.view.units["boss"]
    assert alone.characters == []
    assert warledger("do", hoth, "overrule join boss alpha", "damage boss 10").err == ""
    with seated(hoth) as battle:
        [boss] = battle.view.units["alpha"].characters
    assert (boss.unit, boss.figure, boss.name, boss.badge) == ("boss", "boss.1", alone.name, alone.badge)
    assert (boss.hp, boss.full) == (alone.full - 10, alone.full)
