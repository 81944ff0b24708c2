// Reads an .affray file with its header's own tables, as docs/log-format.md describes it.

class BadLog extends Error {
  constructor(commit, cause) {
    super(`${commit ? `commit ${commit}` : "the header"}: ${cause}`);
  }
}

// The part of msgpack that a log may use.
class Unpacker {
  static text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  get done() {
    return this.at === this.bytes.length;
  }

  take(size) {
    if (this.at + size > this.bytes.length) throw new RangeError("it is cut short");
    return this.bytes.subarray(this.at, (this.at += size));
  }

  unsigned(size) {
    return this.take(size).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  signed(size) {
    const bits = this.take(size).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
    return Number(BigInt.asIntN(8 * size, bits));
  }

  list(length) {
    const items = [];
    while (items.length < length) items.push(this.next());
    return items;
  }

  table(length) {
    const entries = [];
    while (entries.length < length) entries.push(this.list(2));
    return Object.fromEntries(entries);
  }

  next() {
    if (this.done) throw new RangeError("it is cut short");
    const tag = this.bytes[this.at++];
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.table(tag - 0x80);
    if (tag < 0xa0) return this.list(tag - 0x90);
    if (tag < 0xc0) return Unpacker.text.decode(this.take(tag - 0xa0));
    if (tag >= 0xe0) return tag - 256;
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag >= 0xc4 && tag <= 0xc6) return this.take(this.unsigned(1 << (tag - 0xc4)));
    if (tag >= 0xcc && tag <= 0xcf) return this.unsigned(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd3) return this.signed(1 << (tag - 0xd0));
    if (tag >= 0xd9 && tag <= 0xdb) return Unpacker.text.decode(this.take(this.unsigned(1 << (tag - 0xd9))));
    if (tag === 0xdc || tag === 0xdd) return this.list(this.unsigned(2 << (tag - 0xdc)));
    if (tag === 0xde || tag === 0xdf) return this.table(this.unsigned(2 << (tag - 0xde)));
    throw new TypeError("it holds a value that a log cannot");
  }
}

class Tables {
  constructor(header) {
    const parse = (line) => {
      const [name, ...fields] = line.split(" ");
      return [name, fields.map((field) => field.split(":"))];
    };
    this.header = header;
    this.kinds = header.kinds.map(parse);
    this.records = new Map(header.records.map(parse));
  }

  // The event as JSON Lines has it, and its dice in the order of their throwing.
  event([number, cited, ...values]) {
    const [kind, fields] = this.kinds[number];
    const dice = [];
    const rules = Array.from(cited, (rule) => this.header.rule_ids[rule]);
    return { event: { kind, rules, data: this.fields(fields, values, dice) }, dice };
  }

  fields(fields, values, dice) {
    if (fields.length !== values.length) throw new TypeError("an event has the wrong fields");
    return Object.fromEntries(fields.map(([name, type], at) => [name, this.value(type, values[at], dice)]));
  }

  value(type, raw, dice) {
    if (type === "str") return typeof raw === "number" ? this.header.words[raw] : raw;
    if (type === "rule") return this.header.rule_ids[raw];
    if (type.endsWith("?")) return raw === null ? null : this.value(type.slice(0, -1), raw, dice);
    if (type.endsWith("*")) return raw.map((item) => this.value(type.slice(0, -1), item, dice));
    if (!this.records.has(type)) return raw;
    const record = this.fields(this.records.get(type), raw, dice);
    if (type === "die") dice.push(record);
    return record;
  }
}

// Yields the header as `{n: 0, header, hash}`, then each `{n, events, hash}`. It throws `BadLog`
// at the first that is not chained to the one before.
function* readLog(bytes) {
  const file = new Unpacker(bytes);
  let previous = new Uint8Array(32);
  let tables;
  for (let n = 0; n === 0 || !file.done; n++) {
    let read;
    try {
      if (n === 0 && file.next() !== "affray") throw new BadLog(0, "this is not an affray log");
      const record = file.next();
      const [body, hash] = [record.subarray(0, -32), record.subarray(-32)];
      if (!sameBytes(sha256(previous, body), hash)) {
        throw new BadLog(n, "its hash does not match its content and the hash before it");
      }
      previous = hash;
      const content = new Unpacker(body).next();
      if (n === 0) tables = new Tables(content);
      read = n === 0 ? { header: content } : { events: content[1].map((raw) => tables.event(raw)) };
    } catch (error) {
      throw error instanceof BadLog ? error : new BadLog(n, "it cannot be read");
    }
    yield { n, ...read, hash: toHex(previous) };
  }
}
