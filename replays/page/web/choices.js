// A player's turn: legal choices as buttons, as clicks on the map, and as a form for ranges.

const FEW = 8; // up to this many choices, each gets its own button at once

class Choices {
  verb = null; // the one that is opened, if any
  picked = null; // {place, commands}, after a click on the map
  draft = null; // the opened verb's form

  constructor(viewer, prompt, send) {
    Object.assign(this, { viewer, prompt, send, record: viewer.record });
    this.node = h("div", { id: "choices" });
    this.draw();
  }

  // The prompt, cut down to the opened verb.
  get offered() {
    const own = (items) => items.filter((item) => !this.verb || item.do === this.verb);
    return { who: this.prompt.who, choices: own(this.prompt.choices), ranges: own(this.prompt.ranges) };
  }

  open(verb) {
    Object.assign(this, { verb, picked: null });
    this.node.style.minHeight = "";
    this.draft = verb && { ...(this.offered.choices[0] ?? { by: this.prompt.who, do: verb }) };
    this.draw();
  }

  pick(place, who) {
    const { offered, record } = this;
    const choices = [...offered.choices, ...(this.draft && this.fields().length ? [this.draft] : [])];
    const commands = commandsAt(record.latest, { ...offered, choices }, place, who);
    // One click shows what can be done there, and a second does it if there is just one thing.
    if (commands.length === 1 && sameData(this.picked?.commands, commands)) return this.send(commands[0]);
    this.picked = { place, commands };
    this.node.style.minHeight = `${this.node.offsetHeight}px`; // or the map would grow under the pointer
    this.draw();
  }

  words(command, withVerb = true) {
    const said = this.record.argumentsOf(command);
    return capital([(withVerb || !said) && spaced(command.do), said].filter(Boolean).join(": "));
  }

  button(command, withVerb) {
    const look = classes("choice", sameData(command, this.prompt.default) && "default");
    // The second half of a double click would land on whatever button has just appeared there.
    const click = (e) => e.detail < 2 && this.send(command);
    const preview = () => this.showOnMap(command);
    return h("button", { class: look, "data-command": JSON.stringify(command), click, pointerenter: preview, focus: preview },
      this.words(command, withVerb));
  }

  draw() {
    const { choices, ranges } = this.offered;
    const back = (verb) => h("button", { class: "back", click: () => this.open(verb) }, "\u2039 Back");
    const hint = (text) => h("span", { class: "aside" }, text);
    const clickable = spotsOf(this.offered).length > 0 && hint("You can click the map too.");
    if (this.picked) {
      const { place, commands } = this.picked;
      const none = hint(`Nothing that you can do now leads to ${this.record.inWords(place)}.`);
      fill(this.node, back(this.verb), commands.length ? commands.map((command) => this.button(command)) : none);
    } else if (this.verb) {
      const opened = h("span", { class: "opened" }, h("b", {}, capital(spaced(this.verb))), " ", clickable);
      fill(this.node, back(null), opened, choices.map((choice) => this.button(choice, false)), this.form());
    } else {
      const verbs = [...new Set([...choices, ...ranges].map((item) => item.do))];
      const buttons = verbs.map((verb) => {
        const listed = choices.filter((choice) => choice.do === verb);
        const ranged = ranges.some((range) => range.do === verb);
        const direct = listed.length <= (choices.length <= FEW ? FEW : 2) && (!ranged || choices.length <= FEW);
        const more = h("button", { class: "verb", "data-verb": verb, click: () => this.open(verb) }, `${capital(spaced(verb))}\u2026`);
        return [direct && listed.map((choice) => this.button(choice)), (!direct || ranged) && more];
      });
      fill(this.node, buttons, clickable);
    }
    this.showOnMap(this.picked?.commands[0]);
  }

  showOnMap(command = {}) {
    const spots = spotsOf(this.offered);
    const marked = [...(Object.values(command).find(isPath) ?? []), ...placesIn(command), ...(this.picked ? [this.picked.place] : [])];
    this.offer = {
      spots: [...spots, ...distinct(marked).map((at) => ({ at, reach: 0, kind: "picked" }))],
      box: this.verb && spots.length ? boxOf(spots) : null,
      onPick: (place, who) => this.pick(place, who),
    };
    this.onOffer?.();
  }

  // One for each argument. Where several ranges share an argument, it spans them all.
  fields() {
    const merged = new Map();
    for (const range of this.offered.ranges.filter((range) => !onMap(range))) {
      const { low, high, values, note } = merged.get(range.argument) ?? range;
      merged.set(range.argument, {
        ...range,
        low: Math.min(low, range.low),
        high: Math.max(high, range.high),
        values: [...new Set([...values, ...range.values])],
        note: [...new Set([note, range.note])].join("; "),
      });
    }
    return [...merged.values()];
  }

  form() {
    const { choices } = this.offered;
    if (!this.fields().length) return null;
    const inputs = h("span", { class: "fields" });
    const start = (choice) => ((this.draft = { ...choice }), fill(inputs, this.fields().map((range) => this.field(range))));
    start(this.draft);
    return h("form", { submit: (e) => (e.preventDefault(), this.send(this.draft)) },
      choices.length > 1 && h("label", {}, "Or start from ",
        h("select", { change: (e) => start(choices[e.target.selectedIndex]) }, choices.map((choice) => h("option", {}, this.words(choice, false))))),
      inputs,
      h("button", { class: "choice" }, "Do this"),
    );
  }

  field({ argument, shape, low, high, values, note }) {
    const { draft, record } = this;
    const set = (read) => (e) => (draft[argument] = read(e.target));
    const now = draft[argument];
    const ticked = (box) => [...box.closest(".field").querySelectorAll(":checked")].map((input) => input.value);
    const options = distinct([now ?? null, ...values]);
    const inputs = {
      number: () => h("input", { type: "number", name: argument, min: low, max: high, value: now, input: set((i) => (i.value === "" ? null : Number(i.value))) }),
      "one-of": () => h("select", { name: argument, change: set((s) => options[s.selectedIndex]) }, options.map((value) => h("option", {}, record.inWords(value)))),
      "some-of": () => values.map((value) =>
        h("label", {}, h("input", { type: "checkbox", value, checked: now?.includes(value) && "", change: set(ticked) }), record.inWords(value))),
    };
    const input = inputs[shape]?.() ?? h("input", { name: argument, value: now, input: set((i) => i.value) });
    return h(shape === "some-of" ? "span" : "label", { class: "field", title: note }, spaced(argument), input);
  }
}
