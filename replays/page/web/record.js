// A fight as this seat knows it. A file gives it all at once, and a server a commit at a time.

const KEYFRAME_EVERY = 128;
const HEADINGS = ["round", "second"];
const RULINGS = ["joined", "left", "adjusted", "condition-set", "placed", "default-taken", "stopped", "retracted"];
const COLOURS = 8;

// Scenes share each fighter that did not change, so `===` tells what to draw again.
function changed(scene, changeLists) {
  const next = { ...scene, fighters: new Map(scene.fighters) };
  for (const changes of changeLists) {
    for (const [who, field, value] of changes) {
      if (who === null) next[field] = value;
      else if (field === undefined) next.fighters.delete(who);
      else next.fighters.set(who, { ...next.fighters.get(who), [field]: value });
    }
  }
  return next;
}

class FightRecord {
  events = []; // {kind, rules, data, text, back}; one that is hidden has no kind
  commits = []; // {first, command, open, retracted}
  lines = []; // {seqs, style, text, typed}
  frames = []; // {seq, changes}
  keyframes = [];
  rounds = []; // {seq, round, clock, box}: where each starts, and the ground that it is fought over
  seconds = []; // where each second starts, or each round in a game without them
  rulings = [];
  rules = new Map();
  names = new Map();
  sides = new Map();
  odds = null;
  stride = 1;
  live = false;
  latest = { fighters: new Map(), marks: [] };

  static fromPage(data) {
    const record = new FightRecord();
    const { pool } = data;
    data.commits.forEach(([first, command, open], at) => {
      const last = data.commits[at + 1]?.[0] ?? data.events.length + 1;
      const events = data.events.slice(first - 1, last - 1);
      record.addCommit(
        { command: pool[command], open: pool[open] },
        events.map(([event, text, back]) => ({ ...pool[event], text: pool[text], back: pool[back] })),
      );
    });
    for (const [seq, changes] of data.scenes) record.addFrame(seq, changes.map((at) => pool[at]));
    record.lines = data.story.map(([seqs, style, typed, text]) => ({ seqs, style, typed, text: pool[text] }));
    record.rules = new Map(data.rules.map((rule) => [rule.id, rule]));
    return Object.assign(record, { odds: data.odds, stride: data.stride });
  }

  get length() {
    return this.events.length;
  }

  addCommit(commit, events) {
    this.commits.push({ ...commit, n: this.commits.length + 1, first: this.length + 1, retracted: false });
    for (const event of events) {
      this.events.push(event);
      if (RULINGS.includes(event.kind)) this.rulings.push(this.length);
    }
    if (events[0]?.kind === "retracted") this.markRetracted();
  }

  // A retraction can itself be retracted, so this walks back from the end each time.
  markRetracted() {
    for (const commit of this.commits) commit.retracted = true;
    for (let n = this.commits.length; n > 0; ) {
      const commit = this.commits[n - 1];
      const first = this.events[commit.first - 1];
      commit.retracted = false;
      n = first?.kind === "retracted" ? Math.min(first.data.to, n - 1) : n - 1;
    }
  }

  addFrame(seq, changes) {
    const before = this.latest;
    const scene = (this.latest = changed(before, [changes]));
    if (this.frames.length % KEYFRAME_EVERY === 0) this.keyframes.push(scene);
    this.frames.push({ seq, changes });
    const newRound = scene.round !== before.round;
    if (newRound || scene.second !== before.second) this.seconds.push(seq);
    if (newRound) this.rounds.push({ seq, round: scene.round, clock: scene.clock, box: [Infinity, Infinity, -Infinity, -Infinity] });
    // Those who fell or fled in an earlier round do not hold the camera.
    const standing = () => [...scene.fighters.values()].filter((f) => !f.out).map((f) => f.id);
    const touched = [...changes.map(([who]) => who), ...(newRound ? standing() : [])];
    if (newRound && !touched.some((who) => scene.fighters.has(who))) touched.push(...scene.fighters.keys());
    for (const who of touched) if (scene.fighters.has(who)) this.notice(scene.fighters.get(who));
  }

