"""A player who plays through a real OpenSSH client."""

import json


class Friend:
    """Keeps one connection open, and sends it command after command."""

    def __init__(self, client):
        self._client = client

    def ask(self, *lines):
        """The last line must print JSON."""
        self._client.stdin.write("".join(f"{line}\n" for line in lines))
        self._client.stdin.flush()
        text = ""
        while (line := self._client.stdout.readline()) != "}\n":
            assert line, lines
            text += line
        return json.loads(text[text.index("{\n") :] + "}")
