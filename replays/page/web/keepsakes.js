// What a player must not lose to a reload: the seat's entropy, and the host's receipts.

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

class Keepsakes {
  receipts = new Map(); // by signature; a host that signs two histories leaves both here
  hashes = new Map(); // the first that was signed for each commit
  database = null; // stays null where the browser refuses to store anything
  signaturesChecked = true;

  static async open(fight) {
    const kept = Object.assign(new Keepsakes(), { fight });
    try {
      const opening = indexedDB.open("affray", 1);
      opening.onupgradeneeded = () => ["receipts", "entropy"].forEach((name) => opening.result.createObjectStore(name));
      kept.database = await settled(opening);
      const store = kept.database.transaction("receipts").objectStore("receipts");
      for (const receipt of await settled(store.getAll(IDBKeyRange.bound([fight], [fight, []])))) kept.note(receipt);
    } catch {
      kept.database = null;
    }
    return kept;
  }

  async write(name, work) {
    try {
      const transaction = this.database.transaction(name, "readwrite");
      work(transaction.objectStore(name));
      await settled(transaction);
    } catch {
      this.database = null;
    }
  }

  // Made once and stored in one transaction, so that two tabs of one seat agree.
  async entropy(seat) {
    let entropy = randomHex(32);
    await this.write("entropy", (store) => {
      store.get([this.fight, seat]).onsuccess = ({ target }) =>
        target.result ? (entropy = target.result) : store.put(entropy, [this.fight, seat]);
    });
    return entropy;
  }

  note(receipt) {
    this.receipts.set(receipt.signature, receipt);
    if (!this.hashes.has(receipt.n)) this.hashes.set(receipt.n, receipt.hash);
  }

  // Stores each `[receipt, the hash that it should sign]`, and gives what is wrong with any of them.
  async keep(pairs) {
    let fault = null;
    const fresh = [];
    for (const [receipt, hash] of pairs) {
      const { fight, n, signature } = receipt;
      const known = sameData(this.receipts.get(signature), receipt);
      if (fight !== this.fight || receipt.hash !== hash || !(known || (await this.mayBeGenuine(receipt)))) {
        fault ??= `The host's receipt for commit ${n} is false.`;
        continue;
      }
      if (!known) fresh.push(receipt);
      this.note(receipt);
      if (this.hashes.get(n) !== hash) fault ??= `The host has signed two different versions of commit ${n}.`;
    }
    // In the order of their coming, so that after a reload the first version is still the first.
    if (fresh.length) await this.write("receipts", (store) => fresh.forEach((r) => store.put(r, [r.fight, r.n, Date.now(), r.signature])));
    return fault;
  }

  async mayBeGenuine({ fight, n, hash, command, key, signature }) {
    const message = fromHex(toHex(utf8("affray/receipt")) + fight + toHex(bigEndian(n, 8)) + hash + command);
    try {
      const signer = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
      return await crypto.subtle.verify("Ed25519", signer, fromHex(signature), message);
    } catch (error) {
      // An old browser, or a page served without HTTPS, has no Ed25519.
      if (crypto.subtle && error.name !== "NotSupportedError") return false;
      this.signaturesChecked = false;
      return true;
    }
  }

  download() {
    const lines = [...this.receipts.values()].sort((a, b) => a.n - b.n).map((receipt) => JSON.stringify(receipt) + "\n");
    download(`${this.fight}.receipts.jsonl`, lines.join(""));
  }
}
