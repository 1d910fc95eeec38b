import pytest

from rules.campaign.setup import set_up_campaign
from rules.play.game import Game
from rules.seats.seat import Seat
from rules.state.dice import AnyFace
from rules.state.errors import Impossible
from rules.state.snapshot import restore, snapshot
from saves.library.forces import load_force
from tracker.core.starting.examples import example_forces


def campaign_after(*lines, **options):
    forces = [load_force(file) for file in example_forces("swm-mass")]
    game = Game(set_up_campaign(forces, options, overruled=False).battle)
    for line in lines:
        game.play(line, AnyFace())
    return game.battle


def test_a_checkpoint_holds_the_fixtures_and_treasuries():
    campaign = campaign_after("pay rebels 50", "result empire rebels scores=1,2", "fight empire rebels")
    assert restore(snapshot(campaign), campaign.ruleset) == campaign


def test_a_hidden_unit_is_left_out_of_a_rivals_fixtures():
    campaign = campaign_after("hide red", "fight empire rebels")
    assert "red" in campaign.fixtures["empire-v-rebels"].units
    assert "red" not in Game(campaign, Seat("empire")).view.fixtures["empire-v-rebels"].units


def test_battles_with_no_referee_do_not_make_their_campaign_offer_proposals():
    with pytest.raises(Impossible) as refusal:
        Game(campaign_after(referee=False), Seat("rebels")).parse("pay rebels 50")
    assert "propose" not in str(refusal.value)
