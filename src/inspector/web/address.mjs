// What the page shows is in its address, so that a reload, Back and a shared link all keep it.

import { element } from "./dom.mjs";

/** @typedef {Record<string, string | string[] | null>} Changes null or "" drops a key */

const parameters = () => new URLSearchParams(location.hash.slice(1));

/** @type {(key: string) => string} */
export const route = (key) => parameters().get(key) ?? "";

/** @type {(key: string) => string[]} */
export const routeAll = (key) => parameters().getAll(key);

/** @type {(changes: Changes) => string} */
function addressWith(changes) {
  const all = parameters();
  for (const [key, values] of Object.entries(changes)) {
    all.delete(key);
    for (const value of [values].flat()) if (value) all.append(key, value);
  }
  return `#${all}`;
}

/**
 * With `replace`, Back skips the present address, as it should for each letter of a search.
 * @type {(changes: Changes, replace?: boolean) => void}
 */
export function go(changes, replace = false) {
  const address = addressWith(changes);
  history[replace || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("hashchange"));
}

/**
 * A link that changes these parts of the address, and keeps the rest as it is at the click.
 * @type {(changes: Changes, text: string, className?: string) => HTMLAnchorElement}
 */
export function linkTo(changes, text, className = "") {
  const made = element("a", { href: addressWith(changes), className }, text);
  made.onclick = made.onauxclick = made.oncontextmenu = () => {
    made.href = addressWith(changes);
  };
  return made;
}

/** @type {(id: string | null, record?: string) => Changes} */
export const toDefinition = (id, record = "") => ({ view: "definitions", id, record, compare: null, sort: null, descending: null });

/** @type {(entity: string | null) => Changes} */
export const toEntity = (entity) => ({ view: null, entity });
