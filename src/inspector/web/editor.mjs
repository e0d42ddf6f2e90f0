// Editing one value. The instance follows the control at once; then the designer leaves it so, gives
// it back to the data, or keeps it in a file.

import { controlFor, isBare } from "./controls.mjs";
import { button, div, element, fill, refill } from "./dom.mjs";
import { editView, putEdit } from "./edits.mjs";
import { reasonOf, tell } from "./game.mjs";

/**
 * @typedef {import("./entity.mjs").Leaf} Leaf
 * @typedef {{path: string, component: string, modes: string[]}} Subject `path` is the entity's route
 */

/** @type {(json: string) => unknown} with numbers as text, so that none is rounded */
const argumentOf = (json) => (/^-?\d/.test(json) ? json : json[0] === "[" ? json.slice(1, -1).split(", ") : JSON.parse(json));

/** @type {(leaf: Leaf, json: string) => string} as one would type it into a file */
function typedForm(leaf, json) {
  const text = isBare(leaf) && json !== "null" ? JSON.parse(json) : json;
  return leaf.kind === "color" ? text.replace(/^(#.{6})ff$/, "$1") : text;
}

export class Editor {
  /** @param {Subject} subject @param {Leaf} leaf @param {() => void} close */
  constructor(subject, leaf, close) {
    this.subject = subject;
    this.leaf = leaf;
    this.close = close;
    this.json = leaf.text;
    this.sent = leaf.text;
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
    return tell(`${this.subject.path}/${action}`, { component: this.subject.component, path: this.leaf.path, ...values });
  }

  /** @param {string} json one request is under way at a time, so a drag skips values but ends on its last */
  change(json) {
    this.json = json;
    fill(this.outcome);
    this.sending = this.sending.then(async () => {
      if (!this.leaf.settable || this.sent === this.json) return;
      this.sent = this.json;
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
    const { data, settable, kind, origin } = leaf;
    const root = data?.definition.split("/")[0];
    const keepable = data?.file !== undefined && kind !== "entity";
    const ancestor = keepable && !data?.mode && (data?.patch ? `the patch of ${data.set_by}` : data?.set_by !== root && data?.set_by);
    refill(this.choices, [settable, origin === "state", keepable, root, data?.mode, ancestor], () => [
      button(settable ? "This instance only" : "Close", this.close),
      settable && origin !== "state" && button("Back to the data", () => this.giveBack()),
      keepable && button(`Keep in ${data?.definition}${data?.mode ? `, mode ${data.mode}` : ""}…`, () => this.offerToKeep(false)),
      ancestor && button(`Keep in ${ancestor}…`, () => this.offerToKeep(true)),
    ]);
  }
}
