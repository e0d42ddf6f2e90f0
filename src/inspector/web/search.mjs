// Finding definitions, and nesting what was found.

import { allEntries, catalog, keyNamedBy, textAt, typeOfEntry } from "./model.mjs";

/**
 * @typedef {import("./model.mjs").Definition} Definition
 * @typedef {{definition: Definition, depth: number, path: string, open?: boolean, context: boolean}} Line
 */

/** @type {(text: string) => string} without letter case and accents */
const foldText = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** @type {WeakMap<object, Map<string, string>>} by the catalogue's data */
const foldings = new WeakMap();

/**
 * A test for definitions with an entry that passes. Each distinct entry is tried once.
 * @type {(test: (entry: number[], position: number) => boolean) => (definition: Definition) => boolean}
 */
function havingEntry(test) {
  const passed = catalog.data.entries.map((entry, position) => position > 0 && test(entry, position));
  return (definition) => allEntries(definition).some((entry) => passed[entry]);
}

/** @type {(target: Definition) => Definition[]} those that have it as a value or as a key */
export function referrers(target) {
  const { rows } = catalog.data;
  return catalog.all.filter(havingEntry((entry, position) => entry.slice(3).some((row) => {
    const [path, , names] = rows[row];
    return names.some((name) => textAt(name) === target.key)
      || (textAt(path).includes(target.id) && keyNamedBy(typeOfEntry(position), textAt(path)) === target);
  })));
}

/** @type {(text: string) => string[]} what stands in quotes is one word */
const wordsOf = (text) => [...foldText(text).matchAll(/"((?:[^"\\]|\\.?)*)"?|[^\s"]+/g)]
  .map((match) => match[1] ?? match[0]).filter(Boolean);

/**
 * The definitions that have every type and hold every word. Matches in the id come first.
 * @type {(filters: {text: string, types: string[], abstract: boolean}) => Definition[]}
 */
export function search({ text, types, abstract }) {
  const { data } = catalog;
  let found = catalog.all.filter((definition) => abstract || !definition.abstract);
  for (const name of types) found = found.filter(havingEntry(([type]) => textAt(type) === name));
  const words = wordsOf(text);
  if (!words.length) return found;
  const folding = foldings.get(data) ?? new Map(data.strings.map((string) => [string, foldText(string)]));
  foldings.set(data, folding);
  const plain = (/** @type {string} */ string) => folding.get(string) ?? "";
  for (const word of words) {
    const hits = data.strings.map((string) => plain(string).includes(word));
    const rows = data.rows.map((row) => row && (hits[row[0]] || hits[row[1]]));
    const inValues = havingEntry(([type, target, ...own]) => hits[type] || hits[target] || own.some((row) => rows[row]));
    found = found.filter((each) => inValues(each)
      || [each.id, each.doc, ...each.modes.map((mode) => mode.name)].some((string) => plain(string).includes(word)));
  }
  const rankOf = (/** @type {Definition} */ { id, holder }) => {
    const name = plain(id);
    if (!words.every((word) => name.includes(word))) return 5;
    return name === words.join("_") ? 0 : (holder ? 3 : 1) + (name.startsWith(words[0]) ? 0 : 1);
  };
  return found.map((definition) => ({ definition, rank: rankOf(definition) }))
    .sort((left, right) => left.rank - right.rank).map(({ definition }) => definition);
}

/** @type {(definition: Definition) => Definition[]} a child stands beneath what holds it */
const uppersOf = (definition) => (definition.holder ? [definition.holder] : definition.parents);

/** @type {(definition: Definition) => string[]} the paths of the lines above its first */
export function pathsAbove(definition) {
  const chain = [];
  for (let upper = uppersOf(definition)[0]; upper; upper = uppersOf(upper)[0]) chain.unshift(upper.key);
  let path = "";
  return chain.map((key) => (path += `\n${key}`));
}

/**
 * The visible lines of the inheritance tree: what was found, beneath each of its parents. `opened`
 * holds the paths that the reader has opened or closed. With `unfold`, each other definition starts
 * open only where it first appears, since diamonds would multiply the lines.
 * @type {(found: Definition[], opened: Map<string, boolean>, unfold: boolean) => Line[]}
 */
export function treeLines(found, opened, unfold) {
  const matches = new Set(found);
  const shown = new Set(found);
  for (const definition of shown) for (const upper of uppersOf(definition)) shown.add(upper);
  const lines = [];
  const seen = new Set();
  const waiting = catalog.all.filter((each) => shown.has(each) && !uppersOf(each).length)
    .map((definition) => ({ definition, depth: 0, path: `\n${definition.key}` })).reverse();
  for (let line = waiting.pop(); line; line = waiting.pop()) {
    const { definition, depth, path } = line;
    const lower = [...definition.children, ...definition.heirs.filter((heir) => !heir.holder)].filter((each) => shown.has(each));
    const open = opened.get(path) ?? (unfold && !seen.has(definition));
    seen.add(definition);
    lines.push({ ...line, open: lower.length ? open : undefined, context: !matches.has(definition) });
    for (const each of open ? lower.reverse() : []) waiting.push({ definition: each, depth: depth + 1, path: `${path}\n${each.key}` });
  }
  return lines;
}
