"""Bounds on what a file may hold, all well above real use."""

MAX_INTEGER = 2**53 - 1  # the last integer that every language holds exactly
MAX_LOG_BYTES = 64 * 2**20
MAX_SCENARIO_BYTES = 2 * 2**20
MAX_NESTING = 16
MAX_FIGHTERS = 1000
MAX_COORDINATE = 100_000
MAX_NAME = 100
MAX_TEXT = 2000
MAX_LIST = 1000
MAX_SIDES = 10_000
