import tomllib
from pathlib import Path

import pytest

from rules.games.registry import RULE_SETS
from tests.tracker.importing.samples import CARDS

SHEET = """Unit,Profile,Count,Cost,HP,Defense,Attack,Damage,Abilities
Dune Patrol,Scout,8,6,10,14,+5,10,"Stealth, Grenades 10"
Dune Patrol,"Anwe, Elder",1,28,80,18,10,20,Unique
Dune Watch,Scout,10,6,10,14,+5,10,"Stealth, Grenades 10"
"""


def imported(warledger, text, *flags, name="army.csv"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    Path("cards.csv").write_text(CARDS)
    result = warledger("import", name, "-o", "force.toml", "--overwrite", *flags)
    return result, tomllib.loads(Path("force.toml").read_text("utf-8")) if result.status < 2 else None


def listed(warledger, text):
    result, force = imported(warledger, text, "--cards", "cards.csv", name="list.txt")
    return result, force, [unit["figures"] for unit in force["units"]]


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        "My army;;\n;;\n" + SHEET.replace(",", ";").replace("; ", ", ") + ";;;\n\n",
        "sep=\t\n" + SHEET.replace(",", "\t").replace("\t ", ", "),
        SHEET.replace(
            "Unit,Profile,Count,Cost,HP,Defense", " UNIT ,model,Qty,Points,Hit_Points (max),defence"
        ),
        SHEET.replace('Dune Patrol,"Anwe', ',"Anwe').replace(
            '10,6,10,14,+5,10,"Stealth, Grenades 10"', "10.0"
        ),
        "".join(f",{row},\n" for row in SHEET.splitlines()) + ",Total,,19,136\n",
    ],
    ids=["clean", "windows", "mac", "semicolons", "tabs", "headings", "sparse", "margins"],
)
def test_a_sheet_gives_the_same_force_however_it_was_saved(warledger, text):
    result, force = imported(warledger, text)
    assert result.status == 0
    assert force["rules"] == "swm-mass"
    assert [(unit["name"], unit["figures"]) for unit in force["units"]] == [
        ("Dune Patrol", {"scout": 8, "anwe-elder": 1}),
        ("Dune Watch", {"scout": 10}),
    ]
    scout = {"name": "Scout", "cost": 6, "hp": 10, "defense": 14, "attack": 5, "damage": 10}
    assert force["profiles"]["scout"] == scout | {"abilities": ["Stealth", "Grenades 10"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            SHEET.replace(",18,", ",4(%),"),
            'line 3, Anwe, Elder in Dune Patrol: defense: "4(%)" is not a whole number',
        ),
        (SHEET.replace('"Anwe, Elder"', "Anwe, Elder"), 'line 3: "Unique" is beyond the last heading'),
        (SHEET.replace(",8,", ",1.234,"), 'line 2: "1.234" may mean 1234 or 1.234'),
        (SHEET.replace("Abilities", "Points"), 'columns "Cost" and "Points" mean the same'),
        (SHEET.replace("Damage", "Hurt"), "needs the column damage"),
        (SHEET.partition("\n")[2], "no row of headings"),
        (b"%PDF-1.7", "it is a PDF"),
        (SHEET + "x" * 6_000_000, "limit of 5 MB"),
    ],
    ids=range(8),
)
def test_a_sheets_mistake_is_named_with_its_place(warledger, text, cause):
    result, _ = imported(warledger, text, "--rules", "swm-mass")
    assert result.status == 2, result.err
    assert cause in result.err, result.err


def test_columns_with_no_place_are_owned_up_to_but_the_house_rules_keep_them(warledger):
    text = SHEET.replace("Abilities", "Painted by")
    assert 'no place for: "Painted by"' in imported(warledger, text)[0].out
    assert (
        imported(warledger, text, "--rules", "house")[1]["profiles"]["anwe-elder"]["painted_by"] == "Unique"
    )


def test_a_skirmish_sheet_may_copy_the_books_columns(warledger):
    _, force = imported(
        warledger, "Name,Number,Type,M,F,S,D,A,R,C,Mt\nMoorman,16,Infantry,6,3/4+,3,4(6),8,1,3,-\n"
    )
    assert [force["profiles"]["moorman"][key] for key in ("shoot", "shield_defence", "attacks")] == [4, 6, 8]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_template_imports_as_a_legal_force_with_nothing_left_out(warledger, rules):
    result, force = imported(warledger, warledger("template", rules).out)
    assert result.status == 0
    assert force["rules"] == rules
    assert "Left out" not in result.out


@pytest.mark.parametrize(
    "lines",
    [
        "Anwë, Elder [28]\n9-KR [8]\n" + "Dust Trooper [5]\n" * 8,
        "28 Anwe, Elder\n8 9-KR\n40 Dust Trooper x8",
        "1x anwe elder\n1 x 9-KR\n8x DUST TROOPER",
        "* Anwe, Elder (28)\n* 9-KR - 8 pts\n* Dust Trooper (x8) = 40",
        "Anwe [28]\r\n\r\n9-KR\r\n8 Dust Troopers",
    ],
    ids=range(5),
)
def test_a_list_is_read_however_it_was_posted(warledger, lines):
    result, force, units = listed(warledger, f"--Dust Devils--\n{lines}\n(76pts. 10 activations)\n")
    assert units == [{"anwë-elder": 1}, {"9-kr": 1}, {"dust-trooper": 8}]
    assert result.status == 0
    assert force["name"] == "Dust Devils"
    assert "list says" not in result.out
    assert force["profiles"]["anwë-elder"]["abilities"][-2:] == ["Force Leap", "Lightsaber Deflect"]


