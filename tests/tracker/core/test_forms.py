"""A command's form, as the JSON that a browser would get."""

from typing import Annotated

import pytest

from rules.games.registry import RULE_SETS
from rules.language.command import PLAY, Command, Key, Word
from rules.language.kinds import UNIT, number
from rules.state.errors import NotUnderstood
from tests.forces import force, profile
from tests.tracker.core.seated import as_json, seated
from tracker.core import opening
from tracker.core.inputs import hosting_commands
from tracker.core.inputs.submissions import Done, Submission
from tracker.core.starting.examples import make_campaign_demo, make_demo


@pytest.fixture
def form(hoth, warledger):
    """Gets a form in a battle where the Empire is to act."""
    warledger("do", hoth, "initiative first=empire")

    def get(line, selected=None, seat="referee", **texts):
        with seated(hoth, seat) as battle:
            return as_json(battle.forms.form(line, selected, texts))

    return get


def test_the_selected_unit_acts_and_a_target_is_offered(form):
    shot = form("shoot", "beta", target="gold", range="9")
    assert shot["title"] == "Shoot with Beta"
    assert shot["line"] == "shoot beta gold range=9"
    assert form("shoot", "beta")["fields"]["target"]["is_offered"]


def test_a_selected_enemy_is_the_target_even_after_the_shooter_is_changed(form):
    assert form("shoot", "gold")["line"] == "shoot alpha gold"
    assert form("shoot", "gold", unit="beta")["line"] == "shoot beta gold"


def test_the_start_of_a_name_stands_for_its_unit(form):
    target = form("shoot", "beta", target="Go")["fields"]["target"]
    assert target["text"] == "Go"
    assert target["value"] == "gold"


def test_the_commonest_fields_come_first(form):
    fields = form("shoot", "beta")["fields"]
    assert list(fields)[:5] == ["unit", "target", "range", "cover", "hits"]
    assert fields["mod"]["is_common"]


def test_rare_fields_wait_behind_more_even_on_a_map(form, warledger, hoth):
    warledger("do", hoth, "table 60 40", "place beta 10,5", "place red 10,15")
    fields = form("shoot", "beta")["fields"]
    assert [name for name in fields if fields[name]["is_common"]] == [
        "target",
        "hits",
        "dice",
        "mod",
        "combine",
    ]


def test_a_squad_with_no_marksman_picks_out_no_figure(form):
    assert "figure" not in form("shoot", "beta")["fields"]


def test_only_a_small_target_has_to_be_the_closest(form):
    assert "closest" in form("shoot", "beta", target="kid")["fields"]
    assert "closest" not in form("shoot", "beta", target="red")["fields"]


def test_all_the_grenadiers_throw_unless_the_form_is_changed(form, warledger, hoth, tmp_path):
    grenadier = profile("grenadier", 8, abilities=["Grenades 10"])
    (tmp_path / "more.toml").write_text(force("empire", grenadier, sappers="grenadier = 8"))
    warledger("do", hoth, "reinforce more.toml")
    assert form("blast", "sappers")["line"] == "blast sappers red throwers=all"
    assert form("blast", "sappers", throwers="2")["line"] == "blast sappers red throwers=2"
    assert form("blast", "sappers", throwers="")["line"] == "blast sappers red"
    assert form("blast", "sappers")["next_number"] == "caught"


def test_a_measurement_is_needed_until_the_result_is_given(form):
    assert form("shoot", "beta")["fields"]["range"]["is_needed"]
    assert not form("shoot", "beta", hits="2")["fields"]["range"]["is_needed"]


def test_only_legal_choices_are_listed(form, warledger, hoth):
    warledger("do", hoth, "table 60 40", "terrain blocking 30,0 32,40")
    warledger("do", hoth, "place boss 10,5", "place hero 10,25", "place kid 40,5")
    target = form("shoot", "boss")["fields"]["target"]
    assert target["choices"] == ["hero"]
    assert "kid" in target["suggestions"]


def test_map_fields_need_a_map(form, warledger, hoth):
    assert not {"to", "width"} & form("move", "beta")["fields"].keys()
    warledger("do", hoth, "table 36 18")
    assert {"to", "width"} <= form("move", "beta")["fields"].keys()


def test_a_seat_that_may_not_give_dice_has_no_field_for_them(form, warledger, hoth):
    assert not {"dice", "hits", "crits"} & form("shoot", "beta", seat="empire")["fields"].keys()
    warledger("do", hoth, "set trust_dice=true")
    assert {"dice", "hits", "crits"} <= form("shoot", "beta", seat="empire")["fields"].keys()


