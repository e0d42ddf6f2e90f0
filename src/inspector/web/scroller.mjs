// A long list of which only the rows in sight are in the document. It is one stop for Tab, and the
// arrow keys move a cursor within it.

import { div, fill, marked } from "./dom.mjs";

const ROW_HEIGHT = 28;
const SPARE_ROWS = 10;

/** @template Row */
export class Scroller {
  /**
   * @param {HTMLElement} box
   * @param {(row: Row) => HTMLElement} make
   * @param {(row: Row, key: string) => void} press for Enter, ArrowLeft and ArrowRight
   */
  constructor(box, make, press) {
    this.box = box;
    this.make = make;
    this.press = press;
    this.body = box.appendChild(marked(div(""), { role: "presentation" }));
    /** @type {Row[]} */
    this.rows = [];
    this.cursor = 0;
    this.drawn = "";
    box.onscroll = () => this.follow();
    box.onkeydown = (event) => {
      if (event.target === box) this.takeKey(event);
    };
    new ResizeObserver(() => this.follow()).observe(box);
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.rows = rows;
    this.cursor = Math.max(0, Math.min(this.cursor, rows.length - 1));
    this.body.style.height = `${rows.length * ROW_HEIGHT}px`;
    this.body.style.paddingTop = "0";
    this.body.replaceChildren();
    this.draw();
  }

  inSight() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    return [first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS];
  }

  follow() {
    if (String(this.inSight()) !== this.drawn) this.draw();
  }

  draw() {
    const [first, last] = this.inSight();
    const made = this.rows.slice(first, last).map(this.make);
    const current = made[this.cursor - first];
    this.drawn = String([first, last]);
    this.body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    fill(this.body, made);
    for (const stop of this.body.querySelectorAll("a, button")) marked(stop, { tabindex: -1 });
    if (current) marked(current, { id: `${this.box.id}-cursor` }).classList.add("cursor");
    marked(this.box, { "aria-activedescendant": current?.id });
  }

  /** @param {number} index of the row to put the cursor on, and to bring into sight */
  moveTo(index) {
    const { box } = this;
    this.cursor = Math.max(0, Math.min(index, this.rows.length - 1));
    const heads = box.children.length - 1;
    const bottom = (this.cursor + heads + 1) * ROW_HEIGHT - Math.max(box.clientHeight, ROW_HEIGHT);
    const top = Math.min(this.cursor * ROW_HEIGHT, Math.max(box.scrollTop, bottom));
    const far = Math.abs(top - box.scrollTop) > 2 * ROW_HEIGHT;
    box.scrollTop = far ? this.cursor * ROW_HEIGHT - box.clientHeight / 2 : top;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const page = Math.floor(this.box.clientHeight / ROW_HEIGHT);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[event.key];
    const row = this.rows[this.cursor];
    if (step !== undefined) {
      event.preventDefault();
      this.moveTo(this.cursor + step);
    } else if (row && ["Enter", "ArrowLeft", "ArrowRight"].includes(event.key)) {
      this.press(row, event.key);
    }
  }

  /**
   * @param {HTMLInputElement} input from which the up and down arrows and Enter work the list
   * @param {() => Promise<unknown>} [listed] settles once the rows are those of what was typed
   */
  steerFrom(input, listed) {
    input.onkeydown = async (event) => {
      if (listed && event.key === "Enter") await listed();
      if (["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) this.takeKey(event);
    };
  }
}

/**
 * A row of a tree. `open` is undefined where there is nothing to unfold.
 * @param {{depth: number, open?: boolean, chosen: boolean, toggle: () => void}} line
 * @param {...import("./dom.mjs").Child} children
 */
export function treeItem({ depth, open, chosen, toggle }, ...children) {
  const twist = div("twist faint", open !== undefined && (open ? "▾" : "▸"));
  const item = div("item", depth >= 0 && twist, children);
  twist.onclick = open === undefined ? null : toggle;
  twist.style.marginLeft = `${14 * Math.min(depth, 12)}px`;
  return marked(item, { role: "treeitem", "aria-level": Math.max(depth, 0) + 1, "aria-expanded": open, "aria-selected": chosen });
}
