"""The Textual driver of a player's session, which talks to the relay on standard input and output."""

import os

from textual.drivers.web_driver import WebDriver


class SessionDriver(WebDriver):
    def say_showing(self, battle_id: str) -> None:
        """Tells the server which battle is on screen, if any."""
        self.write_meta({"showing": battle_id})

    def run_input_thread(self) -> None:
        """Ends the process when the keys' pipe closes, as it does however the server has ended."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            os._exit(1)
