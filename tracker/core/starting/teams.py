"""The teams of a new battle, while they are being chosen."""

from collections.abc import Collection, Sequence

from rules.forces.survivors import own_figures
from rules.parts.commands.teams import USUAL_NAMES
from rules.state.battle import Battle, side_title
from rules.state.errors import NotUnderstood
from rules.state.phrases import slug

NamedTeams = Sequence[tuple[str, Sequence[str]]]  # each team's name and sides, as typed


def by_name(teams: NamedTeams) -> dict[str, Sequence[str]]:
    """Each team's sides by its name. A name that is given twice is refused."""
    found: dict[str, Sequence[str]] = {}
    for name, sides in teams:
        if name in found:
            raise NotUnderstood(f"Two teams are called {side_title(name)}.")
        found[name] = sides
    return found


def surviving_sides(battle: Battle) -> list[str]:
    """The sides that have a figure left to bring to the next battle."""
    figures = own_figures(battle)
    left = {unit.side for unit in battle.units.values() if any(each.alive for each in figures[unit.id])}
    return [side for side in battle.sides if side in left]


class TeamChoices:
    """The team that has been typed or picked for each side. A side that has none fights alone."""

    def __init__(self, before: Battle | None) -> None:
        """The choices start as they were in the battle `before`, if there was one."""
        kept = [team for team in before.teams.values() if team.sides != (team.id,)] if before else []
        self.names = {side: team.title for team in kept for side in team.sides}
        self._has_kept = bool(self.names)

    def offered(self, sides: Collection[str], side: str) -> list[str]:
        """The names to pick from for one side: the usual ones, and any that another side has."""
        usual = (name for name in USUAL_NAMES if slug(name) not in sides)
        others = (self.names.get(each, "").strip() for each in sides if each != side)
        return list({slug(name): name for name in (*usual, *others) if name}.values())

    def teams(self, sides: Collection[str]) -> dict[str, list[str]]:
        """The teams that these sides make, by name. Capitals and spaces in a name make no difference."""
        found: dict[str, list[str]] = {}
        for side in sides:
            name = self.names.get(side, "").strip()
            if name or self._has_kept:  # with no teams given, the last battle's would stay
                found.setdefault(slug(name) or name or side, []).append(side)
        return found