@pytest.mark.parametrize(
    ("lines", "squads"),
    [
        ("17x Dust Trooper", [{"dust-trooper": 9}, {"dust-trooper": 8}]),
        ("15x Dust Trooper\nDust Officer\n2x Dust Gunner", None),
        ("7x Dust Trooper\nAnwe, Novice", [{"dust-trooper": 7, "anwë-novice": 1}]),
        ("9x Dust Trooper\nDust Officer\n2x Dust Gunner\n2x Sand Runner", None),
    ],
)
def test_figures_are_formed_into_legal_squads(warledger, lines, squads):
    result, _, units = listed(warledger, lines)
    assert result.status == 0
    assert units == (squads or units)
    assert sum(sum(unit.values()) for unit in units) == sum(
        int(x.split("x ")[0]) if "x " in x else 1 for x in lines.split("\n")
    )


def test_a_list_that_cannot_be_legal_is_written_whole_and_says_why(warledger):
    result, _, units = listed(warledger, "3x Dust Trooper\nAnwe, Elder")
    assert result.status == 1
    assert "[squad-size]" in result.out
    assert units == [{"dust-trooper": 3}, {"anwë-elder": 1}]


def test_a_list_owns_up_to_its_guesses_and_to_what_it_could_not_find(warledger):
    result, force, _ = listed(warledger, "46 Warden x2\nSand Runer [21]\n30 Mystery Guest\nTotal: 97")
    assert force["profiles"]["warden"]["hp"] == 80
    assert force["profiles"]["sand-runner"]["speed"] == 12
    for words in (
        "taken as Sand Runner",
        "making 20 and not 21",
        '"30 Mystery Guest", as the card table has no',
        "add up to 66",
    ):
        assert words in result.out


def test_a_list_needs_a_card_table_and_sound_cards(warledger):
    assert "--cards" in imported(warledger, "8x Dust Trooper", name="list.txt")[0].err
    assert (
        'Misprint: hp: "??"'
        in imported(warledger, "Misprint", "--cards", "cards.csv", name="list.txt")[0].err
    )
    assert warledger("import", "-", "--cards", "cards.csv", stdin=b"8x Dust Trooper").status == 0


def test_names_match_in_any_spelling_and_a_missing_count_is_owned_up_to(warledger):
    result, force = imported(warledger, "unit,profile,count,move\nAlé,Scout,3,6.0\nALE\u0301,SCOUT.,,\n")
    assert force["units"] == [{"name": "Alé", "figures": {"scout": 4}}]
    assert force["profiles"] == {"scout": {"name": "Scout", "move": 6}}
    assert "Line 3, SCOUT., has no count" in result.out


@pytest.mark.parametrize(
    "text",
    [
        "Unit Name,No. of Models,Points Cost\nSpears,10,105 pts\nChief,1,45",
        "Unit,Size,Cost\nSpears,10,105\nChief,1,45\nTotal,,150",
        "Unit,Total Points\n10x Spears,105\nChief,45",
        "Unit,Models,Pts each,Total\nSpears,10,10,100\nChief,1,50,50",
    ],
)
def test_points_may_be_for_one_figure_or_for_the_whole_row(warledger, text):
    assert "2 units, 11 figures, 150 points" in imported(warledger, text)[0].out


def test_a_stale_cost_before_a_unique_is_not_a_count(warledger):
    assert listed(warledger, "28 Anwe, Elder\n9 9-KR")[2] == [{"anwë-elder": 1}, {"9-kr": 1}]


@pytest.mark.parametrize("slash", [" /", "/", " / "])
def test_costs_may_follow_a_slash_and_so_may_the_titles_total(warledger, slash):
    result, force, units = listed(warledger, f"Raiders{slash}36\n\nAnwe, Elder{slash}28\n9-KR{slash}8")
    assert force["name"] == "Raiders"
    assert units == [{"anwë-elder": 1}, {"9-kr": 1}]
    assert "no such name" not in result.out


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("12,Ghost,B,4,8,medium,0,0,0,0,Unique,4,", "card for Ghost: hp: 0 is too small"),
        ("12,Ghost,B,4,8,medium,10,14,4,10,Unique,Stealth,4,Haunt", 'line 13: "Haunt" is beyond'),
    ],
)
def test_one_bad_card_is_left_out_with_its_reason(take, card, reason):
    Path("cards.csv").write_text(CARDS + card)
    taken = take("Anwe, Elder [28]\nGhost [8]\n8x Dust Trooper", "--cards", "cards.csv")
    assert taken.points == [28, 40], taken.said
    assert reason in taken.said, taken.said
