"""Commands a second through `affray serve`, beside the same server's empty route. Linux only.

    python benchmarks/server.py [--db EMPTY_DATABASE_URL] [--fights 1000] [--clients 200]

Each client keeps one connection on loopback, and sends its next request once it has an answer.
The commands are the tactical bot's, worked out beforehand so that the load costs little.
Half of the duels are timed alone, and then the others with both seats reading their streams.
"""

import argparse
import asyncio
import itertools
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from release import AFFRAY

from affray.engine import Fight
from affray.replays import starter_scenario
from affray.server import Campaign, audit


def request(method, path, token="", body="", after=None):
    head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
    head += "" if after is None else f"Last-Event-ID: {after}\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def prepare(database, rules, count):
    """For each new fight, a look from each seat, and every command up to its end."""
    scenario, looks, plays = starter_scenario(rules), [], []
    with Campaign(database, cache_size=1) as campaign:
        if campaign.store.fights(limit=1):
            sys.exit("--db must name an empty database")
        for _ in range(count):
            made = campaign.create(scenario)
            campaign.start(made.id)
            path = f"/v1/fights/{made.id}"
            fight = Fight.from_log(campaign.load(made.id).log, campaign.store.fight(made.id).secret)
            looks.append([request("GET", path, token) for token in made.seats.values()])
            plays.append([])
            while not fight.over:
                command, n = fight.suggest(), len(fight.commits)
                body = {"command": command.as_dict(), "command_id": str(n), "expected_commits": n}
                token = made.seats[command.by]
                plays[-1].append(request("POST", f"{path}/commands", token, json.dumps(body)))
                fight.submit(command)
    return looks, plays


def dealt(fights, clients):
    """Each client's requests, going round its share of the fights."""
    shares = (itertools.zip_longest(*fights[client::clients]) for client in range(clients))
    return [filter(None, itertools.chain.from_iterable(share)) for share in shares]


async def exchange(reader, writer, sent, status=200):
    writer.write(sent)
    head = await reader.readuntil(b"\r\n\r\n")
    body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
    if not head.startswith(b"HTTP/1.1 %d" % status):
        raise RuntimeError(body)


async def load(port, queues, seconds=None, status=200):
    """Gives each request's latency. With `seconds`, it also stops once any client runs dry."""
    latencies, stop_at = [], time.perf_counter() + (seconds or 3600)

    async def client(queue):
        nonlocal stop_at
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while (began := time.perf_counter()) < stop_at and (sent := next(queue, None)):
            await exchange(reader, writer, sent, status)
            latencies.append(time.perf_counter() - began)
        if seconds:
            stop_at = 0
        writer.close()

    await asyncio.gather(*map(client, queues))
    return sorted(latencies)


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(database, folder):
    """Gives the server's process id and port."""
    command = [*AFFRAY, "serve", "--db", database, "--port", "0"]
    environment = os.environ | {"AFFRAY_HOST_TOKEN": os.urandom(16).hex()}
    with (
        open(f"{folder}/log", "w") as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log) as server,
    ):
        try:
            yield server.pid, int(server.stdout.readline().rpartition(b":")[2])
        finally:
            server.terminate()


class Drain(asyncio.Protocol):
    def __init__(self):
        self.opened = asyncio.get_running_loop().create_future()

    def data_received(self, data):
        if not self.opened.done():
            self.opened.set_result(data)


async def watch(port, looks):
    """Opens the stream of each seat that has looked, from the present."""
    loop = asyncio.get_running_loop()

    async def open_stream(look):
        line, drain = await loop.create_connection(Drain, "127.0.0.1", port)
        line.write(look.replace(b" HTTP", b"/events?from=now HTTP", 1))
        if not (head := await drain.opened).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(head)
        return line

    return await asyncio.gather(*map(open_stream, itertools.chain.from_iterable(looks)))


async def settled(pid):
    """Gives the time at which the server fell idle. Streams are sent after the answers."""
    while True:
        cpu, now = cpu_seconds(pid), time.perf_counter()
        await asyncio.sleep(0.2)
        if cpu_seconds(pid) - cpu < 0.04:
            return now


async def measure(name, pid, port, queues, seconds):
    await settled(pid)
    cpu, began = cpu_seconds(pid), time.perf_counter()
    latencies = await load(port, queues, seconds)
    rate = len(latencies) / (await settled(pid) - began)
    p50, p99 = (latencies[int(len(latencies) * part)] * 1000 for part in (0.5, 0.99))
    each = (cpu_seconds(pid) - cpu) / len(latencies) * 1e6
    print(
        f"{name:<13}{len(latencies):>8} requests {rate:>7.0f} a second   p50 {p50:>4.0f} ms   "
        f"p99 {p99:>4.0f} ms   {each:>4.0f} us of server CPU each"
    )
    return rate, len(latencies)


async def measure_all(at, looks, plays, clients, seconds, streams=True):
    """Gives each load's rate, and the number of commands that were played."""
    await load(at[1], dealt(looks, clients))  # now every fight is live
    empty = [itertools.repeat(request("GET", "/health"))] * clients
    before, _ = await measure("empty route", *at, empty, seconds / 2)
    found, played, half = {}, 0, len(plays) // 2

    async def commands(name, label, fights):
        nonlocal played
        # Each fight's first command is not timed, since it sets up what its readers keep.
        played += len(await load(at[1], dealt([own[:1] for own in fights], clients)))
        queues = dealt([own[1:] for own in fights], clients)
        found[name], more = await measure(label, *at, queues, seconds)
        played += more

    await commands("alone", "commands", plays[:half])
    after, _ = await measure("empty route", *at, empty, seconds / 2)
    if streams:
        lines = await watch(at[1], looks[half:])
        await commands("watched", "with streams", plays[half:])
        for line in lines:
            line.close()
    return found | {"empty": (before + after) / 2}, played


def allow_many_files():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def rates(folder, streams=True):
    """For run.py, with the usual options. The release's streams cannot start from the present."""
    looks, plays = prepare(database := f"{folder}/served-{os.getpid()}.db", "ten-zones", 1000)
    allow_many_files()
    with serving(database, folder) as at, redirect_stdout(sys.stderr):
        return asyncio.run(measure_all(at, looks, plays, 200, 10, streams))[0]


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--db", default=f"{folder}/campaign.db")
    parser.add_argument("--rules", default="ten-zones")
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    if not 0 < options.clients <= options.fights // 2:
        parser.error("each client needs at least two fights")
    looks, plays = prepare(options.db, options.rules, options.fights)
    allow_many_files()
    with serving(options.db, folder) as at:
        rate, played = asyncio.run(measure_all(at, looks, plays, options.clients, options.seconds))
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{at[0]}/status").read_text())
    print(
        f"Commands run at {rate['alone'] / rate['empty']:.2f} of the empty route's rate, "
        f"and at {rate['watched'] / rate['empty']:.2f} with two streams open on each fight."
    )
    print(f"The server's peak memory was {int(peak[1]) / 1024:.0f} MB.")
    for jobs in (1, 2):
        began = time.perf_counter()
        found = audit(options.db, jobs=jobs)
        assert found.ok
        assert found.commits == options.fights + played
        speed = found.commits / (time.perf_counter() - began)
        print(f"An audit with --jobs {jobs} found them all, at {speed:.0f} commits a second.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
