// One entity, live.

import { go, linkTo, toDefinition, toEntity } from "./address.mjs";
import { isNumber } from "./controls.mjs";
import { button, div, dotted, element, factList, fill, folded, keyedList, marked, picker, refill, span, swatchOf } from "./dom.mjs";
import { Editor } from "./editor.mjs";
import { Refusal, ask, attempt, namesOf, repeat, worldPath } from "./game.mjs";
import { plotOf } from "./plot.mjs";

/**
 * @typedef {{entity: string, index: number, enabled: boolean, has_children: boolean, definition?: string, name?: string}} Identity
 * @typedef {{definition: string, field: string, mode?: string, text?: string, set_by?: string,
 *   patch?: boolean, constant?: string, file?: string, line?: number}} Data
 * @typedef {{path: string, text: string, origin: string, settable: boolean, type: string, kind: string, nullable: boolean,
 *   choices?: string[], doc?: string, from?: string, min?: number, max?: number, data?: Data}} Leaf
 * @typedef {{name: string, origin: string, target?: Identity, fields: Leaf[], cut: boolean}} Part
 * @typedef {{name: string, group?: string, active: boolean}} LiveMode
 * @typedef {Identity & {uid?: string, parent?: Identity, modes: LiveMode[], components: Part[], relations: Part[], cut: boolean}} Entity
 * @typedef {import("./editor.mjs").Subject} Subject
 */

const ENTITY_MILLISECONDS = 100;
const INDEX_MASK = BigInt(2 ** 30 - 1); // of a handle

/** @type {(identity: Identity) => HTMLAnchorElement} */
export const entityLink = ({ entity, name, definition }) => linkTo(toEntity(entity), name ?? definition ?? "entity");

/** @type {(leaf: Leaf) => string} */
function originText({ origin, data, from }) {
  if (origin === "state") return "state";
  if (origin === "play") return dotted("changed in play", data?.text && `the data has ${data.text.slice(0, 40)}`);
  if (data?.file === undefined) return from ? `starts from ${from}` : "data";
  return dotted(data.patch ? `a patch of ${data.set_by}` : data.set_by ?? "default", data.mode && `mode ${data.mode}`, data.constant, data.file && `${data.file}:${data.line}`);
}

/** @type {(subject: Subject, first: Leaf) => {root: HTMLElement, update: (leaf: Leaf) => void}} */
function leafView(subject, first) {
  let leaf = first;
  /** @type {Editor | undefined} */
  let editor;
  /** @type {ReturnType<typeof plotOf> | undefined} */
  let plot;
  const toggleEditor = () => {
    editor?.root.remove();
    editor = editor ? undefined : new Editor(subject, leaf, () => editor && toggleEditor());
    marked(value, { "aria-expanded": Boolean(editor) });
    if (editor) root.append(editor.root);
    const focus = editor?.root.querySelector("input, select, textarea") ?? value;
    if (focus instanceof HTMLElement) focus.focus();
  };
  const togglePlot = () => {
    plot?.root.remove();
    plot = plot ? undefined : plotOf(leaf.path);
    marked(plotter, { "aria-pressed": Boolean(plot) });
    if (plot) line.after(plot.root);
  };
  const value = marked(button("", toggleEditor, "value edit"), { "aria-expanded": false, title: `Edit ${leaf.path}` });
  const plotter = marked(button("∿", togglePlot, "plain"), { "aria-label": `Plot ${leaf.path}`, title: "Plot over time", "aria-pressed": false });
  const [extra, origin] = [span(""), span("origin")];
  const line = div("line", element("span", { title: dotted(leaf.type, leaf.doc) }, leaf.path), span("", value, isNumber(leaf) && plotter, extra), origin);
  const root = div("", line);
  // The text node stays, since a click is lost if what it began on is replaced.
  const [swatch, text] = [span(""), document.createTextNode("")];
  fill(value, swatch, text);
  const update = (/** @type {Leaf} */ now) => {
    leaf = now;
    const long = leaf.text.length > 120;
    const handle = leaf.kind === "entity" && /^"(\d+)"$/.exec(leaf.text)?.[1];
    const shown = handle ? `#${BigInt(handle) & INDEX_MASK}` : long ? "Edit" : leaf.text;
    if (text.data !== shown) text.data = shown;
    refill(swatch, leaf.kind === "color" && leaf.text, () => swatchOf(leaf.text));
    refill(extra, (long || handle) && leaf.text, () => (handle ? linkTo(toEntity(handle), "show") : long && span("value", folded(leaf.text))));
    refill(origin, originText(leaf), () => (origin.title = originText(leaf)));
    line.classList.toggle("play", leaf.origin === "play");
    editor?.update(leaf);
    plot?.add(leaf.text === "null" ? NaN : Number(leaf.text));
  };
  return { root, update };
}

