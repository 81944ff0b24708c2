// Checks a log's hash chain and dice, as docs/log-format.md lays down. It needs no ruleset.

const DICE_SOURCES = { derived: ["derived"], table: ["typed"], mixed: ["derived", "typed"] };
const DICE_TABLES = [
  "die sides:int face:int source:str lowest:int",
  "pledge who:str commitment:str",
  "fight-opened pledges:pledge*",
  "entropy-given who:str entropy:str?",
  "dice-committed commitment:str",
  "secret-revealed secret:str",
  "fight-ended winner:str?",
  "retracted reason:str to:int",
];

function bigEndian(number, size) {
  return fromHex(number.toString(16).padStart(2 * size, "0"));
}

function deriveFace(secret, fight, entropy, number, sides) {
  const message = [utf8("affray/die"), fight, entropy, bigEndian(number, 8)];
  const fairBelow = 2 ** 32 - (2 ** 32 % sides);
  for (let attempt = 0; ; attempt++) {
    const value = new DataView(hmac(secret, ...message, bigEndian(attempt, 4)).buffer).getUint32(0);
    if (value < fairBelow) return value % sides;
  }
}

class DiceAudit {
  pledges = new Map(); // those still open
  entropy = new Map();
  stretch = null; // the dice under one commitment
  stretches = 0;
  over = [false]; // after each commit
  drawn = 0;
  proved = 0;
  typed = 0;
  seq = 0;

  start(header) {
    this.header = header;
    this.fight = fromHex(header.id);
    const lines = new Set([...header.kinds, ...header.records]);
    if (header.dice_algorithm !== "hmac-sha256" || !DICE_TABLES.every((line) => lines.has(line))) {
      throw new BadLog(0, "its tables change the events that account for the dice");
    }
    if (header.seed !== null && !sameBytes(sha256(utf8(`affray/id/${header.seed}`)).slice(0, 16), this.fight)) {
      throw new BadLog(0, `the fight's id does not come from its seed, ${header.seed}`);
    }
    this.open(0, header.commitment);
  }

  // A generator, since one reveal settles every die before it: it pauses after each.
  *note({ n, events }) {
    this.over.push(this.over[n - 1]);
    for (const { event, dice } of events) {
      const { kind, data } = event;
      this.seq++;
      if (kind === "fight-opened") this.pledge(data.pledges);
      else if (kind === "entropy-given") this.stir(n, data.who, data.entropy ?? "");
      else if (kind === "dice-committed") this.open(n, data.commitment);
      else if (kind === "secret-revealed") yield* this.reveal(n, fromHex(data.secret));
      else if (kind === "fight-ended") this.over[n] = true;
      else if (kind === "retracted") this.over[n] = this.over[data.to];
      for (const die of dice) this.noteDie(n, die);
    }
    if (this.over[n] && this.stretch) throw new BadLog(n, "the fight ends without revealing its secret");
  }

  pledge(pledges) {
    this.pledges = new Map(pledges.map(({ who, commitment }) => [who, commitment]));
    this.entropy = new Map(pledges.map(({ who }) => [who, ""]));
  }

  stir(n, who, entropy) {
    const pledged = !entropy || toHex(sha256(fromHex(entropy))) === this.pledges.get(who);
    if (this.drawn || !this.pledges.delete(who) || !pledged || entropy.length > 96) {
      throw new BadLog(n, "this entropy was not pledged, or comes after the first die");
    }
    this.entropy.set(who, entropy);
  }

  open(n, commitment) {
    const { seed } = this.header;
    const secret = seed === null ? null : sha256(utf8(`affray/secret/${seed}/${this.stretches}`));
    if (secret && toHex(sha256(secret)) !== commitment) {
      throw new BadLog(n, `the dice commitment does not come from the seed, ${seed}`);
    }
    this.stretch = { commitment, secret, waiting: [] };
    this.stretches++;
  }

  *reveal(n, secret) {
    const { stretch } = this;
    this.stretch = null;
    if (secret.length !== 32 || toHex(sha256(secret)) !== stretch?.commitment) {
      throw new BadLog(n, "the revealed secret is not the one that was committed to");
    }
    for (const thrown of stretch.waiting) yield this.compare(secret, thrown);
  }

  noteDie(n, die) {
    const { sides, face, source, lowest } = die;
    const { seq, stretch } = this;
    const mode = this.header.dice_mode;
    if (!DICE_SOURCES[mode].includes(source)) {
      throw new BadLog(n, `event ${seq} has a ${source} die, but the dice mode is ${mode}`);
    }
    const aTotal = source === "typed" && sides === 0;
    const onTheDie = [0, 1].includes(lowest) && face >= lowest && face - lowest < sides && sides <= 10000;
    if (!aTotal && !onTheDie) throw new BadLog(n, `event ${seq} has a d${sides} that shows ${face}`);
    if (source === "typed") return void this.typed++;
    if (!stretch) throw new BadLog(n, `event ${seq} has a die that was thrown with its secret already known`);
    const thrown = { n, seq, number: this.drawn++, die };
    if (stretch.secret) this.compare(stretch.secret, thrown);
    else stretch.waiting.push(thrown);
  }

  compare(secret, { n, seq, number, die }) {
    const given = [...this.entropy.values()].filter(Boolean).map(fromHex);
    const entropy = sha256(...given.flatMap((bytes) => [[bytes.length], bytes]));
    const face = deriveFace(secret, this.fight, entropy, number, die.sides) + die.lowest;
    if (face !== die.face) {
      throw new BadLog(n, `event ${seq} has a d${die.sides} that shows ${die.face}, but the secret gives ${face}`);
    }
    this.proved++;
  }

  finding() {
    const dice = (n) => counted(n, "die", "dice");
    if (this.drawn > this.proved) {
      const when = this.over.at(-1) ? "was never revealed" : "is not revealed until the fight ends";
      return ["unchecked", `The secret behind ${dice(this.drawn - this.proved)} ${when}; ${this.proved} others match.`];
    }
    const typed = this.typed ? ` ${dice(this.typed)} typed in, which nothing can prove.` : "";
    if (this.typed && !this.proved) return ["unchecked", typed.trim()];
    const seeded = this.header.seed === null ? "" : ` They come from seed ${this.header.seed}, so they could be foreseen.`;
    return ["ok", `${dice(this.proved)} derived again, all equal.${typed}${seeded}`];
  }
}

// Gives `{chain, dice, head}`, each check as [verdict, why]. `compare` is shown each commit.
async function auditLog(bytes, compare) {
  const audit = new DiceAudit();
  let [unfair, last, rested] = [null, null, performance.now()];
  const tired = () => performance.now() - rested > 12;
  // A message and not a timer, which a browser slows to a crawl in a tab that is out of sight.
  const rest = () =>
    new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resume((rested = performance.now()));
      port2.postMessage(0);
    });
  try {
    for (last of readLog(bytes)) {
      compare(last);
      try {
        if (last.n === 0) audit.start(last.header);
        else if (!unfair) for (const _ of audit.note(last)) if (tired()) await rest();
      } catch (error) {
        unfair = error instanceof BadLog ? error : new BadLog(last.n, "its dice are malformed");
      }
      if (tired()) await rest();
    }
  } catch (error) {
    const dice = unfair ? ["failed", capital(unfair.message) + "."] : ["unchecked", "The chain is broken."];
    return { chain: ["failed", capital(error.message) + "."], dice, head: null };
  }
  return {
    chain: ["ok", `${counted(last.n, "commit")}, each chained to the one before.`],
    dice: unfair ? ["failed", capital(unfair.message) + "."] : audit.finding(),
    head: last.hash,
  };
}
