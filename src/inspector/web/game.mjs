// Talking to the running game, and noticing when it stalls, stops or restarts.

import { route } from "./address.mjs";
import { notify } from "./dom.mjs";

/**
 * @typedef {{id: number, entities: number}} World
 * @typedef {{worlds: World[], run: string, revision: number, errors: number}} Pulse
 * @typedef {"connecting" | "live" | "stalled" | "stopped" | "locked" | "uninvited"} Connection
 * @typedef {Record<string, unknown>} Arguments
 */

const PULSE_MILLISECONDS = 300;
const STALL_MILLISECONDS = 1500;

export const game = {
  /** @type {Connection} */
  connection: "connecting",
  /** @type {Pulse} */
  pulse: { worlds: [], run: "", revision: 0, errors: 0 },
  token: "",
};

export class Refusal extends Error {
  /** @param {number} status 0 if the game gave no answer @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {(path: string, options: RequestInit) => Promise<unknown>} */
async function request(path, options) {
  const silent = () => Promise.reject(new Refusal(0, "The game does not answer."));
  const response = await fetch(`/api/${path}`, { ...options, headers: { Authorization: `Bearer ${game.token}` } }).catch(silent);
  const answer = await response.json().catch(silent);
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return answer;
}

/** @type {(path: string, values?: Record<string, string>) => Promise<unknown>} */
export const ask = (path, values = {}) => request(`${path}?${new URLSearchParams(values)}`, {});

/** @type {(path: string, values?: Arguments) => Promise<unknown>} */
export const tell = (path, values = {}) => request(path, { method: "POST", body: JSON.stringify(values) });

/** @type {(problem: unknown) => string} rethrows what is the page's own fault */
export function reasonOf(problem) {
  if (problem instanceof Refusal) return problem.message;
  throw problem;
}

/** @type {(path: string, values?: Arguments) => Promise<unknown>} undefined after showing a refusal */
export const attempt = (path, values) => tell(path, values).catch((problem) => notify(reasonOf(problem), { bad: true }));

/** @type {(kind: string) => (typed: string) => Promise<string[]>} */
export const namesOf = (kind) => (typed) => ask("names", { of: kind, q: typed })
  .then((answer) => /** @type {{names: string[]}} */ (answer).names, () => []);

/** The one that the address names, or else the newest. */
export const chosenWorld = () => game.pulse.worlds.find(({ id }) => String(id) === route("world")) ?? game.pulse.worlds[0];
export const worldPath = () => `worlds/${chosenWorld()?.id}`;

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Does the work at once and then after each pause, while the game is there and the page in sight,
 * until the signal ends it. A slow game is thus never asked twice at a time.
 * @type {(signal: AbortSignal, milliseconds: number, work: () => Promise<void>) => Promise<void>}
 */
export async function repeat(signal, milliseconds, work) {
  while (!signal.aborted) {
    // A link that is replaced while it is held down loses its click.
    const due = game.connection === "live" && !document.hidden && !document.querySelector("a:active, .twist:active");
    if (due) await work().catch(reasonOf);
    await pause(due ? milliseconds : 100);
  }
}

/** @param {(restarted: boolean) => void} changed is told of each pulse and each loss of it */
export async function watchGame(changed) {
  for (;; await pause(PULSE_MILLISECONDS)) {
    const { run } = game.pulse;
    const stall = setTimeout(() => {
      game.connection = "stalled";
      changed(false);
    }, STALL_MILLISECONDS);
    Object.assign(game, await ask("worlds").then(
      (pulse) => ({ pulse, connection: "live" }),
      (problem) => ({ connection: problem.status !== 401 ? "stopped" : game.token ? "locked" : "uninvited" })));
    clearTimeout(stall);
    changed(run !== "" && run !== game.pulse.run);
  }
}

/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** @param {string} token */
function keepToken(token) {
  game.token = token;
  sessionStorage.setItem("token", token);
}

/**
 * Takes the token out of the address, so that it is in no shared link, and goes back to what was on
 * show. The tabs that wait for a restarted game get it too.
 * @param {string} previous the address before this one
 */
export function takeToken(previous) {
  if (!otherTabs) {
    game.token = sessionStorage.getItem("token") ?? "";
    otherTabs = new BroadcastChannel("token");
    otherTabs.onmessage = ({ data }) => keepToken(String(data));
  }
  if (!route("token")) return;
  keepToken(route("token"));
  otherTabs.postMessage(game.token);
  history.replaceState(null, "", previous || location.hash.replace(/token=[^&]*&?/, ""));
}
