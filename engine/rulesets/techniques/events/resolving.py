"""An action runs its course, and its effects fall."""

from typing import Literal

from attrs import frozen

from ....kernel import Event, Roll, Who
from ..state import Act, Melee
from ..technique import Condition, Stat

# Resolving


@frozen
class TookEffect(Event):
    """Nothing has stopped the technique. Its effects on the initiator follow."""

    def evolve(self, state: Melee) -> None:
        state.stack[-1].offered = []


@frozen
class Hit(Event):
    """With no roll, none was needed."""

    who: Who
    target: Who
    roll: Roll | None


@frozen
class Missed(Event):
    who: Who
    target: Who
    roll: Roll

    def evolve(self, state: Melee) -> None:
        state.stack[-1].offered = []


def _next_target(state: Melee) -> None:
    act: Act = state.stack[-1]
    for use in act.until_settled:
        state.stop_running(use)
    act.targets, act.offered, act.until_settled = act.targets[1:], [], []


@frozen
class Settled(Event):
    """One target is dealt with, and the instant Counters to its roll end."""

    def evolve(self, state: Melee) -> None:
        _next_target(state)


@frozen
class Skipped(Event):
    """The target went out of the fight, or of the weapon's reach, before its roll."""

    target: Who

    def evolve(self, state: Melee) -> None:
        _next_target(state)


@frozen
class Resolved(Event):
    """The action is over, and what was instant ends. A Counter's waits on what it answers."""

    cut_short: bool

    def evolve(self, state: Melee) -> None:
        act: Act = state.stack[-1]
        for use in act.until_settled + act.until_resolved:
            state.stop_running(use)
        running = state.running.get(act.use)
        if running and state.world.by_name[running.technique].duration == "instant":
            if act.trigger is None:
                state.stop_running(act.use)
            elif act.trigger == "foe-initiates":
                state.stack[-2].until_resolved.append(act.use)
            else:
                state.stack[-2].until_settled.append(act.use)


# Effects


@frozen
class Modified(Event):
    who: Who
    technique: str
    stat: Stat
    amount: int

    def evolve(self, state: Melee) -> None:
        state.lay(state.fighters[self.who], (self.stat, self.amount))


@frozen
class Afflicted(Event):
    who: Who
    technique: str
    condition: Condition

    def evolve(self, state: Melee) -> None:
        state.lay(state.fighters[self.who], (self.condition, 1))


@frozen
class Healed(Event):
    """`non_lethal` and `lethal` are the damage removed."""

    who: Who
    roll: Roll
    non_lethal: int
    lethal: int

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        fighter.non_lethal -= self.non_lethal
        fighter.lethal -= self.lethal


@frozen
class DamageRolled(Event):
    who: Who
    roll: Roll


@frozen
class Hurt(Event):
    who: Who
    dr: int
    damage: int
    non_lethal: bool

    def evolve(self, state: Melee) -> None:
        fighter = state.fighters[self.who]
        if self.non_lethal:
            fighter.non_lethal += self.damage
        else:
            fighter.lethal += self.damage
        state.last_damage_round = state.round


@frozen
class WentDown(Event):
    who: Who
    fate: Literal["dead", "unconscious"]

    def evolve(self, state: Melee) -> None:
        state.put_out(state.fighters[self.who], self.fate)
