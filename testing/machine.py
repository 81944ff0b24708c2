"""The properties that every ruleset must have, as one Hypothesis state machine."""

import sys
from collections.abc import Sequence
from random import Random

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from ..engine import Action, Prompt, Scenario, Whim
from ..engine.internal import glimpsed_fields, random_bot
from ..events.codec.shapes import fields_of
from ..replays import starter_scenario
from .properties import FORMS, CheckedFight, check_fight
from .shrinking import shrunk_test
from .variety import varied, wild_command, wild_ruling

__all__ = ["FightMachine", "check_fight", "check_ruleset", "stubborn"]

_CHANCE = st.integers(0, 2**32).map(Random)
_MUST_BE_TRIED = {"join", "leave", "yield", "retract", "place", "timeout"}


def stubborn(prompt: Prompt, whim: Whim) -> Action:
    """The random bot, but it never flees, so that its fights get somewhere."""
    return random_bot(prompt, whim, avoid=("flee",))


class FightMachine(RuleBasedStateMachine, CheckedFight):
    """Does random things to a checked fight."""

    scenarios: Sequence[Scenario]
    ruled: set[str]  # the verbs of `wild_ruling` that were accepted, over all fights
    latest: CheckedFight | None = None

    @initialize(chance=_CHANCE)
    def start(self, chance: Random) -> None:
        type(self).latest = None
        scenario, seed = varied(chance.choice(self.scenarios), chance), chance.randrange(2**32)
        type(self).latest = self
        self.open(scenario, seed)

    @rule(chance=_CHANCE)
    def bots_play(self, chance: Random) -> None:
        keen = chance.random()
        for _ in range(chance.randint(1, 20)):
            if not self.fight.over:
                self.play(self.fight.suggest("tactical" if chance.random() < keen else stubborn))

    @rule(chance=_CHANCE)
    def every_offered_choice_is_accepted(self, chance: Random) -> None:
        fight = self.fight
        self.check_choices()
        for prompt in fight.prompts:
            for choice in chance.sample(prompt.choices, min(8, len(prompt.choices))):
                self.rehearse(choice, chance.randrange(2**32))
        if not fight.over:
            self.play(chance.choice(fight.prompts[0].choices))

    @rule(chance=_CHANCE)
    def what_is_neither_listed_nor_in_range_is_refused(self, chance: Random) -> None:
        for _ in range(6):
            if action := self.attempt(wild_command(self.fight, chance)):
                self.play(action)

    @rule(chance=_CHANCE)
    def someone_joins_leaves_yields_or_is_ruled_on(self, chance: Random) -> None:
        if self.fight.over and len(self.fight.commits) > 1 and chance.random() < 0.7:
            # Or a game of short fights would be ruled on only after the end.
            self.play({"by": "referee", "do": "retract", "to": 1, "reason": "a test"})
        if action := self.attempt(wild_ruling(self.fight, chance)):
            self.ruled.add(action.do)
            self.play(action)

    @rule(form=st.sampled_from(FORMS))
    def it_is_saved_and_loaded(self, form: str) -> None:
        self.reload(form)

    @invariant()
    def nothing_but_play_leaves_a_trace(self) -> None:
        self.check_state()

    def teardown(self) -> None:
        if hasattr(self, "folded") and not any(sys.exc_info()):
            self.finish()


def _rule_until_all_are_tried(machine: type[FightMachine]) -> None:
    """Hypothesis may leave a verb out by chance, which is no fault of the game's."""
    for chance in map(Random, range(30)):
        if machine.ruled >= _MUST_BE_TRIED:
            return
        table = machine()
        table.start(chance)
        for _ in range(15):
            table.someone_joins_leaves_yields_or_is_ruled_on(chance)
            table.check_state()
        table.finish()


def check_ruleset(
    rules: str, scenarios: Sequence[Scenario] = (), fights: int = 30, steps: int = 30
) -> None:
    """Runs the machine on the ruleset's starter scenario and any others. It is seeded.

    A failure carries a note: a short test, made with `check_fight`, that fails in the same way.
    """
    starter = starter_scenario(rules)
    ruleset = starter.ruleset
    for kind, template in (*ruleset.glimpses.items(), *ruleset.victim_glimpses.items()):
        shown = set(glimpsed_fields(template))
        assert shown <= set(fields_of(kind)), f"the glimpse of {kind.kind} names no field of it"
    ruled: set[str] = set()
    machine: type[FightMachine] = type(
        "Machine", (FightMachine,), {"scenarios": [starter, *scenarios], "ruled": ruled}
    )
    seeded = settings(
        max_examples=fights,
        stateful_step_count=steps,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        print_blob=False,
        # The machine's inputs are seeds, which neither shrink nor tell a reader anything.
        phases=[Phase.generate],
        verbosity=Verbosity.quiet,
    )
    try:
        run_state_machine_as_test(machine, settings=seeded)
        _rule_until_all_are_tried(machine)
    except Exception as failure:
        if machine.latest:
            failure.add_note(shrunk_test(machine.latest, failure))
        raise
    untried = _MUST_BE_TRIED - ruled
    assert not untried, f"no {', '.join(sorted(untried))} was accepted, so it went untested"
