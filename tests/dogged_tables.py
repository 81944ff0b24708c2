"""Tables that play over HTTP while their server is killed, and send again what got no answer."""

import threading
from collections import Counter
from random import Random

import httpx
from hosting import HOST_TOKEN, eventually
from wild_fights import wild_scenario

from affray.engine import find_ruleset, ruleset_ids
from affray.events import PlayerKey, Witness
from affray.events.proof.receipts import Receipt
from affray.server.orders import as_signed


class Servers:
    """The server of the moment, which is None between a kill and the next start."""

    def __init__(self):
        self.current = None
        self.closing = False  # tables stop after their next command
        self.ambush = threading.Event()  # the next kill is to fall on an open declaration
        self.declared = threading.Event()
        self.sending = threading.Event()  # a command is about to leave

    def after(self, dead):
        return eventually(lambda: self.current is not dead and self.current, 120)


class Table:
    """It plays fight after fight, and now and then its referee steps in."""

    def __init__(self, servers, seed):
        self.servers, self.chance = servers, Random(seed)
        self.kept = []  # receipts, and the lines of players' files
        self.sent = Counter()  # for each fight, how many different commands were taken
        self.counts = Counter()

    def evidence(self):
        return self.kept

    def call(self, route, body=None, token=HOST_TOKEN):
        server = None
        while True:
            server = self.servers.after(server)
            if route.endswith("/commands"):
                self.servers.sending.set()
            try:
                return server.get(route, token) if body is None else server.post(route, body, token)
            except httpx.TransportError:
                self.counts["commands cut off"] += route.endswith("/commands")

    def ask(self, route, body=None, token=HOST_TOKEN):
        answer = self.call(self.path + route, body, token)
        assert answer.status_code == 200, (route, body, answer.text)
        return answer.json()

    def play(self):
        while not self.servers.closing:
            self.open_fight()
            while not (view := self.view())["over"]:
                self.act(view)
                if self.servers.closing:
                    self.view()
                    break

    def open_fight(self, **hosting):
        scenario = wild_scenario(self.chance.choice(ruleset_ids()), self.chance.randrange(30))
        table = scenario.to_mapping() | {"revision": scenario.ruleset.revision, "max_rounds": 3}
        made = self.call("/v1/fights", table | {"hosting": hosting}).raise_for_status().json()
        self.sit_at(made["id"], made["seats"] | {"referee": made["referee"]})
        self.prepare(made, find_ruleset(table["rules"], table["revision"]))
        self.call(f"{self.path}/start", {})  # sent again, it is refused
        assert self.ask("")["started"]
        self.sent[self.id] += 1

    def sit_at(self, fight_id, tokens):
        self.id, self.path, self.tokens = fight_id, f"/v1/fights/{fight_id}", tokens

    def token(self, who):
        if who not in self.tokens:  # a latecomer
            self.tokens[who] = self.ask("/tokens", {"seat": who})["token"]
        return self.tokens[who]

    def prepare(self, made, ruleset):
        pass

    def view(self):
        return self.ask("")

    def act(self, view):
        prompt, commits = view["prompts"][0], view["commits"]
        if self.chance.random() < 0.15:
            self.send(self.ruling(prompt["who"], commits), commits, may_fail=True)
        else:
            choices = [choice for choice in prompt["choices"][:8] if choice["do"] != "flee"]
            self.send(self.chance.choice(choices or prompt["choices"]), commits)

    def ruling(self, who, commits):
        rulings = [
            {"do": "modify", "fighter": who, "amount": -2},
            {"do": "modify", "fighter": who, "amount": 3, "lasts": "until-lifted"},
            {"do": "apply", "fighter": who, "condition": "hexed", "amount": -1},
            {"do": "take-default", "fighter": who},
            {"do": "retract", "to": max(1, commits - 2)},
        ]
        return {"by": "referee", "reason": "a test"} | self.chance.choice(rulings)

    def send(self, command, commits, may_fail=False, **proof):
        body = {"command": command, "command_id": f"c{commits}", "expected_commits": commits}
        answer = self.call(f"{self.path}/commands", body | proof, self.token(command["by"]))
        if may_fail and answer.status_code == 422:
            return
        assert answer.status_code == 200, (command, answer.text)
        assert answer.json()["commits"] == commits + 1
        self.kept.append(Receipt.from_plain(answer.json()["receipt"]))
        self.sent[self.id] += 1
        self.counts.update(["commands", *["rulings"] * (command["by"] == "referee")])


