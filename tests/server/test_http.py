import http.client
import json
import os
import signal
import socket
import subprocess
import sys
from base64 import b64encode
from contextlib import ExitStack, closing
from hashlib import sha256
from pathlib import Path

import httpx
import jsonschema
import pytest
from hosting import HOST_TOKEN, bearer, duel, eventually, facing, pledge_of, updates_in

from affray.engine import Fight, Scenario, find_ruleset
from affray.events import parse_log
from affray.events.limits import MAX_SCENARIO_BYTES
from affray.events.proof.receipts import Receipt
from affray.projections import SPECTATOR, View
from affray.replays import verify
from affray.server import schemas
from affray.server.web.limits import RateLimiter
from affray.server.web.problems import Problem, json_response

ATTACK = {"by": "ada", "do": "attack", "target": "bo"}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["code"]


def test_two_seats_pledge_reveal_and_play_to_a_log_that_their_receipts_anchor(server):
    made = server.post("/v1/fights", duel()).json()
    path, seats = f"/v1/fights/{made['id']}", made["seats"]
    entropy = {"aldric": "aa", "brenna": "bb"}
    receipts = [server.get(path, seats["aldric"]).json()["header_receipt"]]
    for who, token in seats.items():
        server.post(f"{path}/entropy", {"commitment": pledge_of(entropy[who])}, token)
    assert problem(server.post(f"{path}/start", token=seats["aldric"])) == (403, "not-allowed")
    server.post(f"{path}/start", token=made["referee"]).raise_for_status()
    assert problem(server.get(f"{path}/log", made["spectator"])) == (403, "not-over")
    for who, token in seats.items():
        reveal = {"by": who, "do": "reveal", "entropy": entropy[who]}
        server.command(path, token, reveal, 1).raise_for_status()
    with server.stream(path, made["spectator"]) as stream:
        for update in updates_in(stream):
            receipts.append(update["receipt"])
            if update["state"]["over"]:
                break
            if update["latest"]:
                assert update["prompts"] == []
                token = seats[update["waiting"][0]]
                (prompt,) = server.get(path, token).json()["prompts"]
                choice = (
                    prompt["choices"][0]
                    if update["n"] < 30
                    else {"by": prompt["who"], "do": "yield"}
                )
                assert (
                    server.command(path, token, choice, update["n"]).json()["commits"]
                    == update["n"] + 1
                )
    log = parse_log(server.get(f"{path}/log", made["spectator"]).content)
    report = verify(log, receipts=map(Receipt.from_plain, receipts))
    assert (report.ok, report.complete, report.anchored_to) == (True, True, len(receipts) - 1)
    assert report.counts["withheld_entropy"] == 0
    assert {receipt["key"] for receipt in receipts} == {server.get("/v1/key").json()["key"]}


def test_each_error_has_its_status_and_code_and_changes_nothing(server):
    path, tokens = server.started(facing())
    ada, commands = tokens["ada"], f"{path}/commands"
    assert problem(server.get(path, None)) == (401, "no-token")
    assert problem(server.get(f"{path}?token={ada}", None)) == (401, "no-token")
    assert problem(server.post(commands, "junk", "wrong")) == (401, "bad-token")
    assert problem(server.post("/v1/fights", facing(), tokens["referee"])) == (401, "bad-token")
    assert problem(server.command(path, tokens["bo"], ATTACK, 1)) == (403, "not-your-fighter")
    assert problem(server.get("/v1/fights/" + "0" * 32)) == (404, "unknown-fight")
    assert problem(server.get("/nowhere")) == (404, "no-route")
    assert problem(server.get(commands)) == (405, "wrong-method")
    stale = server.command(path, ada, ATTACK, 0)
    assert (*problem(stale), stale.json()["commits"]) == (409, "stale", 1)
    assert problem(server.command(path, ada, ATTACK | {"x": "x" * 2**16}, 1)) == (413, "too-large")
    assert problem(server.post("/v1/fights", facing(title="x" * MAX_SCENARIO_BYTES))) == (
        413,
        "too-large",
    )
    unsized = server.http.post(
        server.url + commands, content=iter([b" " * 2**15] * 3), headers=bearer(ada)
    )
    assert problem(unsized) == (413, "too-large")
    refused = server.command(path, ada, ATTACK | {"dice": [1]}, 1)
    assert problem(refused) == (422, "dice-not-allowed")
    assert refused.json()["choices"] == server.get(path, ada).json()["prompts"][0]["choices"]
    assert problem(server.post("/v1/fights", facing(rules="chess"))) == (422, "malformed")
    shell = b'{"command_id": "\\ud800", "expected_commits": 1, "command": %s}'
    for body in (
        *(b"", b"{", b"\xff", b"[]", b"[" * 50_000, b"9" * 5000, b'{"a": 1, "a": 2}'),
        *(shell % b"null", shell % b'{"by": "ada", "do": "attack", "target": "\\ud800"}'),
        shell % b'{"by": "ada", "do": "step", "to": [NaN, 1e999]}',
    ):
        sent = server.http.post(server.url + commands, content=body, headers=bearer(ada))
        assert problem(sent) == (422, "malformed")
    assert server.get(path).json()["commits"] == 1


