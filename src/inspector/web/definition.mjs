// One definition: its values, and where each comes from.

import { linkTo, toDefinition } from "./address.mjs";
import { button, div, dotted, element, factList, folded, span, swatchOf } from "./dom.mjs";
import { catalog, entryAt, fieldOf, keyNamedBy, keyOf } from "./model.mjs";
import { referrers } from "./search.mjs";

/**
 * @typedef {import("./dom.mjs").Child} Child
 * @typedef {import("./model.mjs").Definition} Definition
 * @typedef {import("./model.mjs").Row} Row
 * @typedef {import("./model.mjs").Step} Step
 * @typedef {import("./model.mjs").Type} Type
 */

const FIRST_LINKS = 24;

/** @type {(definition: Definition) => HTMLAnchorElement} */
export const definitionLink = ({ id, record, abstract }) => linkTo(toDefinition(id, record), id, abstract ? "abstract" : "");

/** @type {(name: string) => HTMLAnchorElement} */
export const typeLink = (name) => Object.assign(linkTo({ ...toDefinition(null), compare: name }, name), { title: "Compare across definitions" });

/** @type {(list: Definition[], limit?: number) => Child} */
function definitionLinks(list, limit = FIRST_LINKS) {
  const made = div("links", list.slice(0, limit).map(definitionLink), list.length > limit
    && button(`and ${list.length - limit} more`, () => made.replaceWith(definitionLinks(list, Infinity) || ""), "plain"));
  return list.length > 0 && made;
}

/** @type {(json: string, names: string[]) => Child[]} with a link for each id that it names */
export function valueParts(json, names) {
  const named = new Map(names.flatMap((key) => catalog.byKey.get(key) ?? []).map((each) => [JSON.stringify(each.id), each]));
  const parts = named.size ? json.split(/("(?:[^"\\]|\\.)*")/) : [json];
  return [swatchOf(json), ...parts.map((part) => {
    const definition = named.get(part);
    return definition ? definitionLink(definition) : part;
  })];
}

/** @type {(json: string, names: string[]) => HTMLElement} */
const valueView = (json, names) => span("value", folded(json, (text) => valueParts(text, names)));

/** @type {(step: Step | undefined, definition: Definition, verb?: string) => HTMLElement} */
export function originView(step, definition, verb = "") {
  if (!step) return span("origin");
  const { kind, origin, constants } = step;
  const author = catalog.byKey.get(keyOf(origin.definition, definition.record));
  const who = origin.patch ? span("patch", `a patch of ${origin.definition}`, origin.mod && ` in ${origin.mod}`)
    : author && author !== definition ? definitionLink(author) : origin.definition || (kind === "from" ? "starts from another field" : "default");
  const how = !verb && !["set", "default", "from"].includes(kind) && ` (${kind})`;
  const using = constants.map((name) => `, with ${name} = ${catalog.constants.get(name)?.value}`);
  return span("origin", verb, who, how, using, origin.place && ` · ${origin.place}`);
}

/** @type {(className: string, cells: Child[], others: HTMLElement[]) => HTMLElement} a line that opens to others */
const openingLine = (className, cells, others) => (others.length
  ? element("details", {}, element("summary", { className }, cells), others) : div(className, cells));

/** @type {(type: Type, path: string) => string} */
export const fieldTitle = (type, path) => [fieldOf(type, path)?.type, fieldOf(type, path)?.doc].filter(Boolean).join(": ");

/** @type {(row: Row, type: Type, definition: Definition) => HTMLElement} */
function rowView({ path, value, names, steps }, type, definition) {
  const [last, ...earlier] = [...steps].reverse();
  const key = keyNamedBy(type, path);
  const name = element("span", { title: fieldTitle(type, path) }, key ? linkTo(toDefinition(key.id, key.record), path) : path);
  return openingLine(last?.kind === "default" ? "line default" : "line", [name, valueView(value, names), originView(last, definition)],
    earlier.map((step) => div("line", span("", "before"), valueView(step.value, []), originView(step, definition))));
}

/**
 * Names the body that brought the component in, after any removal, as `kith explain` does.
 * @type {(entry: import("./model.mjs").Entry, definition: Definition) => HTMLElement}
 */
function headingView({ type, target, rows: [{ steps }] }, definition) {
  let first = steps.length - 1;
  while (first > 0 && steps[first].kind === "set" && steps[first - 1].kind !== "removed") first--;
  const verb = steps[first]?.kind === "reset" ? "replaced by " : "added by ";
  const cells = [
    span("", typeLink(type.name), target && ` → ${target}`),
    span("faint", folded(dotted(type.sparse && "sparse storage", type.doc))),
    originView(steps[first], definition, verb),
  ];
  return openingLine("line heading", cells, steps.filter((_, index) => index !== first).reverse()
    .map((step) => div("line", span("", "also in"), span(""), originView(step, definition))));
}

/** @type {(entries: number[], definition: Definition) => HTMLElement[]} */
const entryViews = (entries, definition) => entries.map(entryAt).map((entry) => element("section", {},
  headingView(entry, definition), entry.rows.slice(1).map((row) => rowView(row, entry.type, definition))));

/** @type {(mode: import("./model.mjs").Mode, definition: Definition) => HTMLElement} */
const modeView = ({ name, group, doc, removed, entries }, definition) => div("mode",
  element("h3", {}, `Mode ${name}`, span("faint", dotted(group && `group ${group}`, removed.length > 0 && `removes ${removed.join(", ")}`))),
  doc && element("p", { className: "doc" }, folded(doc)), entryViews(entries, definition));

/** @type {(definition: Definition, actions: Child) => Child[]} */
export function definitionView(definition, actions) {
  const { id, record, abstract, place, doc, holder } = definition;
  return [
    element("h2", {}, id, span("faint", dotted(abstract && "abstract", record && `${record} record`, place))),
    doc && element("p", { className: "doc" }, folded(doc)),
    actions,
    factList([
      ["Part of", holder && definitionLink(holder)],
      ["Extends", definitionLinks(definition.parents)],
      ["Extended by", definitionLinks(definition.heirs)],
      ["Children", definitionLinks(definition.children)],
      ["Named by", definitionLinks(referrers(definition))],
    ]),
    div("", entryViews(definition.entries, definition), definition.modes.map((mode) => modeView(mode, definition))),
  ];
}
