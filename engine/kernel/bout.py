"""What a logged fight and an unlogged rehearsal share: prompts, bots and scripts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from ...events import BadInput, Command, Event
from ...events.derive import seeded_id, seeded_secret
from ...events.limits import MAX_INTEGER
from .action import Action
from .bots import Bot, Whim, random_bot
from .commands import HOST, Start
from .dice import Cup, TypedDice
from .faults import Fault, Invalid
from .orders import read_command
from .play import Play
from .prompt import Prompt
from .refusal import Refused
from .ruleset import Ruleset
from .scenario import Scenario
from .state import State

BOTS = ("tactical", "random")
EVERY_SIDE = ""  # the key for sides that a mapping of bots does not name
Bots = str | Bot | Mapping[str, str | Bot]  # one for everyone, or one for each side
Order = Command | Mapping[str, Any]
Dice = TypedDice | Sequence[int | str]


class Bout:
    def __init__(self, scenario: Scenario, state: State[Any], cup: Cup) -> None:
        self.scenario = scenario
        self._play = Play(scenario.ruleset, state, cup, scenario.max_rounds)
        self._count = 0

    @property
    def ruleset(self) -> Ruleset:
        return self.scenario.ruleset

    @property
    def state(self) -> State[Any]:
        """The present. It changes in place as the fight goes on: read it, and do not write."""
        return self._play.state

    @property
    def over(self) -> bool:
        return self._play.state.over

    @property
    def winner(self) -> str | None:
        """The winning side; None for a draw, or while the fight goes on."""
        return self._play.state.winner

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        play = self._play
        return tuple([Prompt(who, play.phase, self._state_now()) for who in play.waiting])

    def _state_now(self) -> Callable[[], State[Any]]:
        return lambda: self._play.state

    def submit(self, command: Order, *, dice: Dice | None = None) -> tuple[Event, ...]:
        raise NotImplementedError

    def suggest(self, bot: Bots = "tactical", prompt: Prompt | None = None) -> Action:
        """What a bot would answer to a prompt, by default the first. This changes nothing."""
        play = self._play
        if prompt is None:
            if not play.waiting:
                raise Refused("not-waiting", "nobody is being asked anything", "engine.prompt")
            prompt = Prompt(play.waiting[0], play.phase, self._state_now())
        if play.state.pledges:
            return prompt.default
        if not isinstance(bot, str) and isinstance(bot, Mapping):
            bot = bot.get(play.state.fighters[prompt.who].side, bot.get(EVERY_SIDE, "tactical"))
        if isinstance(bot, str):
            if bot not in BOTS:
                raise BadInput(f"unknown bot {bot!r}; choose from {', '.join(BOTS)}")
            bot = random_bot if bot == "random" else play.ruleset.tactical
        return bot(prompt, Whim(play.cup.fight_id, self._count))

    def play_out(self, bot: Bots = "tactical") -> Self:
        """Lets bots finish the fight."""
        while not self._play.state.over:
            self.submit(self.suggest(bot))
        return self

    def _open(self, script: bool, bot: Bots | None) -> Self:
        scenario, place = self.scenario, "dice"
        dice, given_at = TypedDice(scenario.dice), place

        def spent() -> None:
            if dice:
                raise Invalid(Fault((given_at,), f"typed dice were left over: {dice.listed()}"))

        try:
            self.submit(Start(HOST), dice=dice)
            for number, step in enumerate(scenario.script if script else (), 1):
                place = f"script step {number}"
                if step.dice is not None:
                    spent()
                    dice, given_at = TypedDice(step.dice), place
                self.submit(step.command, dice=dice)
            while bot is not None and dice and len(self.state.stack) > 1:
                self.submit(self.suggest(bot), dice=dice)
        except Refused as refusal:
            raise Invalid(Fault((place,), refusal.with_what_is_legal())) from refusal
        if script:
            spent()
        return self


def check_seed(seed: int) -> int:
    if type(seed) is not int or abs(seed) > MAX_INTEGER:
        raise BadInput("a seed must be a whole number, smaller than 2^53")
    return seed


class Rehearsal(Bout):
    """The same rules with no log, for playing many fights fast. It cannot undo a failed command.

    With a fight's seed, it goes just as that fight does.
    """

    def __init__(self, scenario: Scenario, seed: int, state: State[Any] | None = None) -> None:
        cup = Cup("mixed", seeded_id(check_seed(seed)), seed, seeded_secret(seed, 0))
        super().__init__(scenario, state or scenario.opening_state(), cup)
        self._play.advance()

    @classmethod
    def start(cls, scenario: Scenario, seed: int, bot: Bots | None = None) -> Self:
        return cls(scenario, seed)._open(True, bot)

    @property
    def commands(self) -> int:
        return self._count

    @property
    def events(self) -> list[Event]:
        return self._play.events

    def submit(self, command: Order, *, dice: Dice | None = None) -> tuple[Event, ...]:
        play = self._play
        if not isinstance(command, Action):
            assert isinstance(command, Mapping)
            command = read_command(play.ruleset, play.state, command)
        if command.do == "retract":
            raise Refused("no-history", "a simulation keeps no log to retract in", "engine.referee")
        play.cup.typed = dice if dice is None or isinstance(dice, TypedDice) else TypedDice(dice)
        before = len(play.events)
        play.allow(command).perform(play)
        play.advance()
        self._count += 1
        return tuple(play.events[before:])
