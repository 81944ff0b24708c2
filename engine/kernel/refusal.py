"""How the engine says no."""

from ...events import AffrayError, Command


class Refused(AffrayError):
    """A command that is not legal. It has changed nothing. `choices` is what is legal now."""

    def __init__(self, code: str, reason: str, *rules: str) -> None:
        self.code = code
        self.reason = reason
        self.rules = rules
        self.choices: tuple[Command, ...] = ()

    def __str__(self) -> str:
        cited = f"; see {', '.join(self.rules)}" if self.rules else ""
        return f"{self.reason} [{self.code}{cited}]"
