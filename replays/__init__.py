"""Whole fights: scenario files, loading and saving, verifying and simulating."""

from .saving import TornLog, load, save
from .scenarios import read_scenario, starter_scenario
from .simulation import Results, simulate
from .verification import Report, verify

__all__ = [
    "Report",
    "Results",
    "TornLog",
    "load",
    "read_scenario",
    "save",
    "simulate",
    "starter_scenario",
    "verify",
]
