"""Whose work the server does next. Jobs wait on gates, and the CPU's clock is a stand-in."""

import asyncio
import sys
import threading
from functools import wraps

from affray.server.web.turns import Kind, Turns


def in_a_loop(test):
    return wraps(test)(lambda: asyncio.run(asyncio.wait_for(test(), 30)))


class Bench:
    """An item is a name. `slow` ones cost a second, `usual` ones 5 ms, and `held` ones wait."""

    def __init__(self):
        self.taken, self.gate, self._spent = [], threading.Event(), threading.local()
        self.turns = Turns(lambda fight: fight != "crowd", self._cpu_time)
        self.read = Kind(self._run)
        self.command = Kind(self._run, shared=True)

    def _cpu_time(self):
        return getattr(self._spent, "seconds", 0)

    def _run(self, items):
        self.taken.append(list(items))
        costs = (1 if "slow" in item else 0.005 if item == "usual" else 0 for item in items)
        self._spent.seconds = self._cpu_time() + sum(costs)
        if any("held" in item for item in items):
            assert self.gate.wait(30)
        return [KeyError(item) if item == "bad" else item for item in items]

    async def commands(self, **items):
        """Gives the turns that they went in."""
        self.taken.clear()
        await asyncio.gather(*(self.turns.add(f, self.command, it) for f, it in items.items()))
        return sorted(self.taken)


@in_a_loop
async def test_a_fight_with_any_number_of_jobs_holds_one_thread_and_no_other_fight():
    bench = Bench()
    crowd = [bench.turns.add("a", bench.read, "held") for _ in range(100)]
    assert await bench.turns.add("b", bench.read, "view") == "view"
    assert bench.taken.count(["held"]) <= 1
    bench.gate.set()
    assert await asyncio.gather(*crowd) == ["held"] * 100


@in_a_loop
async def test_a_table_s_command_waits_for_one_turn_of_its_readers():
    bench = Bench()
    readers = [bench.turns.add("a", bench.read, "view") for _ in range(20)]
    await asyncio.gather(*readers, bench.turns.add("a", bench.command, "attack"))
    assert bench.taken.index(["attack"]) == 1


@in_a_loop
async def test_small_fights_share_a_turn_and_a_crowd_goes_alone():
    assert await Bench().commands(a="a", crowd="c", b="b") == [["a", "b"], ["c"]]


@in_a_loop
async def test_after_a_slow_shared_turn_its_fights_go_alone():
    bench = Bench()
    assert await bench.commands(a="slow", b="b") == [["slow", "b"]]
    assert await bench.commands(a="a", b="b", c="c", d="d") == [["a"], ["b"], ["c", "d"]]


@in_a_loop
async def test_a_full_turn_of_usual_jobs_sends_no_fight_apart():
    bench, items = Bench(), {f"fight {n}": "usual" for n in range(64)}
    for _ in range(2):
        assert await bench.commands(**items) == [["usual"] * 64]


@in_a_loop
async def test_any_number_of_slow_fights_leave_threads_for_a_quick_one():
    bench, fights = Bench(), [f"slow {n}" for n in range(40)]
    await asyncio.gather(*(bench.turns.add(fight, bench.read, "slow") for fight in fights))
    held = [bench.turns.add(fight, bench.read, "held") for fight in fights]
    assert await bench.turns.add("quick", bench.read, "view") == "view"
    assert bench.taken.count(["held"]) <= 2
    bench.gate.set()
    await asyncio.gather(*held)


@in_a_loop
async def test_an_error_or_a_cancelled_request_costs_the_others_nothing():
    bench = Bench()
    bad, gone, good = (bench.turns.add(it, bench.command, it) for it in ("bad", "gone", "good"))
    gone.cancel()
    assert await good == "good"
    assert isinstance(bad.exception(), KeyError)
    assert await bench.commands(bad="a", gone="b") == [["a", "b"]]


@in_a_loop
async def test_nothing_is_read_for_one_who_has_gone():
    bench = Bench()
    page = bench.command._replace(only_reads=True)
    gone, waiting = (bench.turns.add(it, page, it) for it in ("gone", "waiting"))
    gone.cancel()
    assert await waiting == "waiting"
    assert bench.taken == [["waiting"]]
    assert await bench.turns.add("gone", page, "back") == "back"


@in_a_loop
async def test_threads_switch_more_often_only_during_work_that_may_be_long():
    usual, turns = sys.getswitchinterval(), Turns(lambda _: True)

    def interval(_):
        return [sys.getswitchinterval()]

    assert await turns.add("a", Kind(interval), None) < usual
    assert await turns.add("a", Kind(interval, shared=True), None) == usual
