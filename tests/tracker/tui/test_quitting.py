from tests.screen import tracker


async def test_leaving_can_be_confirmed_over_a_page(hoth):
    async with tracker() as screen:
        await screen.press("enter", "v")
        hoth.unlink()
        assert await screen.shows("NOT SAVED")
        await screen.press("ctrl+c")
        assert "has not been written again" in screen.words("popup")
        await screen.press("q")
        assert screen.app._exit
