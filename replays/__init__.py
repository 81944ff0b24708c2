"""Whole fights: scenario files, loading and saving, verifying and simulating."""

from .odds import WhatIf, what_if
from .saving import TornLog, load, save
from .scenarios import read_scenario, starter_scenario
from .simulation import Results, simulate
from .verification import Report, verify

__all__ = [
    "Report",
    "Results",
    "TornLog",
    "WhatIf",
    "load",
    "read_scenario",
    "save",
    "simulate",
    "starter_scenario",
    "verify",
    "what_if",
]
