"""A force as the builder holds it."""

from pathlib import Path

from saves.library.forces import load_force_file
from tests.tracker.samples import AMBUSHER, SCOUTS
from tracker.core.library.draft_checks import check_draft
from tracker.core.library.drafts import ForceDraft


def test_the_builder_keeps_a_forces_own_abilities():
    Path("a.toml").write_text(SCOUTS + AMBUSHER)
    force = load_force_file("a.toml")
    assert check_draft(ForceDraft.of(force)).force.abilities == force.abilities
