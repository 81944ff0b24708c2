"""The tests that every store must pass. To run them on one of your own, with pytest:

class TestMyStore(StoreContract):
    @pytest.fixture
    def connect(self):
        ...  # a function that opens one more handle on the same, empty, store
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from ..events.stores import Change, Entry, FightRow, Store

Connect = Callable[[], Store]
A, B, C = "a" * 32, "b" * 32, "c" * 32


def opening(fight_id: str) -> Change:
    return Change(None, FightRow(fight_id, 0, 1), [Entry(fight_id, 0, b"header")])


def step(row: FightRow, *records: bytes) -> Change:
    entries = [Entry(row.id, n, record) for n, record in enumerate(records, row.commits + 1)]
    after = row._replace(commits=row.commits + len(records), stamp=row.stamp + 1)
    return Change(row, after, entries)


def opened(store: Store, fight_id: str) -> FightRow:
    assert store.append([opening(fight_id)]) == [True]
    return opening(fight_id).after


class StoreContract:
    def test_an_empty_store_has_nothing(self, connect: Connect) -> None:
        store = connect()
        assert (store.fight(A), store.fights(), store.entries(A)) == (None, [], [])
        assert (store.feed(), store.position(), store.due(2**50, 0)) == ([], 0, [])

    def test_another_handle_reads_back_every_byte(self, connect: Connect) -> None:
        row = FightRow(A, 1, 2**56 - 1, bytes(range(32)), "Zoë's '?' and %s; --", 2**52, 2**51)
        entries = [Entry(A, 0, bytes(range(256)) * 1000), Entry(A, 1, b"\0", b"\0\xff")]
        assert connect().append([Change(None, row, entries)]) == [True]
        other = connect()
        assert (other.fight(A), other.entries(A), other.entries(A, 1)) == (
            row,
            entries,
            entries[1:],
        )

    def test_a_fight_is_made_only_once(self, connect: Connect) -> None:
        store = connect()
        assert store.append([opening(A), opening(A)]) == [True, False]
        assert store.append([opening(A)]) == [False]
        assert len(store.feed()) == 1

    def test_a_change_from_another_count_leaves_no_trace(self, connect: Connect) -> None:
        store = connect()
        row = opened(store, A)
        first = step(row, b"first")
        store.append([first])
        behind = step(row._replace(stamp=first.after.stamp, secret=b"late"), b"x", b"y")
        ahead = step(first.after._replace(commits=5), b"z")
        assert store.append([behind, ahead, step(opening(B).after, b"z")]) == [False] * 3
        assert store.fights() == [first.after]
        assert [entry.record for _, entry in store.feed()] == [b"header", b"first"]

    def test_a_change_with_no_commit_still_makes_others_stale(self, connect: Connect) -> None:
        store = connect()
        row = opened(store, A)
        assert store.append([step(row)]) == [True]
        assert store.append([step(row, b"by a revoked seat")]) == [False]

    def test_a_loser_does_not_spoil_those_that_share_its_flush(self, connect: Connect) -> None:
        store = connect()
        a, b = opened(store, A), opened(store, B)
        first = step(a, b"a1")
        changes = [first, step(a, b"rival"), step(b, b"b1"), step(first.after, b"a2")]
        assert store.append(changes) == [True, False, True, True]
        assert [entry.record for entry in store.entries(A, 1)] == [b"a1", b"a2"]
        assert [row.commits for row in store.fights()] == [2, 1]

    def test_entries_that_would_leave_a_gap_are_refused(self, connect: Connect) -> None:
        store = connect()
        row = opened(store, A)
        try:
            store.append([opening(B), step(row, b"x")._replace(entries=[Entry(A, 2, b"x")])])
        except ValueError:
            assert store.fights() == [row]
        else:
            raise AssertionError("the store took it")

    def test_a_large_batch_is_kept_whole_and_in_order(self, connect: Connect) -> None:
        store, ids = connect(), [f"{n:032x}" for n in range(1100)]
        assert all(store.append([opening(fight_id) for fight_id in reversed(ids)]))
        assert [row.id for row in store.every_fight()] == ids
        assert [row.id for row in store.fights(ids[4], 2)] == ids[5:7]
        assert [entry.fight for _, entry in store.feed(0, 2000)] == ids[::-1]

    def test_of_twenty_writers_at_one_count_one_wins_whole(self, connect: Connect) -> None:
        stores, together = [connect() for _ in range(5)], Barrier(20)
        row = opened(stores[0], A)

        def race(writer: int) -> bool:
            together.wait(30)
            return stores[writer % 5].append([step(row, bytes([writer]), bytes([writer]))])[0]

        with ThreadPoolExecutor(20) as pool:
            won = list(pool.map(race, range(20)))
        assert won.count(True) == 1
        assert [e.record for e in stores[0].entries(A, 1)] == [bytes([won.index(True)])] * 2

    def test_the_feed_resumes_from_any_position(self, connect: Connect) -> None:
        store = connect()
        a, b = opened(store, A), opened(store, B)
        store.append([step(b, b"b1"), step(a, b"a1", b"a2")])
        feed = store.feed()
        assert [(e.fight, e.n) for _, e in feed] == [(A, 0), (B, 0), (B, 1), (A, 1), (A, 2)]
        assert store.position() == feed[-1][0]
        for index, (position, _) in enumerate(feed, 1):
            assert store.feed(position, 2) == feed[index : index + 2]

    def test_a_follower_misses_nothing_under_many_writers(self, connect: Connect) -> None:
        stores, follower = [connect() for _ in range(3)], connect()
        ids = [f"{n:032x}" for n in range(6)]

        def write(writer: int) -> None:
            store = stores[writer % 3]
            row = opened(store, ids[writer])
            for _ in range(30):
                change = step(row, b"x")
                assert store.append([change]) == [True]
                row = change.after

        heard: list[tuple[int, Entry]] = []
        with ThreadPoolExecutor(6) as pool:
            writers = [pool.submit(write, writer) for writer in range(6)]
            done = False
            while not done:
                done = all(writer.done() for writer in writers)
                heard += follower.feed(heard[-1][0] if heard else 0)
        for writer, fight_id in zip(writers, ids, strict=True):
            writer.result()
            assert [entry.n for _, entry in heard if entry.fight == fight_id] == list(range(31))

    def test_a_fight_is_due_at_its_time_or_if_the_clock_went_back(self, connect: Connect) -> None:
        store = connect()
        for fight_id, due, since in ((A, 100, 70), (B, 200, 170), (C, None, 900)):
            change = opening(fight_id)
            store.append([change._replace(after=change.after._replace(due=due, since=since))])
        assert store.due(99, 170) == []
        assert store.due(100, 170) == [A]
        assert store.due(99, 169) == [B]
        assert sorted(store.due(200, 200)) == [A, B]

    def test_the_first_setting_stands_until_it_is_replaced(self, connect: Connect) -> None:
        stores = [connect() for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            kept = set(pool.map(lambda n: stores[n].setting("key", bytes([n])), range(4)))
        assert len(kept) == 1
        assert stores[0].setting("key", b"new", replace=True) == b"new"
        assert stores[1].setting("key", b"other") == b"new"
