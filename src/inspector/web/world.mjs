// The view of a whole world: what it holds, a query box, the last reload, and the edits so far.

import { go, linkTo, route, toDefinition } from "./address.mjs";
import { counted, div, dotted, element, figure, refill, span } from "./dom.mjs";
import { diagnosticView, turnButton } from "./edits.mjs";
import { askEntities } from "./entities.mjs";
import { entityLink } from "./entity.mjs";
import { ask, reasonOf, repeat, worldPath } from "./game.mjs";

/**
 * @typedef {import("./dom.mjs").Child} Child
 * @typedef {{entities: number, bytes: number}} Tally
 * @typedef {Tally & {name: string, storage: string, moves: number, moved_bytes: number}} ComponentTally
 * @typedef {Tally & {archetypes: number, spare_bytes: number, polls: number, components: ComponentTally[]}} Measure
 * @typedef {{definitions: (Tally & {definition: string | null})[], archetypes: (Tally & {components: string[]})[]}} Census
 * @typedef {{ok: boolean, instances_patched: number, values_left_alone: number, changed_count: number,
 *   changed_record_count: number, changed: string[], diagnostics: import("./edits.mjs").Diagnostic[]}} Report
 */

// Sparse storage makes each visit in a loop a little slower, and saves moving a row. It pays from
// about one move a frame for so many entities that have the component.
const HOLDERS_PER_MOVE = 20;

/** @type {(bytes: number) => string} */
const sizeOf = (bytes) => (bytes < 1e3 ? `${Math.round(bytes)} B` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @type {(find: string, text?: string) => HTMLElement} */
const findLink = (find, text = find) => linkTo({ view: null, entity: null, from: null, find }, text);

/** @type {(title: string, rows: [Child, Tally][]) => Child[]} */
const tallyTable = (title, rows) => [
  element("h3", {}, `By ${title.toLowerCase()}`),
  element("table", {}, element("tr", {}, [title, "Entities", "Values"].map((head) => element("th", {}, head))),
    rows.map(([name, { entities, bytes }]) => element("tr", {}, [name, figure(entities), sizeOf(bytes)].map((cell) => element("td", {}, cell))))),
];

/** @type {(first: Measure, now: Measure) => Child[]} from the moves between the two */
function sparseAdvice(first, now) {
  const frames = now.polls - first.polls;
  const advice = now.components.flatMap(({ name, storage, entities, moves, moved_bytes: bytes }) => {
    const before = first.components.find((each) => each.name === name);
    const rate = (moves - (before?.moves ?? 0)) / frames;
    return storage === "sparse" || !(rate >= 0.5 && rate * HOLDERS_PER_MOVE >= entities) ? [] : element("p", {}, findLink(name),
      ` would gain from storage: sparse. It moves ${rate.toFixed(1)} rows a frame, or ${sizeOf((bytes - (before?.moved_bytes ?? 0)) / frames)}.`);
  });
  return [element("h3", {}, "Sparse storage"), ...(advice.length ? advice
    : [element("p", { className: "faint" }, "No component comes and goes often enough to gain from it, since this view was opened.")])];
}

/** @type {(report: Report) => Child[]} */
const reportView = (report) => [
  element("h3", {}, "Last reload"),
  element("p", { className: report.ok ? "" : "bad" }, !report.ok ? "Refused. The game goes on with the data that it had." : dotted(
    `${counted(report.changed_count, "definition")} changed`, report.changed_record_count > 0 && counted(report.changed_record_count, "record"),
    `${counted(report.instances_patched, "entity", "entities")} patched`,
    report.values_left_alone > 0 && `${counted(report.values_left_alone, "value")} left as play made them`)),
  div("links", report.changed.map((id) => linkTo(toDefinition(id), id))),
  ...report.diagnostics.map(diagnosticView),
];

/** @type {(edits: import("./edits.mjs").Edit[]) => Child[]} */
const editsView = (edits) => (!edits.length ? [] : [
  element("h3", {}, "Kept in the files"),
  ...edits.map((edit) => div("bar", turnButton(edit), span(edit.written ? "" : "faint", `${edit.written_in}: ${edit.field} = ${edit.value}`))),
]);

/** @type {(signal: AbortSignal) => HTMLElement} */
function queryBox(signal) {
  const input = element("input", {
    type: "search", className: "query", value: route("query"), placeholder: "Health !Frozen goblin|orc", ariaLabel: "Query", spellcheck: false,
  });
  const result = div("");
  const run = async () => {
    const q = input.value.trim();
    const page = q ? await askEntities({ q, count: "true", limit: "20" }).catch(reasonOf) : "";
    if (q !== input.value.trim()) return;
    refill(result, [q, page], () => (typeof page === "string" ? element("p", { className: "bad" }, page) : [
      element("p", {}, findLink(q, counted(page.count ?? 0, "entity matches", "entities match"))), div("links", page.entities.map(entityLink))]));
  };
  input.onchange = () => {
    go({ query: input.value }, true);
    run();
  };
  repeat(signal, 1000, run);
  return div("", element("h3", {}, "Query", span("faint", "components and definitions; ! for not, | for or")), div("picker", input), result);
}

/** @type {(signal: AbortSignal) => HTMLElement} */
export function worldView(signal) {
  const [head, report, edits, advice, components, definitions, archetypes] = Array.from({ length: 7 }, () => div(""));
  /** @type {Measure | undefined} */
  let first;
  repeat(signal, 500, async () => {
    const now = /** @type {Measure} */ (await ask(worldPath()));
    const start = first = first ?? now;
    refill(head, [now.entities, now.bytes, now.spare_bytes, now.archetypes], () => element("h2", {}, counted(now.entities, "entity", "entities"),
      span("faint", dotted(counted(now.archetypes, "archetype"), `${sizeOf(now.bytes)}, of which ${sizeOf(now.spare_bytes)} spare`))));
    refill(advice, sparseAdvice(start, now).map((each) => each instanceof Node && each.textContent), () => sparseAdvice(start, now));
    refill(components, now.components.map(({ name, entities, storage }) => [name, entities, storage]), () => tallyTable("Component",
      now.components.map((each) => [span("", findLink(each.name), each.storage === "sparse" && span("faint", " sparse")), each])));
  });
  repeat(signal, 2000, async () => {
    const census = /** @type {Census} */ (await ask(`${worldPath()}/census`));
    refill(definitions, census.definitions, () => tallyTable("Definition",
      census.definitions.map((each) => [each.definition ? findLink(each.definition) : "none", each])));
    refill(archetypes, census.archetypes, () => tallyTable("Archetype", census.archetypes.map((each) => [each.components.join(", ") || "none", each])));
  });
  repeat(signal, 500, async () => {
    const kept = /** @type {{edits: import("./edits.mjs").Edit[]}} */ (await ask("edits"));
    refill(edits, kept, () => editsView(kept.edits));
    const last = /** @type {Report} */ (await ask("report"));
    refill(report, last, () => reportView(last));
  });
  return div("live", head, report, edits, queryBox(signal), advice, div("tables", definitions, components, archetypes));
}