class OldTable(Table):
    """It first finishes the fights that a release left, in format 1 and on their old tokens."""

    def __init__(self, servers, seed, fights):
        super().__init__(servers, seed)
        self._left = [kept for name, kept in fights.items() if name.endswith("mid-exchange")]

    def open_fight(self):
        if not self._left:
            return super().open_fight()
        kept = self._left.pop()
        self.sit_at(kept["id"], dict(kept["tokens"]))
        self.sent[self.id] = kept["standing"]["commits"]
        self.counts["fights in format 1"] += 1
        return None


class SigningTable(Table):
    """Each seat signs its commands, and the last leaves a signed standing order."""

    def __init__(self, servers, seed, witnesses=0):
        super().__init__(servers, seed)
        self._wanted, self._every_witness = witnesses, []

    def evidence(self):
        return [*self.kept, *(witness.record for witness in self._every_witness)]

    def open_fight(self):
        super().open_fight(witnesses=self._wanted)
        if self.view()["over"]:  # a side may be out from the start
            return
        commits, head = self._head()
        who = self._signers[-1]
        signature = self._key.sign_order(who, as_signed(self._ruleset, "default"), commits, head)
        order = {"fighter": who, "reactions": "default", "signature": signature}
        answer = self.call(
            f"{self.path}/orders", order | {"expected_commits": commits}, self.tokens[who]
        )
        # Sent again, it is stale if it has answered a question meanwhile.
        assert self.ask("", token=self.tokens[who])["orders"] == {who: "default"}, answer.text
        self.counts["orders"] += 1

    def _head(self):
        view = self.view()
        checked = self._check(view["prompts"][0]["default"], view["commits"])
        return checked["commits"], checked["hash"]

    def _check(self, command, commits):
        return self.ask(
            "/check", {"command": command, "expected_commits": commits}, self.token(command["by"])
        )

    def prepare(self, made, ruleset):
        self._key, self._ruleset = PlayerKey(self.id, keep=self.kept.append), ruleset
        self._signers = list(made["seats"])[:2]
        for who in self._signers:
            taken = self.ask("/keys", {"fighter": who, "key": self._key.key}, self.tokens[who])
            self._key.registered(who, taken["commits"])
        self._witnesses = {token: Witness.new(self.id) for token in made.get("witnesses", ())}
        self._every_witness += self._witnesses.values()
        for token, witness in self._witnesses.items():
            self.ask("/witnesses", witness.registration, token)

    def view(self):
        """The witnesses first answer all that they are asked."""
        while sum(self._attend(*pair) for pair in self._witnesses.items()):
            pass
        return super().view()

    def _attend(self, token, witness):
        duty = self.ask("/witness", token=token)
        if duty["ending"]:
            witness.sign_ending(duty["ending"])
        if asked := duty["question"]:
            self._await_ambush()
            answer = witness.answer(asked["k"], asked["hash"])
            self.ask("/answers", {"k": asked["k"], **answer}, token)
        return bool(asked)

    def _await_ambush(self):
        """The kill falls before this witness answers, so before or after another has."""
        servers = self.servers
        if not servers.ambush.is_set() or self.chance.random() < 0.5:
            return
        awaited, doomed = self.ask("")["witnesses"], servers.current
        servers.ambush.clear()
        servers.declared.set()
        servers.after(doomed)
        assert self.ask("")["witnesses"] == awaited
        self.counts["kills on an open declaration"] += 1

    def send(self, command, commits, may_fail=False):
        if command["by"] not in self._signers:
            return super().send(command, commits, may_fail)
        checked = self._check(command, commits)
        signature = self._key.sign(checked["command"], commits, checked["hash"])
        self.counts["signed commands"] += 1
        return super().send(checked["command"], commits, signature=signature)