/** @type {(subject: Subject, part: Part) => {root: HTMLElement, update: (part: Part) => void}} */
function partView(subject, { name, target }) {
  const [note, rows] = [span("faint"), div("")];
  const showLeaves = keyedList(rows, (/** @type {Leaf} */ { path, type }) => `${path} ${type}`, (leaf) => leafView(subject, leaf));
  const remove = marked(button("Remove", () => attempt(`${subject.path}/remove`, { component: name, target: subject.target }), "plain"),
    { "aria-label": `Remove ${name}` });
  return {
    root: element("section", { ariaLabel: name },
      div("line heading", span("", name, target && [" → ", entityLink(target)]), note, span("origin", remove)), rows),
    update({ origin, fields, cut }) {
      refill(note, [origin, cut], () => dotted(origin === "play" && "added in play", cut && `its first ${fields.length} values`));
      showLeaves(fields);
    },
  };
}

/** @type {(path: string, mode: LiveMode) => HTMLElement} */
const modeButton = (path, { name, group, active }) => marked(
  button(name, () => attempt(`${path}/${active ? "leave" : "enter"}`, { mode: name })), { "aria-pressed": active, title: group && `Group ${group}` });

/** @type {(path: string, entity: Entity) => import("./dom.mjs").Child[]} */
const headOf = (path, { name, definition, index, enabled, parent, uid, modes, cut, relations }) => [
  element("h2", {}, name ?? definition ?? "Entity", span("faint", dotted(`#${index}`, !enabled && "disabled"))),
  factList([
    ["Definition", definition && linkTo(toDefinition(definition), definition)],
    ["Parent", parent && entityLink(parent)],
    ["UID", uid && span("value", uid)],
    ["Modes", modes.length > 0 && div("links", modes.map((mode) => modeButton(path, mode)))],
    ["Relations", cut && `the first ${relations.length} are shown`],
  ]),
];

/** @type {(path: string) => HTMLElement} */
const entityActions = (path) => div("bar",
  picker({
    label: "Component to add", verb: "Add", names: namesOf("component"),
    choose: async (component, input) => await attempt(`${path}/add`, { component }) && (input.value = ""),
  }),
  button("Despawn", async () => await attempt(`${path}/despawn`) && go(toEntity(null))));

/**
 * An entity that dies stays on show, so that a value which was tuned on it can still be kept.
 * @type {(handle: string, signal: AbortSignal) => HTMLElement}
 */
export function entityView(handle, signal) {
  const path = `${worldPath()}/entities/${encodeURIComponent(handle)}`;
  const [head, gone, parts] = [div(""), element("p", { className: "bad" }), div("")];
  const root = div("live", head, gone, parts, entityActions(path));
  /** @type {string[]} */
  let modes = [];
  const showParts = keyedList(parts, (/** @type {Part} */ { name, target }) => `${name} ${target?.entity}`,
    (part) => partView({ path, component: part.name, target: part.target?.entity, get modes() { return modes; } }, part));
  repeat(signal, ENTITY_MILLISECONDS, async () => {
    const entity = /** @type {Entity | undefined} */ (await ask(path).catch((problem) => {
      if (!(problem instanceof Refusal) || problem.status !== 404) throw problem;
    }));
    root.classList.toggle("gone", !entity);
    refill(gone, !entity, () => !entity && "This entity is gone.");
    if (!entity || signal.aborted) return;
    modes = entity.modes.map(({ name }) => name);
    refill(head, { ...entity, components: null, relations: null }, () => headOf(path, entity));
    showParts([...entity.components.sort((left, right) => left.name.localeCompare(right.name)), ...entity.relations]);
  });
  return root;
}
