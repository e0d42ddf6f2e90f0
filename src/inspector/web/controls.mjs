// The control that suits a value's type. Each works on the value's JSON as text, which keeps 64-bit
// integers exact.

import { button, div, element, picker, span } from "./dom.mjs";
import { namesOf } from "./game.mjs";

/**
 * @typedef {import("./entity.mjs").Leaf} Leaf
 * @typedef {(json: string) => void} Change
 * @typedef {(leaf: Leaf, json: string, change: Change, modes: string[]) => HTMLElement} Control
 */

const NUMBER_KIND = /^[iuf]\d+$/;

/** @type {(leaf: Leaf) => boolean} */
export const isNumber = ({ kind }) => NUMBER_KIND.test(kind);

/** @type {(json: string) => string} */
const bareText = (json) => (json === "null" ? "" : JSON.parse(json));

/**
 * The slider keeps within the schema's bounds and the type's. Where there are none, it reaches a few
 * times the value, and the box beside it goes further. The parts of one value share a scale.
 * @type {(leaf: Leaf, kind: string, json: string, change: Change, label?: string, parts?: string[]) => HTMLElement}
 */
function numberControl(leaf, kind, json, change, label = "", parts = [json]) {
  const values = parts.map((part) => Number(part) || 0);
  const whole = kind[0] !== "f";
  const highest = whole ? 2 ** (Number(kind.slice(1)) - (kind[0] === "i" ? 1 : 0)) - 1 : Infinity;
  const lowest = kind[0] === "u" ? 0 : -highest - 1;
  const reach = Math.max(...values.map((value) => Math.abs(value) * 3), whole ? 10 : 1);
  const from = Math.max(leaf.min ?? (Math.min(...values) < 0 || leaf.kind.startsWith("vec") ? -reach : 0), lowest);
  const to = Math.min(leaf.max ?? Math.max(reach, from + reach), highest);
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((to - from || 1) / 100));
  const start = leaf.min === undefined ? Math.floor(from / step) * step : from;
  const ariaLabel = `${leaf.path} ${label}`.trim();
  const slider = element("input", { type: "range", min: String(Number(start.toPrecision(12))), max: String(to), step: String(step), ariaLabel });
  const box = element("input", { type: "number", min: String(leaf.min ?? ""), max: String(leaf.max ?? ""), step: whole ? "1" : "any", ariaLabel });
  slider.value = box.value = json === "null" ? "" : json;
  slider.oninput = () => change(box.value = slider.value);
  box.onchange = () => {
    slider.value = box.value;
    if (box.value) change(/^-?[1-9]\d*$/.test(box.value) ? box.value : String(Number(box.value)));
  };
  return div("control", label && span("faint", label), slider, box);
}

/** @type {Control} a vector or a range */
function partsControl(leaf, json, change) {
  const range = leaf.kind === "range";
  const labels = range ? ["low", "high"] : ["x", "y", "z", "w"].slice(0, Number(leaf.kind.slice(3)));
  const parts = json === "null" ? labels.map(() => "0") : json.slice(1, -1).split(", ");
  return div("control", labels.map((label, index) => numberControl(leaf, range ? leaf.type.slice(6, -1) : "f32", parts[index], (part) => {
    parts[index] = part;
    change(`[${parts.join(", ")}]`);
  }, label, parts)));
}

/** @type {Control} */
function colorControl(leaf, json, change) {
  const hex = bareText(json) || "#000000ff";
  const color = element("input", { type: "color", value: hex.slice(0, 7), ariaLabel: leaf.path });
  const alpha = element("input", { type: "range", max: "255", value: String(parseInt(hex.slice(7), 16)), ariaLabel: "Opacity" });
  color.oninput = alpha.oninput = () => change(`"${color.value}${Number(alpha.value).toString(16).padStart(2, "0")}"`);
  return div("control", color, span("faint", "opacity"), alpha);
}

/** @type {Control} */
function choiceControl(leaf, json, change, modes) {
  const menu = element("select", { ariaLabel: leaf.path }, (leaf.choices ?? modes).map((name) => new Option(name, JSON.stringify(name))));
  menu.value = json;
  menu.onchange = () => change(menu.value);
  return menu;
}

/** @type {Control} */
function flagControl(leaf, json, change) {
  const box = element("input", { type: "checkbox", checked: json === "true" });
  box.onchange = () => change(String(box.checked));
  return element("label", {}, box, ` ${leaf.path}`);
}

/** @type {Control} */
const idControl = (leaf, json, change) => picker({
  label: leaf.path, verb: "Set", value: bareText(json), names: namesOf(leaf.type), choose: (name) => change(JSON.stringify(name)),
});

/** @type {(leaf: Leaf) => boolean} whether a person types it without quotes */
export const isBare = ({ kind }) => ["string", "asset", "color", "enum", "definition", "record", "entity", "mode"].includes(kind);

/** @type {Control} what is no text is typed as in a file */
function textControl(leaf, json, change) {
  const value = isBare(leaf) ? bareText(json) : json;
  const box = value.includes("\n") ? element("textarea", { rows: 5, cols: 70 }) : element("input", { type: "text" });
  Object.assign(box, { value, ariaLabel: leaf.path, spellcheck: false });
  box.onchange = () => change(isBare(leaf) ? JSON.stringify(box.value) : box.value);
  return box;
}

/** @type {Record<string, Control | undefined>} */
const CONTROLS = {
  vec2: partsControl, vec3: partsControl, vec4: partsControl, range: partsControl, color: colorControl,
  enum: choiceControl, mode: choiceControl, bool: flagControl, definition: idControl, record: idControl,
};

/** @type {Control} */
export const controlFor = (leaf, json, change, modes) => div("control",
  isNumber(leaf) ? numberControl(leaf, leaf.kind, json, change) : (CONTROLS[leaf.kind] ?? textControl)(leaf, json, change, modes),
  leaf.nullable && button("None", () => change("null")));
