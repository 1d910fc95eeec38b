"""A round does the same whether it is typed slowly, typed ahead over a slow link, or pasted."""

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from tests.screen import tracker
from tests.terminal import PROGRAM, Terminal
from tracker.tui.escapes import keep_typed_escapes
from tracker.tui.keyboard import keys_of

# It has forms, a question, a refusal that is overruled, a page, the filter, and text that is full of hot keys.
ROUND = "i6 14\rsa=3\r\r?\x1b:note next, extra units\r'rex:activate boss\rofgo\rX2\r"
STEPS = [
    "Initiative: Empire 6, Rebels 14",
    "Red shoots Alpha: 3 hits",
    "Note: next, extra units",
    "Red loses",
    "Boss activates",
    "Gold loses 2",
]


async def slowly(screen):
    for key in keys_of(ROUND):
        await screen.send(key)


async def ahead(screen):
    await screen.send(*keys_of(ROUND))


async def pasted(screen):
    await screen.paste(ROUND)


@pytest.mark.parametrize("give", [slowly, ahead, pasted])
async def test_a_round_is_the_same_however_it_arrives(hoth, give):
    async with tracker(hoth) as screen:
        await give(screen)
        lines = [screen.main.opened.log_step(step).texts[0] for step in range(1, screen.ledger.step + 1)]
    assert len(lines) == len(STEPS)
    assert [text[: len(start)] for text, start in zip(lines, STEPS, strict=True)] == STEPS


def test_a_round_in_one_burst_on_a_real_terminal(hoth, warledger):
    with Terminal([PROGRAM, "open", str(hoth)]) as terminal:
        terminal.seconds_until("step 0")
        terminal.send(ROUND)
        terminal.seconds_until("Gold loses 2")
        terminal.settle(0.3)
        assert terminal.settle(0.7) == 0, "an idle screen sends nothing"
    assert warledger.json("show", hoth)["step"] == len(STEPS)


async def test_a_pasted_escape_or_backspace_works_in_a_prompt(hoth):
    async with tracker(hoth) as screen:
        await screen.paste("s\x1bNtyop\x7f\x7fpo\r")
        assert "#1 Note: typo" in screen.text


async def test_pasted_commands_need_no_colons(hoth):
    async with tracker(hoth) as screen:
        await screen.paste("initiative first=empire\n\nnote next, extra units\r\nkill gold 2\n")
        assert [screen.ledger.entry(step).verb for step in (1, 2, 3)] == ["initiative", "note", "kill"]
        assert screen.ledger.step == 3


async def test_lines_pasted_at_the_colon_are_each_a_command(hoth):
    async with tracker(hoth) as screen:
        await screen.press(":")
        await screen.paste("kill gold\nkill red")
        assert [len(screen.battle.units[key].living) for key in ("gold", "red")] == [9, 9]


async def test_pasted_commands_follow_a_rebound_key(hoth, home):
    (home / "config.toml").write_text('[keys]\nline = "f2"')
    async with tracker(hoth) as screen:
        await screen.paste("kill gold")
        await screen.press("f2")
        await screen.paste("kill gold\nkill red")
        assert [len(screen.battle.units[key].living) for key in ("gold", "red")] == [8, 9]


async def test_a_paragraph_pasted_in_a_note_stays_in_the_note(hoth):
    async with tracker(hoth) as screen:
        await screen.press("N")
        await screen.paste("first\nxx")
        await screen.press("enter")
        assert "#1 Note: first xx" in screen.text


async def test_a_huge_paste_is_refused_whole(hoth):
    async with tracker(hoth) as screen:
        await screen.paste("x" * 20_001)
        assert "over 20,000 characters" in screen.words("popup")
        assert screen.ledger.step == 0


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["9\x1b:a\x1b\x1b[A"], ["9", "escape", "colon", "a", "escape", "up"]),
        (["\x1b", "2", "\x1b", "\r"], ["escape", "2", "escape", "enter"]),
        (["\x1b", "[A"], ["up"]),
        (["\x1bb"], ["ctrl+left"]),
    ],
)
def test_an_escape_is_kept_whatever_follows_it(reads, keys):
    keep_typed_escapes()
    parser = XTermParser()
    found = [event for data in reads for event in parser.feed(data)]
    assert [event.key for event in found if isinstance(event, events.Key)] == keys


@pytest.mark.parametrize("text", ["s\x1bx", "\x1b[31mred\x1b[0m x", "s\x1b"])
def test_no_key_leaks_from_a_paste_that_holds_an_escape(text):
    keep_typed_escapes()
    pasted, key = XTermParser().feed(f"\x1b[200~{text}\x1b[201~u")
    assert pasted.text == text
    assert key.key == "u"