  notice({ id, name, side, reach, at: [x, y] }) {
    const { box } = this.rounds.at(-1);
    const pad = clamp(reach, 1, 6);
    box.splice(0, 4, Math.min(box[0], x - pad), Math.min(box[1], y - pad), Math.max(box[2], x + pad), Math.max(box[3], y + pad));
    this.names.set(id, name);
    if (!this.sides.has(side)) this.sides.set(side, this.sides.size);
  }

  // One commit as a server sends it: with a picture only at its end, and with no causes.
  addUpdate({ command, events, story, state }) {
    this.addCommit({ command }, events.map(({ seq, ...event }) => event));
    for (const line of story) {
      const last = this.lines.at(-1);
      if (last?.style === "second" && HEADINGS.includes(line.style)) this.lines.pop();
      this.lines.push(line);
      this.events[line.seqs[0] - 1].text = line.text;
    }
    this.addPicture(this.length, state);
  }

  addPicture(seq, { fighters, ...rest }) {
    const differing = (who, was, now) =>
      Object.entries(now)
        .filter(([field, value]) => JSON.stringify(was?.[field]) !== JSON.stringify(value))
        .map(([field, value]) => [who, field, value]);
    const known = this.latest.fighters;
    this.addFrame(seq, [
      ...differing(null, this.latest, rest),
      ...Object.entries(fighters).flatMap(([who, now]) => differing(who, known.get(who), now)),
      ...[...known.keys()].filter((who) => !Object.hasOwn(fighters, who)).map((who) => [who]),
    ]);
  }

  sceneAt(seq) {
    const frame = Math.max(0, countUpTo(this.frames, seq, (f) => f.seq) - 1);
    const key = Math.floor(frame / KEYFRAME_EVERY);
    const since = this.frames.slice(key * KEYFRAME_EVERY + 1, frame + 1);
    return changed(this.keyframes[key], since.map((f) => f.changes));
  }

  roundAt(seq) {
    return this.rounds[Math.max(0, countUpTo(this.rounds, seq, (round) => round.seq) - 1)];
  }

  commitOf(seq) {
    return this.commits[countUpTo(this.commits, seq, (commit) => commit.first) - 1];
  }

  // The index of the last line that has begun by that event, or -1.
  lineAt(seq) {
    return countUpTo(this.lines, seq, (line) => line.seqs[0]) - 1;
  }

  // The event after which the scene that `sceneAt` gives was drawn.
  drawnAt(seq) {
    if (seq === this.length) return seq;
    return this.live ? this.commitOf(seq + 1).first - 1 : seq - (seq % this.stride);
  }

  causesOf(seq) {
    if (!this.live) return (this.events[seq - 1]?.back ?? []).map((back) => seq - back);
    // Live, the lines since the last declaration stand in for them.
    const causes = [];
    for (let at = this.lineAt(seq); at >= 0; at--) {
      const { seqs, style } = this.lines[at];
      if (!["act", "detail", "harm"].includes(style)) break;
      if (seqs[0] < seq) causes.unshift(seqs[0]);
      if (style === "act") break;
    }
    return causes;
  }

  // The fighters that an event names, the one that it is about first.
  named(seq) {
    const values = Object.values(this.events[seq - 1]?.data ?? {}).flat();
    return [...new Set(values.filter((value) => this.names.has(value)))];
  }

  colour(side) {
    return `var(--side-${(this.sides.get(side) ?? 0) % COLOURS})`;
  }

  inWords(value) {
    if (value === null) return "none";
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (isPoint(value)) return `(${value.join(", ")})`;
    if (Array.isArray(value)) return value.map((item) => this.inWords(item)).join(", ") || "none";
    if (typeof value !== "object") return this.names.get(value) ?? String(value);
    return Object.entries(value).map(([name, inner]) => `${spaced(name)} ${this.inWords(inner)}`).join(", ");
  }

  // A command's arguments, such as "Bran, level 2".
  argumentsOf(command) {
    const said = ([name, value]) => {
      if (["by", "do"].includes(name) || [false, null, ""].includes(value) || value.length === 0) return [];
      if (value === true) return spaced(name);
      if (isPath(value)) return `to ${this.inWords(value.at(-1))}`;
      const speaksForItself = [value].flat().every((item) => typeof item === "string");
      return speaksForItself ? this.inWords(value) : `${spaced(name)} ${this.inWords(value)}`;
    };
    return Object.entries(command).flatMap(said).join(", ");
  }
}
