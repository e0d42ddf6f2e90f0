// The view of the definitions: the list or tree with its filters, and what is chosen from it.

import { go, linkTo, route, routeAll, toDefinition } from "./address.mjs";
import { comparisonView } from "./comparison.mjs";
import { definitionLink, definitionView, typeLink } from "./definition.mjs";
import { button, byId, counted, div, dotted, element, figure, fill, folded, inputById, marked, notify, picker, span } from "./dom.mjs";
import { catalog, keyOf } from "./model.mjs";
import { Scroller, treeItem } from "./scroller.mjs";
import { pathsAbove, search, treeLines } from "./search.mjs";

/**
 * @typedef {import("./dom.mjs").Child} Child
 * @typedef {import("./model.mjs").Definition} Definition
 * @typedef {import("./search.mjs").Line} Line
 */

const UNFOLDED_BELOW = 200;

/** What is on show, and the parts of the address that it was made from. */
const browsing = {
  data: {}, filters: "", subject: "", tree: "", sorting: "",
  /** @type {Definition[]} */
  found: [],
  /** @type {Map<string, boolean>} */
  opened: new Map(),
  sort: () => {},
};

const chosenDefinition = () => catalog.byKey.get(keyOf(route("id"), route("record")));
const usedTypes = () => [...catalog.types.values()].filter((type) => type.uses);

/** @type {(line: Line, open: boolean) => void} */
function openLine({ path }, open) {
  browsing.opened.set(path, open);
  listDefinitions();
}

/** @type {Scroller<Line>} */
const definitionList = new Scroller(byId("list"), (line) => {
  const { definition } = line;
  const name = definitionLink(definition);
  name.title = dotted(definition.id, definition.doc.slice(0, 300));
  name.classList.toggle("context", line.context);
  if (line.depth > 0 && definition.holder) name.textContent = definition.id.slice(definition.holder.id.length);
  return treeItem({ ...line, chosen: definition === chosenDefinition(), toggle: () => openLine(line, !line.open) },
    name, span("faint", definition.record));
}, (line, key) => {
  if (key === "Enter") go(toDefinition(line.definition.id, line.definition.record));
  else openLine(line, key === "ArrowRight");
});

/** The chosen definition is listed even where the filters leave it out. */
function listDefinitions() {
  const chosen = chosenDefinition();
  const outsider = chosen && !browsing.found.includes(chosen) ? chosen : undefined;
  const listed = outsider ? [...browsing.found, outsider] : browsing.found;
  const unfold = Boolean(route("q") || route("has")) || catalog.all.length < UNFOLDED_BELOW;
  const lines = route("tree") ? treeLines(listed, browsing.opened, unfold)
    : listed.map((definition) => ({ definition, depth: -1, path: "", context: false }));
  definitionList.show(lines.map((line) => (line.definition === outsider ? { ...line, context: true } : line)));
}

/** @param {Definition | undefined} definition */
function reveal(definition) {
  const { cursor } = definitionList;
  const isAtCursor = () => definitionList.rows[cursor]?.definition === definition;
  for (const path of definition && !isAtCursor() ? pathsAbove(definition) : []) browsing.opened.set(path, true);
  listDefinitions();
  if (definition) definitionList.moveTo(isAtCursor() ? cursor : definitionList.rows.findIndex((line) => line.definition === definition));
}

/** @type {(title: string, links: Child[]) => Child} */
const overviewPart = (title, links) => links.length > 0 && div("", element("h3", {}, title), div("columns", links));

/** @type {() => Child[]} */
function overview() {
  const roots = catalog.all.filter(({ holder, record }) => !holder && !record);
  const missing = route("id") || (route("compare") !== "*" && route("compare"));
  const linksOf = (/** @type {string} */ kind) => usedTypes().filter((type) => type.kind === kind)
    .map(({ name, uses, sparse }) => div("", typeLink(name), " ", span("faint", dotted(figure(uses), sparse && "sparse"))));
  return [
    element("h2", {}, counted(roots.length, "definition"), span("faint", `${figure(roots.filter((each) => each.abstract).length)} abstract`)),
    element("p", {}, missing && `There is no '${missing}'. `,
      "Choose a definition to see its values and where they come from, or a type to compare all that have it."),
    overviewPart("Components", linksOf("component")),
    overviewPart("Relations", linksOf("relation")),
    overviewPart("Records", linksOf("record")),
    catalog.constants.size > 0 && div("", element("h3", {}, "Constants"), element("section", {}, [...catalog.constants]
      .map(([name, { value, place }]) => div("line", span("", name), span("value", folded(value)), span("origin", place))))),
  ];
}