def test_only_a_unit_with_powers_and_force_is_asked_about_them(form, warledger, hoth, tmp_path):
    adept = profile("adept", 30, hp=60, abilities=["Unique", "Sith Rage"], more="force = 3")
    (tmp_path / "adept.toml").write_text(force("empire", adept, sith="adept = 1"))
    assert warledger("do", hoth, "reinforce adept.toml").status == 0
    assert {"use", "reroll"} <= form("melee", "sith")["fields"].keys()
    assert not {"use", "reroll", "block"} & form("melee", "beta")["fields"].keys()
    assert "force" in form("move", "sith")["fields"]
    assert "force" not in form("move", "beta")["fields"]


def test_a_banner_reroll_needs_a_banner():
    with seated(make_demo("wotr-skirmish")) as battle:
        units = [unit for unit in battle.view.units.values() if unit.in_play]
        asked = [unit.id for unit in units if "reroll" in battle.forms.form(f"panic {unit.id}").fields]
        with_banner = [unit.id for unit in units if any("banner" in f.name.lower() for f in unit.living)]
        assert asked == with_banner
        assert 0 < len(asked) < len(units)


def test_a_field_that_has_text_stays_so_that_it_can_be_cleared(form):
    assert form("move", "beta", to="3,4")["fields"]["to"]["text"] == "3,4"


def test_a_hidden_unit_is_never_suggested(form, warledger, hoth):
    warledger("do", hoth, "hide gold")
    assert "gold" not in str(form("shoot", "beta", seat="empire")).casefold()


@pytest.mark.parametrize(("line", "texts"), [("shot", {}), ("shoot", {"rang": "9"})])
def test_an_unknown_verb_or_field_is_named(form, line, texts):
    with pytest.raises(NotUnderstood, match=r"shot|rang"):
        form(line, **texts)


def test_a_forms_line_can_be_submitted_as_it_is(form, hoth):
    filled = form("kill", "red", count="2")
    with seated(hoth) as battle:
        assert isinstance(battle.submit(Submission(filled["line"], filled["seen"])), Done)
        assert battle.view.units["red"].left == 8


def test_a_new_command_gets_its_entry_and_form_from_its_declaration(hoth, monkeypatch):
    class Dig(Command, frozen=True):
        """Dig a trench."""

        key = "Q"
        unit: Annotated[str, Word(UNIT, "The diggers.")]
        depth: Annotated[int, Key(number(1), "In feet.", counts_as=PLAY)] = 1

        def decide(self, draft):
            draft.headline("A trench is dug", self.unit)

    monkeypatch.setattr(opening, "all_commands", lambda b: {**hosting_commands.all_commands(b), "dig": Dig})
    with seated(hoth, "rebels") as battle:
        entry = as_json(battle.commands["dig"])
        dig = as_json(battle.forms.form("dig", "red", {"depth": "4"}))
    assert entry["key"] == "Q"
    assert entry["summary"] == "Dig a trench."
    assert entry["usage"] == "dig UNIT [depth=N]"
    assert dig["fields"]["depth"]["input"] == "number"
    assert dig["line"] == "dig red depth=4"


def test_a_player_has_the_referees_commands_only_to_propose_them(hoth, warledger):
    with seated(hoth, "rebels") as battle:
        assert "end" not in battle.commands
        warledger("do", hoth, "set referee=false")
        battle.refresh()
        assert "end" in battle.commands


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_form_of_every_game_opens_on_one_of_its_fields(rules, mapped):
    with seated(make_demo(rules, mapped=mapped)) as battle:
        for verb in (verb for verb, command in battle.commands.items() if command.input != "at once"):
            found = as_json(battle.forms.form(verb, battle.guide.likeliest_unit()))
            assert found["start"] in found["fields"], verb


def test_every_form_of_a_campaign_opens_on_one_of_its_fields():
    with seated(make_campaign_demo()) as campaign:
        for verb in (verb for verb, command in campaign.commands.items() if command.input != "at once"):
            found = as_json(campaign.forms.form(verb, "red"))
            assert found["start"] in found["fields"], verb


def test_a_line_is_completed_with_its_usage(form, hoth):
    with seated(hoth) as battle:
        found = as_json(battle.completions.prepare("shoot beta g")())
    assert found["start"] == len("shoot beta ")
    assert found["choices"] == ["gold"]
    assert found["usage"].startswith("shoot UNIT TARGET range=R")


def test_a_remote_seat_is_never_offered_the_hosts_files(hoth):
    with seated(hoth) as battle:
        assert battle.completions.prepare("reinforce e", lambda *_: ["empire.toml"])().choices == []
