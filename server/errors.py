"""How a campaign says no, apart from the rules' own `Refused`. Nothing has changed."""

from ..events import AffrayError


class Denied(AffrayError):
    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} [{self.code}]"


class Unauthorized(Denied):
    """The token opens no seat of this fight."""


class Forbidden(Denied):
    """That is not for this seat to do or see."""


class UnknownFight(Denied):
    """The campaign has no fight with that id."""


class Stale(Denied):
    """The fight is no longer as the caller saw it. `commits` is its count now."""

    def __init__(self, code: str, reason: str, commits: int) -> None:
        super().__init__(code, reason)
        self.args = (code, reason, commits)
        self.commits = commits
