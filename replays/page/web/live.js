// Starts the live page, from the fight and the token in its link's fragment.

const LOBBY_MS = 2000; // a pledge is no commit, so the stream does not tell of it

class LiveFight {
  record = Object.assign(new FightRecord(), { live: true });
  awaited = 0; // the commit that our last command made
  audited = null; // the log at the end, and what its check found
  fault = null;

  constructor(host, kept) {
    Object.assign(this, { host, kept });
  }

  get count() {
    return this.record.commits.length;
  }

  async run() {
    const { host, kept, record } = this;
    const view = (this.view = await host.view());
    const header = view.header_receipt;
    this.distrust(await kept.keep([[header, header.hash]]));
    if (header.command !== view.commitment) this.distrust("The host has not signed its commitment to the dice.");
    const signed = [...kept.hashes.keys()].reduce((a, b) => Math.max(a, b), 0);
    if (signed > view.commits) this.distrust(`The host signed commit ${signed}, and now shows only ${view.commits}.`);
    this.now = view.started ? { ...view, waiting: [], prompts: [] } : view;
    if (!view.started) this.begin(view.state);
    if (![null, "referee", "host"].includes(view.seat)) await this.pledge();
    if (!view.started) this.watchLobby().catch(stop);
    host.ask(`v1/rules/${encodeURIComponent(view.rules)}`).then(({ rules }) => {
      record.rules = new Map(rules.map((rule) => [rule.id, rule]));
      this.viewer?.why.draw(this.viewer.seq);
    }, () => {}); // without the texts, an explanation still names its rules
    for await (const updates of host.commits()) await this.hear(updates);
  }

  begin(picture) {
    const { record, view } = this;
    record.addPicture(0, picture);
    this.viewer = new Viewer(record, { title: view.title || "A fight", ruleset: view.rules, seat: view.seat });
    this.table = new TablePanel(this.viewer, view, this);
    fill($("link"), "Back to the present").onclick = () => this.viewer.seek(record.length);
    document.body.classList.remove("empty");
    this.viewer.refresh(0);
  }

  async watchLobby() {
    while (!this.count) {
      this.draw();
      await pause(LOBBY_MS);
      const view = await this.host.view();
      if (!this.count) this.now = { ...this.now, pledges: view.pledges };
    }
  }

  // Entropy

  async pledge() {
    const { seat, takes_entropy, pledges } = this.view;
    this.entropy = await this.kept.entropy(seat);
    this.commitment = toHex(sha256(fromHex(this.entropy)));
    this.pledged = takes_entropy && pledges[seat] === this.commitment;
    // A pledge from the player's other device stands: only that one can reveal it.
    if (!takes_entropy || Object.hasOwn(pledges, seat)) return;
    try {
      await this.host.post("entropy", { commitment: this.commitment });
      this.pledged = true;
      this.now = { ...this.now, pledges: { ...pledges, [seat]: this.commitment } };
    } catch (error) {
      if (error.status === 401) throw error; // otherwise the fight has just started, as `entropyNote` says
    }
  }

  // Our pledge, in the closed list of the first commit or else in the open one.
  get listed() {
    const closed = this.record.events.find(({ kind }) => kind === "fight-opened")?.data.pledges;
    const pledges = closed?.map(({ who, commitment }) => [who, commitment]) ?? Object.entries(this.now.pledges);
    return new Map(pledges).get(this.view.seat);
  }

  entropyNote() {
    if (!this.entropy) return null;
    if (!this.listed) return "This seat added no entropy, so it trusts the others that the dice were not picked in advance.";
    if (this.listed !== this.commitment) return "This seat's entropy was pledged in another browser, and only that one can reveal it.";
    if (!this.now.started) return "Your entropy is pledged. Keep this page open: it reveals it when the fight starts.";
    const given = this.record.events.find(({ kind, data }) => kind === "entropy-given" && data.who === this.view.seat);
    return !given ? "Your entropy is pledged." : given.data.entropy ? "Your entropy is in the dice." : "Your entropy was withheld.";
  }

  // Commits

