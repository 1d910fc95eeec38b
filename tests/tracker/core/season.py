"""A campaign called spring, run from the shell."""

from pathlib import Path

from tests.forces import force

PLAYERS = ("ann", "bob", "cat", "dan")


class Club:
    def __init__(self, warledger):
        self.call = warledger

    def start(self, *more, players=PLAYERS):
        for name in players:
            Path(f"{name}.toml").write_text(
                force(name, **{f"{name}s": "trooper = 10", f"{name}-hero": "hero = 1"})
            )
        forces = (f"--force={name}.toml" for name in players)
        assert self.call("new", "spring", "--campaign", *forces, *more).err == ""
        return self

    def do(self, *lines, save="spring"):
        result = self.call("do", save, *lines)
        assert result.err == ""
        return result.out

    def error(self, line):
        return self.call("do", "spring", line).err

    def __getitem__(self, key):
        return self.call.json("show", "spring")[key]

    def unit(self, key, *fields):
        unit = next(each for each in self["units"] if each["id"] == key)
        return tuple(unit[field] for field in fields)

    @property
    def table(self):
        return [(row["side"], row["played"], row["points"]) for row in self["table"]]

    def ford(self):
        """Ann beats Bob. Her squad kills four and his hero, and loses one."""
        self.do("fight ann bob name=ford")
        self.do(
            "kill bobs 4 by=anns",
            "kill bob-hero by=anns",
            "kill anns",
            "score ann 2",
            "end winner=ann",
            save="ford",
        )
