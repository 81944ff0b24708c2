// Talks to the server, as docs/http.md describes it. The token goes only in a header.

const SILENCE_MS = 45000; // the server sends something sooner than this, so the line is dead
const randomHex = (size) => toHex(crypto.getRandomValues(new Uint8Array(size)));
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
// With jitter, so that a restarted server's players do not all come back at once.
const backOff = (tries) => pause(Math.min(10000, 250 * 2 ** tries) * (0.5 + Math.random() / 2));

// The server's own no, which asking again would not change.
class Refusal extends Error {
  constructor(status, problem) {
    super(problem.detail ?? problem.reason ?? `the server answered ${status}`);
    this.status = status;
  }
}

class Host {
  constructor(fight, token, onLine) {
    this.fight = `v1/fights/${fight}`; // relative, so that it works under a proxy's prefix
    this.token = token;
    this.onLine = onLine;
  }

  async once(path, { body, headers, signal = AbortSignal.timeout(SILENCE_MS) }) {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.token}`, ...(body && { "Content-Type": "application/json" }), ...headers },
      body: body && JSON.stringify(body),
      cache: "no-store",
      redirect: "error",
      signal,
    });
    if (response.ok) return response;
    if (response.status >= 500 || [408, 429].includes(response.status)) throw new Error("not now");
    throw new Refusal(response.status, await response.json().catch(() => ({})));
  }

  // Asks until it is answered. A command carries an id, so a repeat plays nothing twice.
  async ask(path, body, read = async (response) => JSON.parse((await response.text()) || "null")) {
    for (let tries = 0; ; tries++) {
      try {
        return await read(await this.once(path, { body }));
      } catch (error) {
        if (error instanceof Refusal) throw error;
        await backOff(tries);
      }
    }
  }

  view() {
    return this.ask(this.fight);
  }

  post(route, body) {
    return this.ask(`${this.fight}/${route}`, body);
  }

  log() {
    return this.ask(`${this.fight}/log`, undefined, async (response) => new Uint8Array(await response.arrayBuffer()));
  }

  // Yields each commit once and in order, a batch at a time, through any number of lost connections.
  async *commits() {
    let last = 0;
    for (let tries = 0; ; tries++) {
      const line = new AbortController();
      let watchdog;
      const alive = () => (clearTimeout(watchdog), (watchdog = setTimeout(() => line.abort(), SILENCE_MS)));
      try {
        alive();
        const headers = { Accept: "text/event-stream", "Last-Event-ID": String(last) };
        const response = await this.once(`${this.fight}/events`, { headers, signal: line.signal });
        this.onLine(true);
        for await (const messages of serverEvents(response.body)) {
          alive();
          const fresh = messages.filter(({ n }) => n === last + 1 && ++last);
          if (fresh.length) yield ((tries = 0), fresh);
        }
      } catch (error) {
        if (error instanceof Refusal) throw error;
      } finally {
        clearTimeout(watchdog);
        line.abort();
      }
      this.onLine(false);
      await backOff(tries);
    }
  }
}

// `EventSource` cannot send a header, so the stream is read here.
async function* serverEvents(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; !(read = await reader.read()).done; ) {
    const blocks = (rest + read.value).split(/\r?\n\r?\n/);
    rest = blocks.pop();
    const data = (block) => block.split(/\r?\n/).filter((row) => row.startsWith("data:")).map((row) => row.slice(5)).join("\n");
    yield blocks.map(data).filter(Boolean).map((text) => JSON.parse(text));
  }
}
