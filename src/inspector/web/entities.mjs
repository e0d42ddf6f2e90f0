// The view of a world's entities: their tree, searched and paged, and the one that is chosen.

import { go, linkTo, route, toEntity } from "./address.mjs";
import { button, byId, element, fill, inputById, picker, refill, span } from "./dom.mjs";
import { entityLink, entityView } from "./entity.mjs";
import { Refusal, ask, attempt, namesOf, reasonOf, repeat, worldPath } from "./game.mjs";
import { Scroller, treeItem } from "./scroller.mjs";

/**
 * @typedef {import("./entity.mjs").Identity} Identity
 * @typedef {{entities: Identity[], next: string | null, count?: number}} Page
 * @typedef {{identity: Identity, depth: number, open?: boolean, next?: string}} EntityLine
 *   with `next`, it leads to another page of the entity's children
 */

const LIST_MILLISECONDS = 500;

const listing = {
  search: "", chosen: "", shown: "",
  /** @type {Map<string, string>} the entities that are unfolded, and where each one's page starts */
  opened: new Map(),
  /** @type {string[]} where the pages before this one start */
  earlier: [],
  list: new AbortController(),
  view: new AbortController(),
  /** @type {Promise<unknown>} the listing that is under way */
  pending: Promise.resolve(),
};

/** @type {(line: EntityLine, open: boolean) => void} */
function openEntity({ identity, next }, open) {
  if (open) listing.opened.set(identity.entity, next ?? "0");
  else listing.opened.delete(identity.entity);
  restartList();
}

/** @type {Scroller<EntityLine>} */
const entityList = new Scroller(byId("entity-list"), (line) => {
  const { identity, next } = line;
  const item = { ...line, chosen: !next && identity.entity === route("entity"), toggle: () => openEntity(line, !line.open) };
  if (next) return treeItem(item, button(next === "0" ? "Back to the first children" : "Next children", () => openEntity(line, true), "plain"));
  const name = entityLink(identity);
  if (line.depth === 0 && identity.definition) name.textContent = identity.definition;
  name.classList.toggle("context", !identity.enabled);
  return treeItem(item, name, span("faint", `#${identity.index}`));
}, (line, key) => {
  if (key === "Enter" && !line.next) go(toEntity(line.identity.entity));
  else openEntity(line, key !== "ArrowLeft");
});

/** @type {(values: Record<string, string>) => Promise<Page>} */
export const askEntities = async (values) => /** @type {Page} */ (await ask(`${worldPath()}/entities`, values));

/** @type {(identities: Identity[], depth: number) => Promise<EntityLine[]>} */
async function linesOf(identities, depth) {
  const lines = await Promise.all(identities.map(async (identity) => {
    const from = identity.has_children ? listing.opened.get(identity.entity) : undefined;
    const line = { identity, depth, open: identity.has_children ? Boolean(from) : undefined };
    const page = from && await askEntities({ parent: identity.entity, from }).catch(() => undefined);
    if (!page) return [line];
    const next = page.next ?? (from === "0" ? undefined : "0");
    return [line, ...await linesOf(page.entities, depth + 1), ...(next ? [{ identity, depth: depth + 1, next }] : [])];
  }));
  return lines.flat();
}

/** @type {(page: Page, problem: string) => void} */
function showPages({ entities, next }, problem) {
  const from = route("from");
  const back = () => go({ from: listing.earlier.pop() ?? null });
  const on = () => {
    listing.earlier.push(from);
    go({ from: next });
  };
  refill(byId("pages"), [from, next, problem, !entities.length], () => [
    !entities.length && span(problem ? "bad" : "faint", problem || "No entities."),
    ...(from || next ? [
      Object.assign(button("‹ Previous", back), { disabled: !from }), Object.assign(button("Next ›", on), { disabled: !next })] : []),
  ]);
}

/** @param {AbortSignal} signal */
async function refreshList(signal) {
  let problem = "";
  const page = await askEntities({ q: route("find"), from: route("from") || "0" }).catch((refusal) => {
    if (!(refusal instanceof Refusal) || refusal.status !== 400) throw refusal;
    problem = refusal.message;
    return { entities: [], next: null };
  });
  const lines = await linesOf(page.entities, 0);
  if (signal.aborted) return;
  const shown = JSON.stringify([lines, route("entity")]);
  if (shown !== listing.shown) entityList.show(lines);
  listing.shown = shown;
  showPages(page, problem);
}

function restartList() {
  listing.list.abort();
  const { signal } = listing.list = new AbortController();
  repeat(signal, LIST_MILLISECONDS, () => {
    const work = refreshList(signal);
    listing.pending = work.catch(() => {});
    return work;
  });
}

/** @param {string} definition */
export async function spawnEntity(definition) {
  const made = /** @type {Identity | undefined} */ (await attempt(`${worldPath()}/entities`, { definition }));
  if (made) go(toEntity(made.entity));
}

/** @param {string} handle of the entity whose ancestors are to be unfolded */
async function revealEntity(handle) {
  const { parent } = /** @type {import("./entity.mjs").Entity} */ (await ask(`${worldPath()}/entities/${encodeURIComponent(handle)}`));
  if (parent && !listing.opened.has(parent.entity)) listing.opened.set(parent.entity, "0");
  if (parent) await revealEntity(parent.entity);
}

function showChosenEntity() {
  listing.view.abort();
  listing.view = new AbortController();
  if (route("entity") && !route("find")) revealEntity(route("entity")).catch(reasonOf);
  fill(byId("main"), linkTo(toEntity(null), "‹ Entities", "back"), route("entity")
    ? entityView(route("entity"), listing.view.signal)
    : element("p", { className: "faint" }, "Choose or spawn an entity to watch it, and click a value to tune it."));
}

/** @param {boolean} afresh another view was on show, or another world */
export function showEntities(afresh) {
  const was = { ...listing };
  Object.assign(listing, { search: `${route("find")}\n${route("from")}`, chosen: route("entity") });
  if (inputById("entity-search").value !== route("find")) inputById("entity-search").value = route("find");
  if (!route("from")) listing.earlier = [];
  if (was.search !== listing.search) entityList.moveTo(0);
  if (afresh || was.chosen !== listing.chosen) showChosenEntity();
  restartList();
}

export function hideEntities() {
  listing.list.abort();
  listing.view.abort();
}

byId("spawn").append(picker({ label: "Definition to spawn", verb: "Spawn", names: namesOf("definition"), choose: spawnEntity }));
inputById("entity-search").oninput = () => go({ find: inputById("entity-search").value, from: null }, Boolean(route("find")));
entityList.steerFrom(inputById("entity-search"), () => listing.pending);