def test_a_token_that_is_too_fast_holds_up_no_other(launcher, tmp_path):
    server = launcher.start(str(tmp_path / "db"), "--rate", "1")
    path, tokens = server.started(facing())
    assert server.get(path, tokens["bo"]).status_code == 200
    for token, usual in ((tokens["ada"], 200), (None, 401)):
        answers = [server.get(path, token or f"guess-{n}") for n in range(30)]
        assert [answer.status_code for answer in answers[:5]] == [usual] * 5
        too_fast = next(answer for answer in answers if answer.status_code != usual)
        assert (*problem(too_fast), too_fast.headers["retry-after"]) == (429, "too-fast", "1")
    assert server.get(path, tokens["bo"]).status_code == server.get(path).status_code == 200


def test_a_bucket_takes_a_burst_and_then_its_rate(clock):
    clock.now = 0
    buckets = RateLimiter(10, clock)
    for wait, allowed in ((0, 50), (1, 10), (100, 50)):
        clock.now += wait
        for _ in range(allowed):
            buckets.check("key")
            buckets.charge("key")
        with pytest.raises(Problem):
            buckets.check("key")


def test_a_stream_resumes_and_ends_when_its_token_is_revoked(server):
    path, tokens = server.started(facing())
    answer = server.command(path, tokens["ada"], ATTACK, 1).json()
    with server.stream(path, tokens["ada"], after=1) as stream:
        updates = updates_in(stream)
        update = next(updates)
        assert (update["events"], update["receipt"]) == (answer["events"], answer["receipt"])
        assert update["story"][0]["text"].startswith("ada attacks bo")
        assert update["state"] == server.get(path, tokens["ada"]).json()["state"]
        server.post(f"{path}/revoke", {"seat": "ada"}).raise_for_status()
        assert list(updates) == []
    assert problem(server.get(path, tokens["ada"])) == (401, "bad-token")
    new = server.post(f"{path}/tokens", {"seat": "ada"}).json()["token"]
    for after, status in ((2, 200), (3, 409), ("x", 422)):
        with server.stream(path, new, after) as stream:
            assert stream.status_code == status


def test_a_token_s_streams_are_limited_and_one_that_is_dropped_frees_its_place(server):
    path, _ = server.started(facing())
    address = httpx.URL(server.url)

    def open_stream():
        connection = http.client.HTTPConnection(address.host, address.port, timeout=30)
        streams.callback(connection.close)
        connection.request("GET", f"{path}/events", headers=bearer(HOST_TOKEN))
        return connection.getresponse().status

    with ExitStack() as streams:
        assert [open_stream() for _ in range(501)] == [200] * 500 + [429]
        streams.close()
        eventually(lambda: open_stream() == 200, seconds=10)


def test_head_on_a_stream_gives_its_headers_and_frees_the_connection(server):
    path, tokens = server.started(facing())
    with closing(
        http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    ) as line:
        for token, status in ((tokens["ada"], 200), ("wrong", 401), (tokens["bo"], 200)):
            line.request("HEAD", f"{path}/events", headers=bearer(token))
            answer = line.getresponse()
            assert (answer.status, answer.read()) == (status, b"")
        assert answer.headers["content-type"].startswith("text/event-stream")


