// The explanation of one event: its dice, the chain back to the declaration, choices and rules.

const BASES = { page: "the game's rule", companion: "the game's other pages", ruling: "our ruling" };

// Every table inside an event's data that passes the test. Rolls have one shape in all games.
function within(value, test) {
  if (value === null || typeof value !== "object") return [];
  return test(value) ? [value] : Object.values(value).flatMap((inner) => within(inner, test));
}

const isDie = (value) => "sides" in value && "face" in value;
const isRoll = (value) => Array.isArray(value.dice) && "better" in value;
const citedBy = (event) => [
  ...(event.rules ?? []),
  ...within(event.data ?? {}, (value) => typeof value.rule === "string").map((part) => part.rule),
];

function dieFace({ sides, face, source }) {
  const label = (sides ? `d${sides}` : "total") + (source === "typed" ? " typed" : "");
  return h("span", { class: "die" }, h("b", {}, face), h("small", {}, label));
}

function rollSum(roll) {
  const part = ({ amount, name, rule }) =>
    h("li", {}, h("b", {}, (amount < 0 ? "\u2212" : "+") + Math.abs(amount)), h("span", {}, name, " ", h("code", {}, rule)));
  const aimed = roll.target !== null;
  return h("div", { class: "roll" },
    h("div", { class: "dice" },
      roll.dice.map(dieFace),
      h("span", {}, "total ", h("b", {}, roll.total), aimed && [" against ", h("b", {}, roll.target)],
        roll.better !== "neither" && h("small", {}, ` ${roll.better} is better`)),
    ),
    roll.modifiers.length > 0 && h("ul", { class: "parts" }, h("li", { class: "of" }, "on the roll"), roll.modifiers.map(part)),
    roll.target_parts.length > 0 && h("ul", { class: "parts" }, h("li", { class: "of" }, "the target"), roll.target_parts.map(part)),
  );
}

class Why {
  constructor(record, onPick) {
    this.record = record;
    this.onPick = onPick;
  }

  draw(seq) {
    const { record } = this;
    const commit = record.commitOf(seq);
    fill($("why-place"), commit && `event ${seq}${DOT}commit ${commit.n}`);
    if (!commit) return fill($("reasons"), h("p", { class: "aside" }, "Pick a line of the story to see why it happened."));
    // A line may tell several events, such as a hit and its bump. It is explained whole.
    const line = record.lines[record.lineAt(seq)];
    const told = line?.seqs.includes(seq) ? line.seqs.filter((at) => at <= seq) : [seq];
    const causes = record.causesOf(seq).filter((at) => !told.includes(at));
    const chain = [...told, ...causes];
    const commits = [...new Set(chain.map((at) => record.commitOf(at)))].sort((a, b) => a.n - b.n);
    const choices = commits.filter(({ command }) => command).map((made) => this.choice(made));
    const rules = [...new Set(chain.flatMap((at) => citedBy(record.events[at - 1])))];
    const section = (name, title, items) => items.length > 0 && [h("h4", {}, title), h("ul", { class: name }, items)];
    fill(
      $("reasons"),
      commit.retracted && h("p", { class: "notice" }, "The referee retracted this. It stays in the log, and no longer counts."),
      this.subject(told),
      section("causes", record.live ? "Just before it" : "What led to it", causes.map((at) => this.cause(at))),
      section("choices", "Choices", choices),
      section("rules", "Rules", rules.map((id) => this.rule(id))),
    );
    $("reasons").scrollTop = 0;
  }

  subject(told) {
    const events = told.map((at) => this.record.events[at - 1]);
    const text = events.map((event) => event.text ?? "").join("").replace(/^[,;: ]+/, "\u2026");
    return h("div", { class: "subject" },
      h("p", { class: "said" }, text || untold(events[0])),
      events.some((event) => event.veiled) && h("p", { class: "aside" }, "Its numbers are hidden from you."),
      events.map((event) => this.dice(event)),
      events.map((event) => this.facts(event)),
    );
  }

  dice({ data = {} }) {
    return within(data, (value) => isRoll(value) || isDie(value)).map((found) => (isRoll(found) ? rollSum(found) : dieFace(found)));
  }

  facts({ kind, data }) {
    if (!kind) return null;
    const plain = Object.entries(data).filter(([, value]) => !within(value, isDie).length);
    return h("p", { class: "facts" },
      h("code", {}, kind),
      plain.map(([name, value]) => h("span", {}, `${spaced(name)} `, h("b", {}, this.record.inWords(value)))),
    );
  }

  cause(seq) {
    const event = this.record.events[seq - 1];
    return h("li", { "data-seq": seq, class: classes(!event.text && "silent") },
      h("button", { class: "plain", click: () => this.onPick(seq) },
        h("span", { class: "seq" }, seq),
        h("span", {}, event.text?.replace(/^[,;: ]+/, "\u2026") ?? untold(event)),
      ),
      this.dice(event),
    );
  }

  choice({ command, open }) {
    const { record } = this;
    const words = (choice) => [spaced(choice.do), record.argumentsOf(choice)].filter(Boolean).join(": ");
    return h("li", {},
      `${capital(record.inWords(command.by))} chose `, h("b", {}, words(command)),
      open && h("details", {},
        h("summary", {}, `${counted(open.length, "choice")} open`),
        h("p", { class: "tags" }, open.map((choice) => h("span", { class: "tag" }, words(choice)))),
      ),
    );
  }

  rule(id) {
    const rule = this.record.rules.get(id);
    const text = (rule?.text ?? "").split("`").map((piece, at) => (at % 2 ? h("code", {}, piece) : piece));
    return h("li", { "data-rule": id },
      h("code", {}, id),
      rule && [h("span", { class: classes("tag", rule.basis === "ruling" && "warn") }, BASES[rule.basis]), h("p", {}, text)],
    );
  }
}
