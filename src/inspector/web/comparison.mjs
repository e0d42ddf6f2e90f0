// One component or record type across definitions, as a table.

import { go, route, toDefinition } from "./address.mjs";
import { definitionLink, fieldTitle, originView, valueParts } from "./definition.mjs";
import { button, counted, div, dotted, element, figure, folded, marked, span } from "./dom.mjs";
import { catalog, fieldOf, rowAt, textAt, typeOfEntry } from "./model.mjs";
import { Scroller } from "./scroller.mjs";

/**
 * @typedef {import("./model.mjs").Definition} Definition
 * @typedef {import("./model.mjs").Type} Type
 * @typedef {{value: string, row?: number}} Cell without a row, it joins the parts of a field
 * @typedef {{definition: Definition, note: string, cells: Map<string, Cell>}} TableLine
 */

const MOST_COLUMNS = 100;
const MOST_COLUMNS_OF_A_FIELD = 8;
const BY_ID = "$id";

/** @type {(entry: number) => [string, number][]} its rows with their paths */
const pathsOf = (entry) => catalog.data.entries[entry].slice(3).map((row) => [textAt(catalog.data.rows[row][0]), row]);

/**
 * The columns for each field, in the schema's order. One with too many parts gets a single column.
 * @type {(type: Type, entries: Set<number>) => Map<string, Set<string>>}
 */
function columnsOf(type, entries) {
  const columns = new Map(type.fields.map(({ name }) => [name, new Set()]));
  const paths = new Set([...entries].flatMap(pathsOf).map(([path]) => path));
  for (const path of paths) columns.get(fieldOf(type, path)?.name ?? "")?.add(path);
  for (const [name, parts] of columns) {
    if (parts.size > MOST_COLUMNS_OF_A_FIELD) columns.set(name, new Set([name]));
    else if (parts.size > 1 && fieldOf(type, name)?.type.startsWith("map<")) parts.delete(name);
  }
  return columns;
}

/** @type {(type: Type, entry: number, shown: Set<string>) => Map<string, Cell>} */
function cellsOf(type, entry, shown) {
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  for (const [path, row] of pathsOf(entry)) {
    const value = textAt(catalog.data.rows[row][1]);
    const name = shown.has(path) ? path : fieldOf(type, path)?.name ?? path;
    const before = cells.get(name)?.value;
    cells.set(name, name === path ? { value, row } : { value: `${before ? `${before}, ` : ""}${path.slice(name.length + 1)}: ${value}` });
  }
  return cells;
}

/** @type {(type: Type, found: Definition[]) => {lines: TableLine[], paths: string[]}} */
function tabulate(type, found) {
  const uses = found.flatMap((definition) => [{ name: "", entries: definition.entries }, ...definition.modes]
    .flatMap(({ name, entries }) => entries.filter((entry) => typeOfEntry(entry) === type).map((entry) => ({ definition, entry, name }))));
  const entries = new Set(uses.map(({ entry }) => entry));
  const shown = new Set([...columnsOf(type, entries).values()].flatMap((parts) => [...parts]));
  const cells = new Map([...entries].map((entry) => [entry, cellsOf(type, entry, shown)]));
  const lines = uses.map(({ definition, entry, name }) => {
    const target = textAt(catalog.data.entries[entry][1]);
    return { definition, note: target ? ` → ${target}` : name && ` (${name})`, cells: cells.get(entry) ?? new Map() };
  });
  return { lines, paths: [...shown] };
}

const NUMBERS = /^\[?-?\d[-+.e\d, ]*\]?$/;
const collator = new Intl.Collator("en", { numeric: true });

/** @typedef {string | (number | bigint)[]} SortKey a number, a vector and a range go by their parts */

/** @type {(json: string) => SortKey} */
const sortKeyOf = (json) => (NUMBERS.test(json)
  ? json.replace(/[[\]]/g, "").split(", ").map((part) => (/^-?\d+$/.test(part) ? BigInt(part) : Number(part))) : json);

/** @type {(left: SortKey, right: SortKey) => number} */
function compareKeys(left, right) {
  if (typeof left === "string") return typeof right === "string" ? collator.compare(left, right) : 1;
  if (typeof right === "string") return -1;
  const at = left.findIndex((part, index) => part < right[index] || part > right[index]);
  return at < 0 ? left.length - right.length : left[at] < right[at] ? -1 : 1;
}

