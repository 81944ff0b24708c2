"""For testing a ruleset, ours or yours. `affray.testing.machine` needs the `testing` extra."""

from .stage import Happened, Stage

__all__ = ["Happened", "Stage"]
