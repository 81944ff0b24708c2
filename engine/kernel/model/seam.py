"""Seams: the rules that an earlier revision, or a table's own variant, may replace."""

import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

Overrides = Mapping[str, Callable[..., Any]]  # by rule id


class _Ruled(Protocol):
    @property
    def rule_overrides(self) -> Overrides: ...


S = TypeVar("S", bound=_Ruled)
P = ParamSpec("P")
R = TypeVar("R")


class Seam(Generic[S, P, R]):
    """Call it as the function that it was made from. Its first argument is the state or the play.

    It runs that fight's override of its rule if there is one, and otherwise `today`.
    """

    def __init__(self, rule: str, today: Callable[Concatenate[S, P], R]) -> None:
        self.rule = rule
        self.today = today

    if TYPE_CHECKING:

        def __call__(self, fight: S, /, *arguments: P.args, **keywords: P.kwargs) -> R: ...

    else:  # the arguments are passed on as they came, which is quicker than parting them

        def __call__(self, /, *arguments, **keywords):
            return arguments[0].rule_overrides.get(self.rule, self.today)(*arguments, **keywords)

    def in_force(self, fight: S) -> Callable[Concatenate[S, P], R]:
        """The function that a call would run, for a loop that makes many."""
        return fight.rule_overrides.get(self.rule, self.today)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.today).parameters)

    @property
    def about(self) -> str:
        return " ".join(inspect.cleandoc(self.today.__doc__ or "").split())

    def check_override(self, override: Callable[..., Any]) -> None:
        """Raises `ValueError` now, for what would otherwise fail in the middle of a fight."""
        wanted = f"the override of {self.rule} must be"
        # A what-if sends its state to other processes, which find a function by its name.
        if "<" in getattr(override, "__qualname__", ""):
            raise ValueError(f"{wanted} a function with a name, at the top level of its module")
        try:
            inspect.signature(override).bind(*self.parameters)
        except TypeError:
            raise ValueError(f"{wanted} a function of ({', '.join(self.parameters)})") from None


def seam(rule: str) -> Callable[[Callable[Concatenate[S, P], R]], Seam[S, P, R]]:
    """Makes a function the seam of that rule. List it in the ruleset's `seams`."""
    return lambda today: Seam(rule, today)