/** @type {(lines: TableLine[], path: string, descending: boolean) => TableLine[]} those without a value come last */
function sortLines(lines, path, descending) {
  const valueOf = (/** @type {TableLine} */ line) => (path === BY_ID ? ` ${line.definition.id}` : line.cells.get(path)?.value ?? "null");
  return lines.filter((line) => valueOf(line) !== "null").map((line) => ({ line, key: sortKeyOf(valueOf(line)) }))
    .sort((left, right) => (descending ? -1 : 1) * compareKeys(left.key, right.key)).map(({ line }) => line)
    .concat(lines.filter((line) => valueOf(line) === "null"));
}

/** @type {(line: TableLine, path: string, className: string) => HTMLElement} */
function cellView({ definition, note, cells }, path, className) {
  const cell = marked(div(className), { role: "gridcell" });
  const { value, row } = cells.get(path) ?? { value: "" };
  const { names, steps } = row ? rowAt(row) : { names: [], steps: [] };
  const last = steps[steps.length - 1];
  cell.title = path === BY_ID ? definition.id + note : `${value.slice(0, 1000)}\n${originView(last, definition).textContent}`;
  cell.classList.toggle("default", last?.kind === "default");
  cell.append(path === BY_ID ? span("", definitionLink(definition), note) : span("value", valueParts(value.slice(0, 200), names)));
  return cell;
}

/** @type {(type: Type, lines: TableLine[], path: string) => {path: string, width: string, className: string, head: HTMLElement}} */
function columnOf(type, lines, path) {
  const values = lines.map((line) => (path === BY_ID ? line.definition.id + line.note : line.cells.get(path)?.value ?? ""));
  const width = `${Math.min(values.reduce((most, value) => Math.max(most, value.length), path === BY_ID ? 8 : path.length) + 6, 48)}ch`;
  const className = path !== BY_ID && values.every((value) => /^(-?\d|null$|$)/.test(value)) ? "number" : "";
  const sort = button(path === BY_ID ? "Id" : path,
    () => go({ sort: path, descending: route("sort") === path && !route("descending") ? "1" : null }), "plain");
  sort.title = fieldTitle(type, path);
  return { path, width: path === BY_ID ? `min(${width}, 32vw)` : width, className, head: marked(div(className, sort), { role: "columnheader" }) };
}

/** @type {(type: Type, found: Definition[]) => {nodes: import("./dom.mjs").Child[], sort: () => void}} */
export function comparisonView(type, found) {
  const { lines, paths } = tabulate(type, found);
  const columns = [BY_ID, ...paths.slice(0, MOST_COLUMNS)].map((path) => columnOf(type, lines, path));
  const table = marked(div("table", marked(div("row heads", columns.map(({ head }) => head)), { role: "row" })),
    { id: "table", role: "grid", tabindex: 0, "aria-label": type.name });
  table.style.setProperty("--columns", `${columns.map(({ width }) => width).join(" ")} 1fr`);
  /** @type {Scroller<TableLine>} */
  const scroller = new Scroller(table,
    (line) => marked(div("row", columns.map(({ path, className }) => cellView(line, path, className))), { role: "row" }),
    ({ definition }, key) => key === "Enter" && go(toDefinition(definition.id, definition.record)));
  const sort = () => {
    const order = route("descending") ? "descending" : "ascending";
    for (const { head, path } of columns) marked(head, { "aria-sort": path === route("sort") ? order : undefined });
    scroller.show(route("sort") ? sortLines(lines, route("sort"), order === "descending") : lines);
    scroller.moveTo(0);
  };
  const shown = new Set(lines.map((line) => line.definition)).size;
  const notes = dotted(
    counted(shown, type.kind === "record" ? "record" : "definition") + (shown < type.uses ? ` of ${figure(type.uses)}, as filtered` : ""),
    type.sparse && "sparse storage",
    paths.length > MOST_COLUMNS && `the first ${MOST_COLUMNS} of ${paths.length} columns`);
  return { nodes: [element("h2", {}, type.name, span("faint", notes)), type.doc && element("p", { className: "doc" }, folded(type.doc)), table], sort };
}
