// SHA-256 and HMAC. Browsers offer their own only on secure origins, and one promise at a time.

const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const utf8 = (text) => new TextEncoder().encode(text);
const sameBytes = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);

function fromHex(text) {
  if (!/^([0-9a-f]{2})*$/.test(text)) throw new TypeError("expected lower-case hex");
  return Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

const sha256 = (() => {
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((p) => n % p)) primes.push(n);
  // The first 32 bits after the point of a root, in integers so that every browser agrees.
  const fraction = (prime, power) => {
    let root = 0n;
    for (let bit = 1n << 36n; bit; bit >>= 1n) {
      if ((root | bit) ** power <= BigInt(prime) << (32n * power)) root |= bit;
    }
    return Number(BigInt.asIntN(32, root));
  };
  const start = Int32Array.from(primes.slice(0, 8), (prime) => fraction(prime, 2n));
  const constants = Int32Array.from(primes, (prime) => fraction(prime, 3n));
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const w = new Int32Array(64);

  return (...parts) => {
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const padded = new Uint8Array(Math.ceil((size + 9) / 64) * 64);
    const view = new DataView(padded.buffer);
    parts.reduce((at, part) => (padded.set(part, at), at + part.length), 0);
    padded[size] = 0x80;
    view.setBigUint64(padded.length - 8, BigInt(size * 8));
    const state = start.slice();
    for (let block = 0; block < padded.length; block += 64) {
      let [a, b, c, d, e, f, g, k] = state;
      for (let i = 0; i < 64; i++) {
        if (i < 16) w[i] = view.getInt32(block + 4 * i);
        else {
          const x = w[i - 15];
          const y = w[i - 2];
          const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
          w[i] = w[i - 16] + w[i - 7] + mixed;
        }
        const one = k + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constants[i] + w[i];
        const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        k = g; g = f; f = e; e = (d + one) | 0;
        d = c; c = b; b = a; a = (one + two) | 0;
      }
      [a, b, c, d, e, f, g, k].forEach((word, i) => (state[i] += word));
    }
    state.forEach((word, i) => view.setInt32(4 * i, word));
    return padded.slice(0, 32);
  };
})();

// The key is a fight's secret, so it is always shorter than a block.
function hmac(key, ...parts) {
  const pad = (mask) => new Uint8Array(64).map((_, at) => (key[at] ?? 0) ^ mask);
  return sha256(pad(0x5c), sha256(pad(0x36), ...parts));
}
