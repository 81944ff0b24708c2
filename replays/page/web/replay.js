// Starts the offline page, from the data and the log that the file holds.

function followLinks(viewer) {
  const linked = () => {
    const wanted = new URLSearchParams(location.hash.slice(1)).get("event") ?? "0";
    const known = /^\d+$/.test(wanted) && Number(wanted) <= viewer.record.length;
    viewer.refresh(known ? Number(wanted) : 0);
    if (!known) fill($("caption"), `There is no event ${wanted}: they run from 1 to ${viewer.record.length}.`);
  };
  const link = () => `${location.href.split("#")[0]}#event=${viewer.seq}`;
  const note = () => history.replaceState(null, "", link());
  let timer;
  linked();
  addEventListener("hashchange", linked);
  // Browsers limit how often the address may change, and a scrub changes the moment all the time.
  viewer.onSeek = () => {
    clearTimeout(timer);
    timer = setTimeout(note, 200);
    fill($("link"), "Copy link");
  };
  $("link").onclick = async () => {
    note();
    try {
      await navigator.clipboard.writeText(link());
      fill($("link"), "Copied");
    } catch {
      fill($("link"), "Copy the address");
    }
  };
}

function logBytes(block) {
  try {
    const text = atob(block.textContent);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  } catch {
    return new Uint8Array();
  }
}

async function prove(record, data) {
  if (!$("affray-log")) {
    const why = "This page holds one side's view and no log, so it cannot be verified. Ask the referee for the full page or the log.";
    const advice = ["Keep it: ", h("code", {}, "affray verify LOG --head HASH"), " tells whether a log that you get later is this one."];
    return showProof("unchecked", "Cannot be verified", finding("view", "This view", ["unchecked", why]), lastHash(data.head, advice));
  }
  showProof("unchecked", "Checking\u2026", h("p", {}, "Checking the hash chain and the dice\u2026"));
  const bytes = logBytes($("affray-log"));
  let [seq, differs] = [0, null];
  const audit = await auditLog(bytes, ({ events = [] }) => {
    for (const { event } of events) {
      const { kind, rules, data } = record.events[seq++] ?? {};
      if (!sameData(event, { kind, rules, data })) differs ??= `Event ${seq} is not the one that the log holds.`;
    }
  });
  if (audit.head && (seq !== record.length || audit.head !== data.head)) differs ??= "The log does not end where this page does.";
  const rest = ["Legality, the story, the drawn scenes and this page's own script need ", h("code", {}, "affray verify PAGE.html"), ", which rebuilds and compares them."];
  showAudit(
    audit,
    [...(differs ? [["events", "Events shown", ["failed", differs]]] : []), ["rest", "The rest", ["unchecked", rest]]],
    lastHash(
      audit.head ?? "unknown: the chain is broken",
      "A log that passes is self-consistent. It is untouched only if this equals a hash that you kept yourself.",
      h("button", { id: "save-log", click: () => download("fight.affray", bytes) }, "Download the log"),
    ),
  );
}

try {
  const data = JSON.parse($("affray-data").textContent);
  const record = FightRecord.fromPage(data);
  if (!data.odds && data.seat === "referee" && record.length) {
    fill($("legend"), h("small", {}, "This fight is too big to plot its odds; ", h("code", {}, "affray what-if"), " gives them for any moment."));
  }
  followLinks(new Viewer(record, data));
  prove(record, data);
} catch (error) {
  alarm(`This page is damaged and cannot be shown: ${error.message}`);
}
