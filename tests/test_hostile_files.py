"""A file that is past a limit is refused in a few clear lines. `make fuzz` measures the cost."""

import os
from random import Random

import pytest
from click.testing import CliRunner
from forgery import chained, first, forged, lines_of
from fuzz import hostile
from fuzz.targets import NUDGES, TARGETS

from affray.cli import main
from affray.engine import Fight, Refused, Scenario
from affray.engine.kit.dice_expression import Dice
from affray.events import BadInput, BadLog, parse_log
from affray.events.codec import jsonl, log_size
from affray.events.codec.log import pack_log
from affray.replays import load, read_scenario, save, starter_scenario, verify
from affray.replays.page import document

END = {"by": "referee", "do": "end", "reason": "😀" * 2000}


def refusal(*words):
    done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code in (1, 2)
    assert max(map(len, done.output.splitlines())) < 3000
    return done.output


@pytest.mark.parametrize("name", hostile.LOGS)
def test_a_log(name, tmp_path):
    make, cause = hostile.LOGS[name]
    path = hostile.write(tmp_path, make())
    assert cause in refusal("verify", path)
    assert cause in refusal("run", path)
    path.unlink()


@pytest.mark.parametrize("name", hostile.SCENARIOS)
def test_a_scenario(name, tmp_path):
    make, cause = hostile.SCENARIOS[name]
    assert cause in refusal("run", hostile.write(tmp_path, make()))


@pytest.mark.parametrize("name", hostile.RECEIPTS)
def test_receipts(name, tmp_path):
    make, cause = hostile.RECEIPTS[name]
    (log := tmp_path / "duel.affray").write_bytes(pack_log(hostile.duel().records))
    path = hostile.write(tmp_path, make())
    assert cause in refusal("verify", log, "--receipts", path)
    path.unlink()


@pytest.mark.parametrize("title", ["'{}'", '"\\"{}"', "'''\n'{}'''", '"""\n"{}"""', "'' # {}"])
def test_marks_in_text_and_comments_count_for_nothing(title, tmp_path):
    title = title.format("[{" * 20 + "a." * 20 + "9" * 1100)
    path = hostile.write(tmp_path, f"title = {title}\n" + hostile.fighters(2))
    assert len(read_scenario(path).fighters) == 2


def test_a_value_nested_to_any_depth_in_a_line_is_only_a_fault():
    for depth in range(500, 1100, 7):
        line = '{"n":1,"hash":0,"events":[],"command":{"do":' + "[" * depth + "]" * depth + "}}\n"
        assert parse_log(hostile.lines(line.encode())).flaw.commit == 1


def test_a_pipe_in_place_of_the_key_file_is_no_key(tmp_path):
    save(Fight.start(starter_scenario("ten-zones"), seed=1), tmp_path / "log")
    os.mkfifo(tmp_path / "log.key")
    assert not load(tmp_path / "log").over


@pytest.mark.parametrize("name", ["os:system", "affray.engine.rulesets.ten_zones:RULESET", "../x"])
def test_a_log_cannot_name_code(name):
    report = verify(parse_log(chained([hostile.header(rules=name)])))
    assert report.legality == "unchecked"
    assert report.why["legality"].startswith("unknown ruleset")


def test_a_log_cannot_name_a_file():
    world = dict(sorted((hostile.duel().header.world | {"include": ["more.toml"]}).items()))
    report = verify(parse_log(chained([hostile.header(world=world)])))
    assert "unknown field 'include'" in report.why["legality"]


def test_a_change_to_any_third_byte_of_the_header_fails():
    log = hostile.duel()
    data = pack_log(log.records[:2])
    assert verify(parse_log(data)).ok
    for at in range(0, len(pack_log(log.records[:1])), 3):
        changed = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        with pytest.raises((BadLog, BadInput)):
            list(parse_log(changed).bodies())


