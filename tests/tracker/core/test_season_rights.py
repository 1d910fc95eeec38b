"""What a player may do to his own army in a campaign, and what his rivals learn of it."""

from pathlib import Path

import pytest

from tests.forces import force, profile
from tests.tracker.core.season import Club

MARKSMAN = profile("marksman", 10, attack=10)


@pytest.fixture
def club(warledger):
    club = Club(warledger).start("--set", "xp_promotion=0", players=("ann", "bob"))
    club.do("pay ann 200")
    return club


def as_ann(club, line):
    return club.call("do", "spring", "--as", "ann", line).err


def shopping(text):
    Path("more.toml").write_text(text)
    return "buy more.toml"


def test_only_hit_points_and_damage_go_up_in_tens(club):
    club.do(shopping(force("ann", MARKSMAN, marksmen="marksman = 8")))
    assert "changes attack by 1 at most" in as_ann(club, "promote marksmen attack=+10")
    assert as_ann(club, "promote marksmen attack=+1 hp=+10 damage=+10") == ""


def test_a_player_buys_a_profile_that_the_campaign_knows(club):
    assert as_ann(club, shopping(force("ann", more="trooper = 8", scouts="scout = 8"))) == ""
    assert club["sides"][0]["treasury"] == 200 - 8 * 5 - 8 * 8


@pytest.mark.parametrize("figure", [profile("x", 0, attack=20), profile("x", 1).replace('"X"', '"Trooper"')])
def test_any_other_is_the_referees_to_buy(club, figure):
    line = shopping(force("ann", figure, horde="x = 12"))
    assert "the referee can buy it" in as_ann(club, line)
    assert "Horde" not in club.call("show", "spring").out
    club.do(line)
    assert club.unit("horde", "alive") == (12,)


def test_a_promoted_profile_is_not_for_sale(club):
    club.do("promote anns attack=+1")
    veteran = profile("x", 5, attack=5).replace('"X"', '"Trooper"')
    assert "the referee can buy it" in as_ann(club, shopping(force("ann", veteran, veterans="x = 8")))


def test_buying_does_not_tell_what_a_rival_has_hidden(club):
    club.do("pay bob 200", shopping(force("bob", MARKSMAN, marksmen="marksman = 8")))
    line = shopping(force("ann", MARKSMAN, copies="marksman = 8"))
    club.do("hide marksmen")
    assert "the referee can buy it" in as_ann(club, line)
    club.do("reveal marksmen")
    assert as_ann(club, line) == ""


def test_a_unit_that_is_priced_as_a_whole_costs_as_much_to_buy(warledger):
    def band(side, cost, size=4):
        return (
            f'rules = "house"\nname = "{side}"\nside = "{side}"\n[profiles.ogre]\nname = "Ogre"\nhp = 3\n'
            f'[[units]]\nname = "Ogres"\ncost = {cost}\nfigures = {{ ogre = {size} }}\n'
        )

    for side in ("ann", "bob"):
        Path(f"{side}.toml").write_text(band(side, 100))
    warledger("new", "spring", "--campaign", "--force", "ann.toml", "--force", "bob.toml")
    club = Club(warledger)
    club.do("pay ann 200")
    assert "`cost` of 50" in as_ann(club, shopping(band("ann", 10, size=2)))
    assert as_ann(club, shopping(band("ann", 50, size=2))) == ""


def test_a_rival_reads_that_points_were_spent_and_not_on_what(club):
    club.do("kill anns 3", "hide anns")
    assert as_ann(club, "refill anns") == ""
    log = club.call("log", "spring", "--as", "bob").out
    assert "Ann spends 15 points, leaving 185" in log
    assert "Trooper" not in log