  async hear(updates) {
    const { record } = this;
    this.distrust(await this.kept.keep(updates.map(({ receipt, hash }) => [receipt, hash])));
    if (!this.viewer) this.begin(updates[0].state);
    const following = this.viewer.seq === record.length;
    for (const update of updates) record.addUpdate(update);
    const { latest, waiting = [], prompts = [], deadlines = {} } = updates.at(-1);
    this.now = { ...this.now, started: true, waiting, prompts, deadlines };
    this.head = updates.at(-1).hash;
    this.audited = null;
    if (this.pledged && this.listed !== this.commitment) this.distrust("The host left your pledge out of the list.");
    this.viewer.refresh(following ? record.length : this.viewer.seq);
    // The list is closed and its receipt is stored, so the host can no longer fit its dice to this.
    const reveals = prompts.some(({ who, phase }) => who === this.view.seat && phase === "entropy");
    if (reveals && this.listed === this.commitment && !this.fault && !this.revealing) {
      this.revealing = true;
      this.send({ by: this.view.seat, do: "reveal", entropy: this.entropy }).then((played) => (this.revealing = played));
    }
    this.draw();
    if (latest && record.latest.over) this.audit().catch(() => {}); // a retraction may have shut the log again
  }

  send(command) {
    return this.post("commands", { command, command_id: randomHex(16), expected_commits: this.count });
  }

  start(body) {
    return this.post("start", body);
  }

  // Whether it was played. The buttons stay off until the stream has shown what came of it.
  async post(route, body) {
    this.awaited = Infinity;
    this.table.refused(null);
    this.table.busy = true;
    try {
      const { commits, receipt } = await this.host.post(route, body);
      this.awaited = commits;
      this.distrust(await this.kept.keep([[receipt, receipt.hash]]));
      return true;
    } catch (error) {
      this.awaited = 0;
      this.table.refused(error.message);
      return false;
    } finally {
      this.table.busy = this.awaited > this.count;
    }
  }

  // Proof

  distrust(fault) {
    this.fault ??= fault;
    if (this.fault) alarm(`${this.fault} Download your receipts, and keep them.`);
  }

  async audit() {
    const [count, bytes] = [this.count, await this.host.log()];
    const hashes = [];
    const found = await auditLog(bytes, ({ hash }) => hashes.push(hash));
    if (count !== this.count) return;
    const other = [...this.kept.receipts.values()].find(({ n, hash }) => n <= count && hashes[n] !== hash);
    if (other && found.head) this.distrust(`The log does not hold the commit ${other.n} that the host signed.`);
    this.audited = { bytes, found };
    this.draw();
  }

  draw() {
    const { kept, audited, now, fault } = this;
    const note = this.entropyNote();
    const early = !now.started || now.prompts.some(({ phase }) => phase === "entropy");
    this.table.draw({ ...now, note: early && note });
    this.table.busy = this.awaited > this.count;
    const held = `${counted(kept.receipts.size, "receipt")} kept ${kept.database ? "in this browser" : "only until this tab closes: download them"}.`;
    const signed = kept.signaturesChecked ? ["ok", `${held} Each bears its key's signature.`] : ["unchecked", `${held} This browser cannot check their signatures here.`];
    const receipts = ["receipts", "Receipts", fault ? ["failed", fault] : signed];
    const footer = lastHash(
      this.head ?? this.view.header_receipt.hash,
      [note && `${note} `, "Legality needs the log: ", h("code", {}, "affray verify LOG --receipts FILE"), "."],
      h("button", { id: "save-receipts", click: () => kept.download() }, "Download receipts"),
      audited && h("button", { id: "save-log", click: () => download(`${kept.fight}.affray`, audited.bytes) }, "Download the log"),
    );
    if (audited) return showAudit(audited.found, [receipts], footer);
    const later = finding("log", "Hash chain and dice", ["unchecked", "They are checked here when the fight ends and its log is open."]);
    showProof(fault ? "failed" : "unchecked", counted(kept.receipts.size, "receipt"), finding(...receipts), later, footer);
  }
}

function showLine(verdict, text) {
  Object.assign(fill($("connection"), text), { hidden: false, className: `badge ${verdict}` });
}

function stop(error) {
  showLine("failed", "Disconnected");
  $("turn").inert = true;
  alarm(error.status === 401 ? "This link opens no seat. It may have been replaced: ask the host for a new one." : `${capital(error.message)}.`);
}

async function joinFight() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [fight, token] = [link.get("fight") ?? "", link.get("token") ?? ""];
  if (!/^[0-9a-f]{32}$/.test(fight) || !/^[!-~]+$/.test(token)) {
    throw new Error("this link is not whole: it should end in #fight=ID&token=TOKEN");
  }
  showLine("warn", "Connecting\u2026");
  const host = new Host(fight, token, (up) => (up ? showLine("ok", "Live") : showLine("warn", "Reconnecting\u2026")));
  await new LiveFight(host, await Keepsakes.open(fight)).run();
}

document.body.classList.add("live", "empty");
addEventListener("hashchange", () => location.reload());
joinFight().catch(stop);
