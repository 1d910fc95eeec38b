"""What a page is given for a command's form and a unit's card."""

import base64

import pytest

from tests.forces import force
from tests.tracker.web.test_a_real_table import muster
from tracker.core.inputs.form_pages import form_page
from tracker.core.opening import open_save
from tracker.core.starting.examples import make_campaign_demo, make_demo


@pytest.fixture
async def empire(site, warledger):
    muster()
    warledger("do", "ford", "initiative dice=15,3", "hide skiff")
    async with site.socket(site.link("ford", "empire")) as socket:
        yield socket


async def test_the_roll_stays_on_the_form_once_her_hits_are_given(empire):
    reply = await empire.ask("fill_form", line="shoot dagger gold", texts={"range": "5", "hits": "2"})
    # Ten troopers, with Attack +4 against Defense 13.
    assert [roll[:3] for roll in reply["answer"]["rolls"]] == [[10, 20, "9+"]]


async def test_the_tracker_rolls_at_once_when_it_is_asked_to(empire):
    seen = empire.state["view"]["seen"]
    await empire.ask("submit", line="shoot dagger gold range=5", seen=seen, tracker_rolls=True)
    assert empire.state["view"]["units"]["dagger"]["activated"]
    assert empire.state["view"]["question"] is None


async def test_a_side_may_record_losses_only_on_its_own_cards(empire):
    offered = {}
    for unit in ("walker", "gold"):
        card = (await empire.ask("unit_card", unit=unit))["answer"]
        offered[unit] = [each["line"] for each in card["recordings"]]
    assert offered == {"walker": ["damage walker", "kill walker"], "gold": []}


async def test_what_is_unknown_or_hidden_gets_a_plain_problem(empire):
    asks = [
        ("unit_card", {"unit": "skiff"}),
        ("unit_card", {"unit": "gold", "step": 99}),
        ("fill_form", {"line": "frobnicate"}),
        ("fill_form", {"line": "shoot", "texts": {"colour": "red"}}),
        ("fill_form", {"line": "shoot", "amending": {"step": 1, "how": "replace"}}),
        ("offer_force", {"file_name": "notes.txt", "data": base64.b64encode(b"\xff[").decode()}),
    ]
    assert [fields for tag, fields in asks if not (await empire.ask(tag, **fields))["problem"]] == []


async def test_a_page_cannot_name_a_file_of_the_hosts(site, tmp_path):
    muster()
    (tmp_path / "late.toml").write_text(force("rebels", latecomers="trooper = 4"))
    async with site.socket(site.link("ford", "referee")) as referee:
        outcome = await referee.submit(f"reinforce {tmp_path / 'late.toml'}")
    assert outcome["text"] == "Files can't be read from here."


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["swm-mass", "wotr-skirmish", "starfighter", "house", None])
def test_every_field_of_every_command_opens(rules):
    with open_save(make_demo(rules) if rules else make_campaign_demo()) as opened:
        for verb in opened.commands:
            for name in form_page(opened.forms, verb, None, {}, "").form.fields:
                assert form_page(opened.forms, verb, None, {}, name).at == name