def test_a_stream_from_now_starts_at_the_latest_commit_unless_it_is_resumed(server):
    path, tokens = server.started(facing())
    server.command(path, tokens["ada"], ATTACK, 1).raise_for_status()
    url, headers = f"{server.url}{path}/events?from=now", bearer(tokens["spectator"])
    for resume, first in (({}, 2), ({"last-event-id": "0"}, 1)):
        with server.http.stream("GET", url, headers=headers | resume) as stream:
            assert next(updates_in(stream))["n"] == first
    assert problem(server.get(f"{path}/events?from=then")) == (422, "malformed")


@pytest.mark.parametrize(("hard", "held"), [(128, 32), (1024, 140)])
def test_a_low_limit_on_open_files_is_raised_or_else_streams_get_429(launcher, hard, held):
    server = launcher.start(":memory:", files=(128, hard))
    path, _ = server.started(facing())
    statuses = []
    with ExitStack() as lines:
        for _ in range(140):
            line = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30)
            lines.callback(line.close)
            line.request("GET", f"{path}/events", headers=bearer(HOST_TOKEN))
            statuses.append(lines.enter_context(line.getresponse()).status)
        assert statuses == [200] * held + [429] * (140 - held)
        assert httpx.get(f"{server.url}/health", trust_env=False).status_code == 200
    eventually(lambda: "the limit on open files is low" in server.log.read_text())


def test_a_log_that_nobody_reads_holds_up_no_request():
    command = [Path(sys.executable).with_name("affray"), "serve", "--db", ":memory:", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"AFFRAY_HOST_TOKEN": HOST_TOKEN}
    with subprocess.Popen(command, env=environment, **pipes) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(timeout=30, trust_env=False) as client:
                for _ in range(800):  # more lines than a pipe holds
                    client.get(f"{url}/health").raise_for_status()
        finally:
            server.terminate()
        assert server.communicate()[1].count('"/health"') == 800


def test_the_rule_that_an_event_cites_has_its_text(server):
    texts = {
        rule["id"]: rule["text"] for rule in server.get("/v1/rules/ten-zones", None).json()["rules"]
    }
    path, tokens = server.started(facing())
    events = server.command(path, tokens["ada"], ATTACK, 1).json()["events"]
    assert all(texts[rule] for event in events for rule in event["rules"])
    assert problem(server.get("/v1/rules/chess")) == (404, "unknown-ruleset")


def test_two_servers_share_a_fight_and_its_live_updates(database, launcher):
    one, other = launcher.start(database), launcher.start(database)
    path, tokens = one.started(facing())
    with other.stream(path, tokens["bo"]) as stream:
        updates = updates_in(stream)
        assert next(updates)["n"] == 1
        answer = one.command(path, tokens["ada"], ATTACK, 1, "once").json()
        assert next(updates)["receipt"] == answer["receipt"]
        assert other.command(path, tokens["ada"], ATTACK, 1, "once").json() == answer
        end = {"by": "referee", "do": "end", "reason": "dusk"}
        one.command(path, tokens["referee"], end, 2).raise_for_status()
    with other.stream(path, tokens["bo"], after=3) as stream:
        lines = (line for line in stream.iter_lines() if line)
        assert next(lines) == ": open"
        back = {"by": "referee", "do": "retract", "to": 1, "reason": "dawn"}
        one.command(path, tokens["referee"], back, 3).raise_for_status()
        assert next(lines) == "id: 4"  # before any heartbeat, so the feed brought it
        assert json.loads(next(lines)[6:])["retracts_to"] == 1


def test_timeouts_and_bots_go_on_with_nobody_connected(server):
    hosting = {"timeout_seconds": 1, "bots": {"bo": "tactical"}}
    path, tokens = server.started(facing(hosting=hosting))
    with server.stream(path, after=1) as stream:
        assert next(updates_in(stream))["command"]["do"] == "timeout"
    server.post(f"{path}/bots", {"fighter": "ada", "bot": "tactical"}, tokens["ada"])
    eventually(lambda: server.get(path).json()["over"])
    record = server.get("/v1/record?fighter=ada").json()
    assert record["wins"] + record["losses"] + record["draws"] == 1


