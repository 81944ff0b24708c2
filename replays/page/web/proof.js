// Says what this browser has checked, and what it has not.

const SIGNS = { ok: "\u2713", failed: "\u2717", unchecked: "\u2013" };
const VERDICTS = { ok: "passed", failed: "FAILED", unchecked: "not checked" };

function finding(id, name, [verdict, ...why]) {
  return h("div", { class: `finding ${verdict}`, id: `check-${id}`, "data-verdict": verdict },
    h("h3", {}, h("i", { "aria-hidden": true }, SIGNS[verdict]), `${name}: ${VERDICTS[verdict]}`),
    h("p", {}, why),
  );
}

function lastHash(head, advice, ...buttons) {
  return h("div", { class: "last" },
    h("p", {}, h("b", {}, "Last hash "), h("code", { id: "head" }, head), h("br"), advice),
    buttons,
  );
}

function showProof(verdict, headline, ...content) {
  const badge = fill($("verdict"), verdict !== "unchecked" && `${SIGNS[verdict]} `, headline);
  Object.assign(badge, { hidden: false, className: `badge ${verdict}`, onclick: () => $("proof").scrollIntoView() });
  fill($("proof"), content).hidden = false;
}

// `others` are further findings, as [id, name, [verdict, why]].
function showAudit({ chain, dice }, others, ...content) {
  const findings = [["chain", "Hash chain", chain], ["dice", "Dice", dice], ...others];
  const failed = findings.find(([, , [verdict]]) => verdict === "failed");
  const passed = dice[0] === "ok" ? "Chain and dice check out" : "Chain checks out; dice unproved";
  showProof(failed ? "failed" : "ok", failed ? "Failed its check" : passed, findings.map((found) => finding(...found)), content);
  if (failed) alarm(`Do not trust this fight. ${failed[1]}: ${failed[2][1]}`);
}

// The same whatever the order of keys, which JavaScript changes for those that look like numbers.
function sameData(a, b) {
  if (a === null || b === null || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameData(a[key], b[key]));
}
