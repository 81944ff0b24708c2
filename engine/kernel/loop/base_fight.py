"""What a logged fight and an unlogged rehearsal share: prompts, bots and scripts."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from ....events import BadInput, Command, Event
from ..commands.common import Start
from ..dice.source import DiceSource
from ..dice.typed import Dice, Typed
from ..model.action import HOST, Action
from ..model.bots import BOTS, EVERY_SIDE, Bots, Whim, random_bot
from ..model.prompt import Prompt
from ..model.refusal import Refused
from ..model.state import State
from ..reading.faults import Invalid
from ..ruleset import Ruleset
from ..scenario import Scenario, split_dice
from .command_reader import AnyCommand, is_exact, malformed, read_command, spelt_out
from .play import Play
from .script import ScriptRun, play_script


class BaseFight:
    def __init__(self, scenario: Scenario, state: State[Any], source: DiceSource) -> None:
        self.scenario = scenario
        self._play = Play(scenario.ruleset, state, source, scenario.max_rounds)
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
    def events(self) -> list[Event]:
        raise NotImplementedError

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        play = self._play
        asking = self._state_now(), play.ruleset, self._open_state_now()
        return tuple([Prompt(who, play.phase, *asking) for who in play.waiting])

    def _open_state_now(self) -> Callable[[], State[Any]] | None:
        return None

    def _state_now(self) -> Callable[[], State[Any]]:
        return lambda: self._play.state

    def read(self, command: AnyCommand) -> tuple[Action, tuple[Typed, ...] | None]:
        """A table or a line of words as a typed command, and its dice. It may yet be illegal."""
        play, given = self._play, command.as_dict() if isinstance(command, Command) else command
        if is_exact(given, play.ruleset):
            return read_command(play.ruleset, play.state, given), None
        try:
            step = split_dice(given)
            asked = next(iter(play.waiting), None)
            table = spelt_out(play.ruleset, play.state, step.command, asked)
            return read_command(play.ruleset, play.state, self._completed(table)), step.dice
        except Invalid as error:
            raise malformed(error) from None

    def _completed(self, table: Mapping[str, Any]) -> Mapping[str, Any]:
        return table

    def submit(self, command: AnyCommand, *, dice: Dice | None = None) -> tuple[Event, ...]:
        raise NotImplementedError

    def suggest(
        self, bot: Bots = "tactical", prompt: Prompt | None = None, *, blind: bool = False
    ) -> Action:
        """What a bot would answer to a prompt, by default the first. This changes nothing.

        A `blind` bot reads only what the fighter's side knows, as one that plays for a seat must.
        """
        play = self._play
        if blind and (prompt or play.waiting):
            return self._suggest_blind(bot, prompt or self.prompts[0])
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
        return bot(prompt, Whim(play.dice.fight_id, self._count))

    def _suggest_blind(self, bot: Bots, prompt: Prompt) -> Action:
        if (known := prompt.known) is self.state:
            return self.suggest(bot, prompt)
        try:
            guess = self.suggest(bot, Prompt(prompt.who, self._play.phase, lambda: known))
            return self._play.allow(guess)
        except (Refused, LookupError, ValueError):  # what it does not know has misled it
            return prompt.default

    def play_out(self, bot: Bots = "tactical") -> Self:
        """Lets bots finish the fight."""
        while not self._play.state.over:
            self.submit(self.suggest(bot))
        return self

    def play_script(self, bot: Bots | None = None, *, fill_defaults: bool = False) -> ScriptRun:
        """Opens a fight from `create`, and plays as much of its script as the rules allow."""
        dice, steps = self.scenario.dice, self.scenario.script
        return play_script(self, Start(HOST), dice, steps, bot, fill_defaults=fill_defaults)