def test_no_cut_of_json_lines_is_a_complete_fight():
    data = jsonl.to_jsonl(hostile.duel()).rstrip()
    assert verify(parse_log(data)).complete
    for size in (*range(data.index(b"\n"), len(data), len(data) // 20), len(data) - 1):
        assert not verify(parse_log(data[:size])).complete


@pytest.mark.parametrize("to", [-1, 0])
def test_the_dice_check_follows_no_retraction_to_nowhere(to):
    lines = lines_of(parse_log(hostile.retractions(1)))
    first(lines, "retracted")[1]["to"] = to
    assert "does not come before it" in verify(forged(lines)).why["dice"]


def test_pledges_cannot_be_opened_after_the_first_event():
    lines = lines_of(hostile.duel())
    lines[1]["events"].append(dict(lines[1]["events"][0]))
    assert "opened again" in verify(forged(lines)).why["dice"]


@pytest.mark.parametrize("written", ["+".join(["d6", "d8"] * 16), 16**5000], ids=["long", "huge"])
def test_dice_that_a_log_could_not_read_back_are_refused(written):
    with pytest.raises(BadInput, match="limit"):
        Dice.from_plain(written)


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize(
    ("limit", "low"), [("MAX_COMMITS", 12), ("MAX_RECORDS_BYTES", 42_000), ("MAX_RETRACTIONS", 3)]
)
def test_a_fight_stops_short_of_a_limit_and_can_still_end(monkeypatch, limit, low, reloaded):
    monkeypatch.setattr(log_size, limit, low)
    monkeypatch.setattr(log_size, "_HARMLESS_BYTES", 0)  # so that a short log is counted too
    fight = Fight.start(starter_scenario("ten-zones"), seed=1)
    fight.submit(fight.suggest())
    retract = {"by": "referee", "do": "retract", "to": 1, "reason": "again" * 40}
    for _ in range(100):
        fight = Fight.from_log(fight.log) if reloaded else fight
        head = fight.head
        try:
            fight.submit(retract)
        except Refused as refused:
            code = refused.code
            break
    else:
        pytest.fail("the limit was never reached")
    assert (code, fight.head) == ("log-full", head)
    fight.submit(END)
    report = verify(parse_log(pack_log(fight.log.records)))
    assert (report.ok, report.complete) == (True, True)


def test_a_commit_that_is_too_large_does_not_happen(monkeypatch):
    fight = Fight.start(starter_scenario("ten-zones"), seed=1)
    monkeypatch.setattr(log_size, "MAX_COMMIT_BYTES", 2**12)
    with pytest.raises(Refused, match="limit of 4 KB"):
        fight.submit(END)
    assert not fight.over


def test_a_scenario_that_is_too_much_for_a_header_does_not_start():
    table = starter_scenario("ten-zones").to_mapping()
    pack = {"stowed": ["long-sword"] * 1000}
    table["fighters"] = [{"id": n, "side": n, "at": [n, 0], **pack} for n in range(321)]
    with pytest.raises(BadInput, match="too much for a log"):
        Fight.create(Scenario.from_mapping(table))


def test_json_lines_that_could_not_be_read_back_are_not_written(monkeypatch, tmp_path):
    monkeypatch.setattr(jsonl, "MAX_LOG_BYTES", 2**13)
    with pytest.raises(BadInput, match=r"limit of 8 KB; keep it as an \.affray file"):
        save(Fight.from_log(hostile.duel()), tmp_path / "duel.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", TARGETS)
def test_each_fuzzing_target_holds_on_its_seeds(name):
    target, seeds, _ = TARGETS[name]
    reached = [target(seed) for seed in seeds()[:10]]
    assert any(reached) or name in ("log-bytes", "log-lines", "kept-text")  # whose seeds are honest


@pytest.mark.parametrize("name", ["log-sealed", "log-rehashed", "log-bytes", "log-lines"])
def test_most_logs_that_the_fuzzer_seals_again_reach_the_rules(name):
    target, chance = TARGETS[name][0], Random(1)
    make = NUDGES.get(name, lambda *_: chance.randbytes(12))
    assert sum(target(make(None, chance)) for _ in range(40)) > 20


def test_a_page_that_could_not_be_read_back_is_not_written(monkeypatch):
    monkeypatch.setattr(document, "MAX_PAGE_BYTES", 2**13)
    with pytest.raises(BadInput, match="page would pass the limit of 8 KB"):
        document.replay_page(Fight.start(starter_scenario("ten-zones"), seed=1))


@pytest.mark.parametrize(
    "words",
    [
        ["replay", "--at", "9" * 4000],
        ["replay", "--as", "x" * 100_000],
        ["explain", "9" * 4000],
        ["what-if", "--at", "9", "--fights", "10000001"],
        ["what-if", "--at", "9", "--do", '{"do":' + "[" * 100_000],
        ["what-if", "--at", "9", "--do", "move path=" + "1,0;" * 20_000],
        ["referee", "retract", "9" * 5000, "reason=x"],
    ],
    ids=lambda words: " ".join(words)[:32],
)
def test_an_absurd_argument(words, tmp_path):
    (log := tmp_path / "duel.affray").write_bytes(pack_log(hostile.duel().records))
    done = CliRunner().invoke(main, [words[0], str(log), *words[1:]], catch_exceptions=False)
    assert done.exit_code == 2
    assert "error" in done.output.lower()


def test_a_byte_order_mark_inside_json_lines_is_named(tmp_path):
    lines = jsonl.to_jsonl(Fight.start(starter_scenario("ten-zones"), seed=1).log)
    (path := tmp_path / "joined.jsonl").write_bytes(lines.replace(b"\n", b"\n\xef\xbb\xbf", 1))
    assert "stray byte-order mark" in refusal("verify", path)