def test_a_log_moves_from_one_server_to_another(server, launcher):
    path, _ = server.started(facing())
    log, other = server.get(f"{path}/log").content, launcher.start(":memory:")

    def send(content):
        return other.http.post(f"{other.url}/v1/logs", content=content, headers=bearer(HOST_TOKEN))

    assert problem(send(log[:-1])) == problem(send(b"junk")) == (422, "bad-log")
    seats = send(log).json()
    assert other.get(f"{path}/log", seats["referee"]).content == log
    assert [(f["id"], f["commits"]) for f in other.get("/v1/fights").json()] == [(seats["id"], 1)]
    assert problem(send(log)) == (409, "fight-exists")


def test_the_first_start_prints_a_host_token_that_stands_until_it_is_replaced(launcher, tmp_path):
    database = str(tmp_path / "db")
    token = launcher.start(database, token="").output.read_text().split("\n")[0].split()[-1]
    again = launcher.start(database, token="")
    assert "token" not in again.output.read_text()
    assert again.get("/v1/fights", token).status_code == 200
    assert launcher.start(database, "--new-host-token", token="").get("/v1/fights", token).is_error
    assert not any(token.encode() in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_shutdown_is_clean_and_the_log_is_json_with_no_secret(server, launcher, tmp_path, how):
    path, tokens = server.started(facing(title="private words"))
    server.get(f"/v1/fights/{tokens['ada']}?token={tokens['ada']}", tokens["ada"])
    server.get(f"/{tokens['bo']}")
    with server.stream(path, tokens["bo"]) as stream:
        assert launcher.stop(server.pid, how) == 0
        assert len(list(updates_in(stream))) == 1
    log = server.log.read_text()
    lines = [json.loads(line) for line in log.splitlines()]
    assert [line["event"] for line in lines] == ["started", *["request"] * 5, "stopped"]
    assert not any(secret in log for secret in (*tokens.values(), HOST_TOKEN, "private words"))
    assert [file.name for file in tmp_path.iterdir()] == ["campaign.db"]


def test_the_page_may_run_only_its_own_scripts(server):
    page = server.get("/play", None)
    policy = page.headers["content-security-policy"]
    script = page.text.rpartition("</script>")[0].rpartition("<script")[2].partition(">")[2]
    allowed = policy.partition("script-src ")[2].partition(";")[0].split()
    assert f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" in allowed
    assert all(source.startswith("'sha256-") for source in allowed)
    assert "default-src 'none'" in policy


@pytest.mark.parametrize(
    ("prelude", "message"),
    [("sys.modules['fastapi'] = None", "affray[server]"), ("pass", "Address already in use")],
)
def test_a_server_that_cannot_start_says_why_and_makes_no_file(tmp_path, prelude, message):
    code = f"import sys; {prelude}; from affray.cli import main; main()"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-c", code, "serve", "--port", str(taken.getsockname()[1])]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_ruleset_s_schemas_fit_its_fights_and_refuse_what_does_not(rules):
    ruleset, scenario = find_ruleset(rules), duel(rules)
    commands, events = (
        jsonschema.Draft202012Validator(schema(ruleset))
        for schema in (schemas.commands_schema, schemas.events_schema)
    )
    scenario["fighters"][0]["hidden"] = True
    fight = Fight.start(Scenario.from_mapping(scenario), seed=1).play_out()
    for commit in {commit.command.do: commit for commit in fight.commits}.values():
        commands.validate(commit.command.as_dict())
    for view in (View(fight), View(fight, SPECTATOR)):
        for event in {seen.event.get("kind"): seen.event for seen in view.seen()}.values():
            events.validate(event)
    assert not commands.is_valid({"by": "referee", "do": "retract", "to": "one"})
    assert not commands.is_valid({"by": "referee", "do": "retract"})
    assert not events.is_valid({"seq": 1, "kind": "yielded", "rules": [], "data": {}})


@pytest.mark.parametrize("text", ["Åsa 😀", "\x1b[2J\x7f\x9b\u202e", "half \ud800"])
def test_an_answer_is_ascii_whatever_text_it_holds(text):
    body = json_response({"name": text}).body
    assert body.decode("ascii").isprintable()
    assert json.loads(body) == {"name": text}
