// The page as a whole. With definitions written into it, it is the catalogue. Without, it asks the
// game that served it.

import { go, linkTo, route } from "./address.mjs";
import { showCatalog } from "./catalog.mjs";
import { button, byId, counted, div, dotted, element, fill, inputById, marked, notify, refill } from "./dom.mjs";
import { hideEntities, showEntities, spawnEntity } from "./entities.mjs";
import { ask, chosenWorld, game, repeat, takeToken, watchGame } from "./game.mjs";
import { loadCatalog } from "./model.mjs";
import { worldView } from "./world.mjs";

const embedded = byId("data").textContent;
const VIEWS = embedded ? ["Definitions"] : ["Entities", "World", "Definitions"];

const ALERTS = {
  connecting: "",
  live: "",
  stalled: "The game has stalled: it is there, but does not answer. Waiting for it.",
  stopped: "The game has stopped. Waiting for it.",
  locked: "The game has restarted with another token. Open the address that it printed, in any tab, and this page goes on. "
    + "To skip this step, set KITH_INSPECTOR_TOKEN to 32 random letters and digits of your own.",
  uninvited: "This tab has no token. Open the whole address that the game printed, with its #token=… part.",
};

/** What is on show. `scene` tells one view of one world from another. */
const stage = { scene: "", address: "", loops: new AbortController(), catalog: embedded ? "embedded" : "" };

const chosenView = () => VIEWS.find((name) => name.toLowerCase() === route("view")) ?? VIEWS[0];

/** @type {(definition: import("./model.mjs").Definition) => import("./dom.mjs").Child} */
const gameActions = ({ id, record, abstract, holder }) => !embedded && !record && div("bar",
  !abstract && !holder && button("Spawn", () => spawnEntity(id)), linkTo({ view: null, entity: null, from: null, find: id }, "Find its instances"));

/** While the files have errors, the game knows no origins, so the catalogue that is there stays. */
async function refreshCatalog() {
  const { run, revision, errors } = game.pulse;
  if (stage.catalog === `${run} ${revision}` || (errors && stage.catalog.startsWith(run))) return;
  byId("main").ariaBusy = "true";
  const packed = await ask("catalog").finally(() => byId("main").removeAttribute("aria-busy"));
  loadCatalog(/** @type {import("./model.mjs").Packed} */ (packed));
  const first = !stage.catalog;
  Object.assign(stage, { catalog: `${run} ${revision}` });
  if (chosenView() !== "Definitions") return;
  byId("definition-side").hidden = false;
  showCatalog(first, gameActions);
}

/** @param {string} view */
function enterView(view) {
  stage.loops.abort();
  const { signal } = stage.loops = new AbortController();
  hideEntities();
  byId("main").removeAttribute("aria-busy");
  byId("entity-side").hidden = view !== "Entities";
  byId("definition-side").hidden = view !== "Definitions" || !stage.catalog;
  refill(byId("tabs"), view, () => VIEWS.map((name) => (
    marked(linkTo({ view: name.toLowerCase() }, name), { "aria-current": name === view ? "page" : undefined }))));
  const waiting = view === "Definitions" ? "Reading the definitions…" : game.pulse.run && "The game has no world.";
  fill(byId("main"), view === "World" && chosenWorld() ? worldView(signal) : element("p", { className: "faint" }, waiting));
  if (view === "Definitions" && !embedded) repeat(signal, 200, refreshCatalog);
}

function showPage() {
  if (!embedded) takeToken(stage.address);
  const view = chosenView();
  const scene = view === "Definitions" ? view : `${view} ${game.pulse.run} ${chosenWorld()?.id}`;
  const afresh = scene !== stage.scene;
  if (!afresh && location.hash === stage.address) return;
  Object.assign(stage, { scene, address: location.hash });
  const subject = view === "Definitions" ? route("id") || route("compare") : view === "World" ? view : route("entity");
  document.body.classList.toggle("chosen", Boolean(subject));
  document.title = dotted(view === "Definitions" && subject !== "*" ? subject : view, embedded ? "Kith catalogue" : "Kith inspector");
  if (afresh) enterView(view);
  if (view === "Definitions" && stage.catalog) showCatalog(afresh, gameActions);
  if (view === "Entities" && chosenWorld()) showEntities(afresh);
}

/** @param {boolean} restarted */
function showConnection(restarted) {
  const { connection, pulse: { worlds, errors } } = game;
  const menu = inputById("world");
  document.body.classList.toggle("offline", connection !== "live");
  refill(marked(byId("status"), { class: connection === "live" ? "good" : "bad" }), connection, () => (connection === "uninvited" ? "locked" : connection));
  refill(byId("alert"), [connection, errors], () => ALERTS[connection]
    || (errors > 0 && [`The project's files have ${counted(errors, "error")}. `, linkTo({ view: "world" }, "Show")]));
  refill(menu, worlds.map(({ id }) => id), () => worlds.map(({ id }) => new Option(`World ${id}`, String(id))));
  Object.assign(menu, { hidden: worlds.length < 2, value: chosenWorld()?.id });
  if (restarted) {
    notify("The game has restarted.");
    go({ entity: null, from: null }, true); // the same handle is another entity in this run
  }
  showPage();
}

addEventListener("hashchange", showPage);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  inputById(chosenView() === "Entities" ? "entity-search" : "search").select();
});
byId("world").onchange = () => go({ world: inputById("world").value, entity: null, from: null });

if (embedded) loadCatalog(JSON.parse(embedded));
showPage();
if (!embedded) watchGame(showConnection);
