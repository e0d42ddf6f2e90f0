// Editing one value. The instance follows the control at once; then the designer leaves it so, gives
// it back to the data, or keeps it in a file.

import { controlFor, isBare } from "./controls.mjs";
import { button, div, element, fill, refill, span } from "./dom.mjs";
import { editView, putEdit } from "./edits.mjs";
import { game, reasonOf, tell } from "./game.mjs";

/**
 * @typedef {import("./entity.mjs").Leaf} Leaf
 * @typedef {{path: string, component: string, target?: string, modes: string[]}} Subject `path` is the entity's route
 */

/** @type {(json: string) => unknown} with numbers as text, so that none is rounded */
const argumentOf = (json) => (/^-?\d/.test(json) ? json : json[0] === "[" ? json.slice(1, -1).split(", ") : JSON.parse(json));

/** @type {(leaf: Leaf, json: string) => string} as one would type it into a file */
function typedForm(leaf, json) {
  const text = isBare(leaf) && json !== "null" ? JSON.parse(json) : json;
  return leaf.kind === "color" ? text.replace(/^(#.{6})ff$/, "$1") : text;
}

/** @type {(leaf: Leaf) => string} or "" if it can be kept */
function whyNotKept({ data, kind, origin, from }) {
  if (origin === "state") return "This is state, which no file holds.";
  if (from) return `This starts from ${from}, which is the value to keep.`;
  if (!data) return "No definition gives this value, so it cannot be kept.";
  if (kind === "entity") return "A file names an entity by its path, so change this one there.";
  if (data.file !== undefined) return "";
  return game.pulse.errors ? "It can be kept once the files have no errors." : "The game knows no file for this value, so it cannot be kept.";
}

export class Editor {
  /** @param {Subject} subject @param {Leaf} leaf @param {() => void} close */
  constructor(subject, leaf, close) {
    this.subject = subject;
    this.leaf = leaf;
    this.close = close;
    this.json = leaf.text;
    this.unsent = false;
    this.sending = Promise.resolve();
    this.choices = div("bar");
    this.outcome = div("");
    this.root = div("editor", leaf.doc && element("p", { className: "faint" }, leaf.doc),
      controlFor(leaf, leaf.text, (json) => this.change(json), subject.modes), this.choices, this.outcome);
    this.root.onkeydown = (event) => {
      if (event.key === "Escape") close();
    };
    this.update(leaf);
  }

  /** @param {unknown} problem */
  complain(problem) {
    fill(this.outcome, element("p", { className: "bad" }, reasonOf(problem)));
  }

  /** @param {string} action @param {Record<string, unknown>} values */
  act(action, values = {}) {
    const { path, component, target } = this.subject;
    return tell(`${path}/${action}`, { component, target, path: this.leaf.path, ...values });
  }

  /** @param {string} json one request is under way at a time, so a drag skips values but ends on its last */
  change(json) {
    this.json = json;
    this.unsent = true;
    fill(this.outcome);
    this.sending = this.sending.then(async () => {
      if (!this.leaf.settable || !this.unsent) return;
      this.unsent = false;
      await this.act("set", { value: argumentOf(this.json) }).catch((problem) => this.complain(problem));
    });
  }

  async giveBack() {
    await this.sending;
    await this.act("reset").then(this.close, (problem) => this.complain(problem));
  }

  /** @param {boolean} atOrigin */
  async offerToKeep(atOrigin) {
    await this.sending;
    const { definition, field, mode } = this.leaf.data ?? {};
    try {
      const values = { definition, field, mode, value: typedForm(this.leaf, this.json), at_origin: atOrigin };
      const edit = /** @type {import("./edits.mjs").Edit} */ (await tell("edits", values));
      const write = button("Write", async () => await putEdit(edit, true) && this.close(), "main");
      fill(this.outcome, edit.diff ? [...editView(edit), div("bar", write, button("Cancel", () => fill(this.outcome)))]
        : element("p", {}, "The file has this value already."));
      write.focus();
    } catch (problem) {
      this.complain(problem);
    }
  }

  /** @param {Leaf} leaf as the game has it now */
  update(leaf) {
    this.leaf = leaf;
    const { data, settable, origin } = leaf;
    const root = data?.definition.split("/")[0];
    const obstacle = whyNotKept(leaf);
    const keepable = !obstacle;
    const ancestor = keepable && !data?.mode && (data?.patch ? `the patch of ${data.set_by}` : data?.set_by !== root && data?.set_by);
    refill(this.choices, [settable, origin === "state", obstacle, root, data?.mode, ancestor], () => [
      button(settable ? "This instance only" : "Close", this.close),
      settable && origin !== "state" && button("Back to the data", () => this.giveBack()),
      keepable && button(`Keep in ${data?.definition}${data?.mode ? `, mode ${data.mode}` : ""}…`, () => this.offerToKeep(false)),
      ancestor && button(`Keep in ${ancestor}…`, () => this.offerToKeep(true)),
      span("faint", obstacle || (!settable && "The instance follows once this is kept.")),
    ]);
  }
}