/** @param {(definition: Definition) => Child} actionsOf */
function showSubject(actionsOf) {
  const definition = chosenDefinition();
  const type = catalog.types.get(route("compare"));
  const table = !definition && type && comparisonView(type, browsing.found);
  browsing.sort = table ? table.sort : () => {};
  fill(byId("main"), linkTo(toDefinition(null), "‹ Definitions", "back"),
    definition ? definitionView(definition, actionsOf(definition)) : table ? table.nodes : overview());
}

function showFilters() {
  const types = routeAll("has");
  if (inputById("search").value !== route("q")) inputById("search").value = route("q");
  inputById("abstract").checked = !route("concrete");
  marked(byId("as-list"), { "aria-pressed": !route("tree") });
  marked(byId("as-tree"), { "aria-pressed": Boolean(route("tree")) });
  fill(byId("count"), `${figure(browsing.found.length)} found`);
  fill(byId("chips"), types.map((name) => (
    marked(button(`${name} ×`, () => go({ has: types.filter((each) => each !== name) })), { title: "Remove this filter" }))));
}

/**
 * Redoes what the address or the data has changed. With `afresh`, another view was on show.
 * @type {(afresh: boolean, actionsOf: (definition: Definition) => Child) => void}
 */
export function showCatalog(afresh, actionsOf) {
  const was = { ...browsing };
  const filters = { text: route("q"), types: routeAll("has"), abstract: !route("concrete") };
  Object.assign(browsing, {
    data: catalog.data, filters: JSON.stringify(filters), tree: route("tree"),
    subject: ["id", "record", "compare"].map(route).join("\n"), sorting: ["sort", "descending"].map(route).join("\n"),
  });
  const reloaded = was.data !== browsing.data;
  const filtered = was.filters !== browsing.filters;
  const moved = afresh || was.subject !== browsing.subject;
  if (filtered) browsing.opened.clear();
  if (filtered || reloaded) browsing.found = search(filters);
  showFilters();
  if (moved || filtered || reloaded || was.tree !== browsing.tree) {
    if (filtered) definitionList.moveTo(0);
    // After a search, Enter opens the best match.
    const best = route("q") ? browsing.found[0] : undefined;
    reveal(filtered && !moved ? best ?? chosenDefinition() : chosenDefinition() ?? best);
  }
  const redrawn = moved || reloaded || (filtered && Boolean(route("compare")));
  if (redrawn) showSubject(actionsOf);
  if (moved) byId("main").scrollTop = 0;
  if (redrawn || was.sorting !== browsing.sorting) browsing.sort();
}

/** @type {(typed: string, input: HTMLInputElement) => void} */
function addFilter(typed, input) {
  const type = catalog.types.get(typed) ?? usedTypes().find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  if (!type) return notify(`There is no component or record type '${typed}'.`, { bad: true });
  input.value = "";
  return go({ has: [...new Set([...routeAll("has"), type.name])] });
}

byId("filter").append(
  picker({ label: "Component or record type", verb: "Filter", names: () => usedTypes().map(({ name }) => name), choose: addFilter }),
  linkTo({ ...toDefinition(null), compare: "*" }, "Compare types ›", "back"));
inputById("search").oninput = () => go({ q: inputById("search").value }, Boolean(route("q")));
inputById("abstract").onchange = () => go({ concrete: inputById("abstract").checked ? null : "1" });
byId("as-list").onclick = () => go({ tree: null });
byId("as-tree").onclick = () => go({ tree: "1" });
definitionList.steerFrom(inputById("search"));
