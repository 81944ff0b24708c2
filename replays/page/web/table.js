// What a seat can do now: wait, choose, or rule as the referee.

class TablePanel {
  choices = null;

  constructor(viewer, view, act) {
    Object.assign(this, { viewer, act, record: viewer.record, seat: view.seat });
    this.status = h("p", { id: "status", role: "status" });
    this.tools = h("span", { class: "tools" });
    this.body = h("fieldset");
    this.refusal = h("p", { id: "refusal", role: "alert" });
    this.reason = h("input", { id: "reason", placeholder: "Your reason", "aria-label": "Your reason", maxlength: 2000 });
    const typesDice = view.dice_mode !== "derived" && (view.seat_dice || view.seat === "referee");
    this.dice = typesDice && h("input", { id: "typed", placeholder: "Your dice, such as 25 6 3", "aria-label": "Dice from your table" });
    fill($("turn"), h("div", { class: "bar-row" }, this.status, this.tools), this.refusal, this.body).hidden = false;
    viewer.onSeek = () => this.offer();
  }

  // The map takes clicks only while it shows the present.
  offer() {
    const { map, seq } = this.viewer;
    const present = seq === this.record.length;
    const offer = (present && !this.body.disabled && this.choices?.offer) || null;
    if (offer !== map.offer) Object.assign(map, { offer }).redraw();
    $("link").hidden = present;
  }

  set busy(busy) {
    this.body.disabled = busy;
    this.tools.inert = busy;
    this.offer();
  }

  refused(text) {
    fill(this.refusal, text && `${capital(text)}.`);
  }

  typedDice() {
    const dice = this.dice ? this.dice.value.split(/[\s,]+/).filter(Boolean) : [];
    return dice.length ? { dice: dice.map((die) => (/^\d+$/.test(die) ? Number(die) : die)) } : {};
  }

  async send(command) {
    const played = await this.act.send({ ...command, ...this.typedDice() });
    if (played) for (const input of [this.dice, this.reason]) if (input) input.value = "";
  }

  // `now` holds `started`, `pledges`, `waiting`, `prompts`, `deadlines` and a `note` on entropy.
  draw(now) {
    const { record, seat } = this;
    const prompt = now.prompts.find(({ who }) => who === seat);
    if (!sameData(prompt, this.prompt)) {
      const offered = prompt?.phase === "entropy" ? { ...prompt, ranges: [] } : prompt;
      this.prompt = prompt;
      this.choices = prompt && Object.assign(new Choices(this.viewer, offered, (command) => this.send(command)), { onOffer: () => this.offer() });
    }
    const parts = [this.choices?.node, seat === "referee" && this.rulings(now), now.note && h("p", { class: "aside" }, now.note)];
    fill(this.status, this.headline(now, prompt));
    $("turn").className = classes(prompt && "yours");
    const giveUp = () => confirm("Yield? You will be out of the fight.") && this.send({ by: seat, do: "yield" });
    this.keepingFocus(() => {
      fill(this.tools, (prompt || seat === "referee") && this.dice, prompt && h("button", { id: "yield", click: giveUp }, "Yield"));
      fill(this.body, parts);
    });
    this.offer();
  }

  // Another player's move must not take the cursor from someone who is typing.
  keepingFocus(redraw) {
    const focused = document.activeElement;
    redraw();
    if ($("turn").contains(focused)) focused.focus({ preventScroll: true });
  }

  headline({ started, pledges, waiting, deadlines }, prompt) {
    const { record } = this;
    const { over, winner } = record.latest;
    if (!started) return ["Waiting for the referee to start.", h("small", {}, ` Entropy pledged by: ${record.inWords(Object.keys(pledges))}.`)];
    if (over) return winner === null ? "The fight is a draw." : `The fight is over: victory for ${winner}.`;
    if (!prompt) return waiting.length ? `Waiting for ${record.inWords(waiting)}.` : "Catching up\u2026";
    const due = Object.hasOwn(deadlines, prompt.who) && new Date(deadlines[prompt.who]).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
    return [`Your choice, ${record.inWords(prompt.who)}`, h("small", {}, `${DOT}${spaced(prompt.phase)}`, due && `${DOT}the default is taken at ${due}`)];
  }

  rulings({ started, waiting }) {
    const { record, viewer } = this;
    if (!started) return h("button", { id: "start", class: "choice", click: () => this.act.start(this.typedDice()) }, "Start the fight");
    const ruling = (label, verb, more = () => ({})) =>
      h("button", { "data-ruling": verb, click: () => this.send({ by: "referee", do: verb, reason: this.reason.value, ...more() }) }, label);
    return [
      this.reason,
      waiting.map((fighter) => ruling(`Take the default for ${record.inWords(fighter)}`, "take-default", () => ({ fighter }))),
      ruling("Retract from the moment shown", "retract", () => ({ to: (record.commitOf(viewer.seq)?.n ?? 1) - 1 })),
      !record.latest.over && ruling("End as a draw", "end"),
    ];
  }
}
