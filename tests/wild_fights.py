"""Fights that use everything a log can hold, for the soak and the fuzzers."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random
from unittest import mock

from project import GOLDEN, ROOT, examples
from signed_fights import Sitting

from affray.engine import Fight, Invalid, Refused, Scenario, find_ruleset
from affray.engine.internal import HOST
from affray.events import read_log
from affray.replays import read_scenario
from affray.server import REFEREE, Campaign, Forbidden
from affray.server.orders import as_signed
from affray.testing.machine import stubborn
from affray.testing.variety import varied, wild_command, wild_ruling

BOTS = ("tactical", "tactical", stubborn, "random")


def seeded_secrets(seed):
    """Within it, keys, salts and ids are the same on every run."""
    chance = Random(seed)
    return mock.patch("secrets.token_bytes", lambda size=None: chance.randbytes(size or 32))


def furnished(table, chance):
    """The table with walls, a group that is made from a template, and a latecomer."""
    first, foe = table["fighters"][0], table["fighters"][-1]

    def near(sheet, reach):
        return [part + chance.randint(-reach, reach) for part in sheet["at"]]

    def line():
        x, y = near(first, 4)
        return {"from": [x + 0.5, y + 0.5], "to": [x + 0.5 + chance.randint(0, 3), y - 2.25]}

    template = {key: foe[key] for key in foe if key not in ("id", "at")}
    group = {"id": "mob", "like": "extra", "count": 2, "at": near(foe, 5)}
    late = {"id": "straggler", "like": "extra", "arrives": 2, "at": near(first, 5)}
    return table | {
        "walls": [near(foe, 6), *(line() for _ in range(chance.randint(1, 3)))],
        "templates": {"extra": template | {"hidden": chance.random() < 0.3}},
        "fighters": [*table["fighters"], *chance.sample([group, late], chance.randint(1, 2))],
    }


@cache
def wild_scenario(rules, variant):
    """Every fifth variant is of revision 1, and every third is furnished."""
    chance = Random(variant)
    example = read_scenario(examples(rules)["duel" if variant % 4 else "skirmish"])
    revision = find_ruleset(rules).revision if variant % 5 else 1
    table = example.to_mapping() | {"script": [], "dice": [], "revision": revision}
    try:
        base = Scenario.from_mapping(table)
    except Invalid:  # the example has a field that revision 1 lacks
        base = Scenario.from_header(read_log(GOLDEN / rules / "revision-1" / "duel.affray").header)
    scenario = varied(base, chance)
    for _ in range(0 if variant % 3 else 10):
        with suppress(Invalid):  # a wall fell on a fighter
            table = furnished(scenario.to_mapping(), chance)
            return Scenario.from_mapping(table, revision=revision)
    return scenario


@cache
def released_fights(rules):
    """Fights in format 1 that can go on from any commit, since their dice come from a seed."""
    paths = [
        *sorted((GOLDEN / rules / "revision-1").glob("*.affray")),
        *sorted((ROOT / "tests" / "released" / "0.1.0" / "logs" / rules).glob("wild-*.affray")),
    ]
    logs = (log for log in map(read_log, paths) if log.header.seed is not None)
    return [Fight.from_log(log) for log in logs if log.header.dice_mode != "table"]


def resumed(rules, chance):
    """A fight that the first release began, cut off early."""
    while True:
        fight = chance.choice(released_fights(rules)).until(chance.randint(1, 30))
        if not fight.over and not fight.state.pledges:
            return fight


def wild_step(fight, chance, wildness=0.11):
    """A command, and whether it has to be legal."""
    if chance.random() >= wildness:
        return fight.suggest(chance.choice(BOTS)), True
    return (wild_ruling if chance.random() < 0.75 else wild_command)(fight, chance), False


class WildSitting(Sitting):
    """Two players sign, and leave standing orders. The referee meddles, and witnesses answer."""

    def __init__(self, scenario, chance, witnesses):
        self.chance, self.counts = chance, Counter()
        table = scenario.to_mapping() | {"revision": scenario.ruleset.revision}
        signers = [sheet.id for sheet in scenario.fighters[:2]]
        campaign = Campaign(":memory:", clock=lambda: 1_800_000_000)
        super().__init__(table, witnesses, signers, campaign)
        self.start()

    def order(self, who, reactions):
        fight = self.fight
        commits, order = len(fight.commits), as_signed(fight.ruleset, reactions)
        signature = self.players[who].sign_order(who, order, commits, fight.head)
        proof = {"signature": signature, "expected_commits": commits}
        self.campaign.set_order(self.id, who, reactions, by=self.token(who), **proof)

    def step(self):
        """Gives False, and does nothing, once the fight is over."""
        fight, chance = self.fight, self.chance
        if fight.over:
            return False
        command, is_legal = wild_step(fight, chance)
        who = command.by if is_legal else command["by"]
        try:
            if chance.random() < 0.05:
                is_legal = False
                self.order(chance.choice(list(self.players)), chance.choice(["default", "ask"]))
            elif who in self.players:
                self.send(who, command)
            else:
                is_seat = who in (HOST, *fight.state.fighters)
                self.campaign.submit(self.id, who if is_seat else REFEREE, command)
        except (Refused, Forbidden):
            assert not is_legal, "a bot's choice was refused"
            assert self.fight.head == fight.head
            self.counts["refusals"] += 1
        if self.witnesses and chance.random() < 0.01 and self.fight.question:
            with suppress(Refused):  # it was excused before
                self.campaign.excuse(self.id, 1, "asleep", by=REFEREE)
        self.attend()
        return True

    def play(self, most):
        """The referee ends it after so many steps."""
        if all(self.step() for _ in range(most)) and not self.fight.over:
            self.campaign.submit(self.id, REFEREE, {"by": REFEREE, "do": "end", "reason": "late"})
        return self.attend()

    @property
    def kept(self):
        """What every player and witness holds."""
        files = (line for player in self.players.values() for line in player.file)
        return [*files, *(witness.record for witness in self.witnesses.values())]
