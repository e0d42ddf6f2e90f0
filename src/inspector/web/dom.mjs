// Making elements. Text from the data enters the page only as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

const FOLD_AT = 240;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Child | Child[])} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** @type {(parent: Element, ...children: (Child | Child[])[]) => void} */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
}

/** @type {<Made extends Element>(made: Made, attributes: Record<string, unknown>) => Made} */
export function marked(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) made.removeAttribute(name);
    else made.setAttribute(name, String(value));
  }
  return made;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(className: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const span = (className, ...children) => element("span", { className }, ...children);

/** @type {(className: string, ...children: (Child | Child[])[]) => HTMLElement} */
export const div = (className, ...children) => element("div", { className }, ...children);

/** @type {(text: Child, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (text, onclick, className = "") => element("button", { type: "button", onclick, className }, text);

/** @type {(number: number) => string} */
export const figure = (number) => number.toLocaleString("en");

/** @type {(number: number, one: string, many?: string) => string} */
export const counted = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;

/** @type {(...parts: (string | false | undefined)[]) => string} */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @type {(facts: [string, Child][]) => HTMLElement} */
export const factList = (facts) => element("dl", {},
  facts.flatMap(([name, value]) => (value ? [element("dt", {}, name), element("dd", {}, value)] : [])));

/**
 * The start of a long text, with a button for the rest.
 * @type {(text: string, show?: (text: string) => Child | Child[]) => HTMLElement}
 */
export function folded(text, show = (plain) => plain) {
  const made = span("");
  const draw = (/** @type {boolean} */ whole) => {
    const toggle = button(whole ? "less" : `… ${figure(text.length - FOLD_AT)} more`, () => draw(!whole).focus(), "plain fold");
    fill(made, show(whole ? text : text.slice(0, FOLD_AT)), toggle);
    return toggle;
  };
  if (text.length > FOLD_AT * 1.5) draw(false);
  else fill(made, show(text));
  return made;
}

/** @type {(json: string) => Child} */
export function swatchOf(json) {
  if (!/^"#[0-9a-f]{8}"$/.test(json)) return null;
  const swatch = span("swatch");
  swatch.style.background = JSON.parse(json);
  return swatch;
}

/**
 * Runs `draw` unless the element already shows this state, so that focus and clicks survive.
 * @type {(made: HTMLElement, state: unknown, draw: () => Child | Child[]) => void}
 */
export function refill(made, state, draw) {
  const text = JSON.stringify(state);
  if (shownStates.get(made) === text) return;
  shownStates.set(made, text);
  const focused = [...made.querySelectorAll("a, button")].findIndex((each) => each === document.activeElement);
  fill(made, draw());
  const successor = made.querySelectorAll("a, button")[focused];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const shownStates = new WeakMap();

/**
 * Keeps one child for each item. Those that stay are updated where they stand, so that a drag or
 * the focus within them goes on.
 * @template Item
 * @param {HTMLElement} parent
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => {root: HTMLElement, update: (item: Item) => void}} make
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, keyOf, make) {
  /** @type {Map<string, ReturnType<typeof make>>} */
  const views = new Map();
  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, view] of views) if (!wanted.has(key) && views.delete(key)) view.root.remove();
    let next = parent.firstChild;
    for (const [key, item] of wanted) {
      const view = views.get(key) ?? make(item);
      views.set(key, view);
      if (view.root === next) next = next.nextSibling;
      else parent.insertBefore(view.root, next);
      view.update(item);
    }
  };
}

let pickerCount = 0;

/**
 * A box that suggests names. Typing chooses nothing: only Enter, the button or a suggestion does.
 * @param {{label: string, verb: string, names: (typed: string) => Promise<string[]> | string[],
 *   choose: (name: string, input: HTMLInputElement) => unknown, value?: string}} options
 */
export function picker({ label, verb, names, choose, value = "" }) {
  const list = element("datalist", { id: `names-${++pickerCount}` });
  const input = element("input", { value, placeholder: label, ariaLabel: label, autocomplete: "off", spellcheck: false });
  const submit = () => input.value.trim() && choose(input.value.trim(), input);
  const suggest = async () => {
    const typed = input.value;
    const found = await names(typed === value ? "" : typed);
    if (typed === input.value) refill(list, found, () => found.map((name) => new Option(name, name)));
  };
  input.onfocus = suggest;
  input.oninput = (event) => (event instanceof InputEvent && event.inputType !== "insertReplacementText" ? suggest() : submit());
  input.onkeydown = (event) => {
    if (event.key === "Enter") submit();
  };
  return div("picker", marked(input, { list: list.id }), list, button(verb, submit));
}

let noticeTimer = 0;

/**
 * A message in the corner. One that offers a button stays until it is closed.
 * @type {(text: string, options?: {bad?: boolean, action?: HTMLElement}) => void}
 */
export function notify(text, { bad = false, action } = {}) {
  const close = () => fill(byId("notice"));
  fill(byId("notice"), span(bad ? "bad" : "", text), action, marked(button("×", close, "plain"), { "aria-label": "Close" }));
  clearTimeout(noticeTimer);
  if (!action) noticeTimer = window.setTimeout(close, 8000);
}
