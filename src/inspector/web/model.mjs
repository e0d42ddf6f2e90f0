// The catalogue's data, which page/catalog.h describes. Names from the data are only ever keys of a
// Map, never of an object.

/**
 * @typedef {{name: string, type: string, doc: string, keys: string}} Field
 * @typedef {{name: string, doc: string, kind: string, sparse: boolean, fields: Field[], uses: number}} Type
 * @typedef {{name: string, group: string, doc: string, removed: string[], entries: number[]}} Mode
 * @typedef {{definition: string, mod: string, patch: boolean, place: string}} Origin
 * @typedef {{kind: string, origin: Origin, value: string, constants: string[]}} Step
 * @typedef {{path: string, value: string, names: string[], steps: Step[]}} Row
 * @typedef {{type: Type, target: string, rows: Row[]}} Entry
 * @typedef {{value: string, place: string}} Constant
 *
 * @typedef {object} Definition also a child or a record
 * @property {string} key its id, after a record's type
 * @property {string} id
 * @property {string} record the type, or ""
 * @property {string} doc
 * @property {boolean} abstract
 * @property {string} place
 * @property {number[]} entries
 * @property {Mode[]} modes
 * @property {Definition | undefined} holder
 * @property {Definition[]} parents
 * @property {Definition[]} heirs
 * @property {Definition[]} children
 *
 * @typedef {object} Packed
 * @property {[number, number, number, number, ...number[][]][]} types
 * @property {number[][]} constants
 * @property {[number, number, number, number[], number, number, number[], number,
 *   [number, number, number, number[], number[]][], number][]} definitions
 * @property {number[][]} entries
 * @property {[number, number, number[], ...number[]][]} rows
 * @property {number[][]} steps
 * @property {number[][]} origins
 * @property {string[]} strings
 */

const STEP_KINDS = ["default", "set", "operator", "reset", "removed", "from"];

export const catalog = {
  /** @type {Packed} */
  data: { types: [], constants: [], definitions: [], entries: [], rows: [], steps: [], origins: [], strings: [] },
  /** @type {Map<string, Type>} */
  types: new Map(),
  /** @type {Map<string, Constant>} */
  constants: new Map(),
  /** @type {Definition[]} each before its children, and the records last */
  all: [],
  /** @type {Map<string, Definition>} */
  byKey: new Map(),
};

/** @type {(position: number) => string} */
export const textAt = (position) => catalog.data.strings[position];

/** @type {(id: string, record: string) => string} */
export const keyOf = (id, record) => (record ? `${record} ${id}` : id);

/** @type {(entry: number) => Type} */
export const typeOfEntry = (entry) => /** @type {Type} */ (catalog.types.get(textAt(catalog.data.entries[entry][0])));

/** @type {(definition: Definition) => number[]} its own and those of its modes */
export const allEntries = ({ entries, modes }) => (modes.length ? entries.concat(...modes.map((mode) => mode.entries)) : entries);

/** @type {(file: number, line: number) => string} */
const placeAt = (file, line) => textAt(file) + (line ? `:${line}` : "");

/** @type {(position: number, line: number) => Origin} */
function originAt(position, line) {
  const [definition, mod, patch, file] = catalog.data.origins[position] ?? [0, 0, 0, 0];
  return { definition: textAt(definition), mod: textAt(mod), patch: Boolean(patch), place: placeAt(file, line) };
}

/** @type {(position: number) => Step} */
function stepAt(position) {
  const [kind, origin, line, value, ...constants] = catalog.data.steps[position];
  return { kind: STEP_KINDS[kind], origin: originAt(origin, line), value: textAt(value), constants: constants.map(textAt) };
}

/** @type {(position: number) => Row} */
export function rowAt(position) {
  const [path, value, names, ...steps] = catalog.data.rows[position];
  return { path: textAt(path), value: textAt(value), names: names.map(textAt), steps: steps.map(stepAt) };
}

/** @type {(position: number) => Entry} */
export function entryAt(position) {
  const [, target, ...rows] = catalog.data.entries[position];
  return { type: typeOfEntry(position), target: textAt(target), rows: rows.map(rowAt) };
}

/** @type {(type: Type, path: string) => Field | undefined} */
export const fieldOf = ({ fields }, path) =>
  fields.find(({ name }) => name === path) ?? fields.find(({ name }) => path.startsWith(`${name}.`));

/** @type {(type: Type, path: string) => Definition | undefined} the one that a map's entry has as its key */
export function keyNamedBy(type, path) {
  const field = fieldOf(type, path);
  if (!field?.keys) return undefined;
  return catalog.byKey.get(keyOf(path.slice(field.name.length + 1).split(".")[0], field.keys === "definition" ? "" : field.keys));
}

/** @type {(data: Packed) => Definition[]} */
function readDefinitions(data) {
  /** @type {Definition[]} */
  const all = [];
  for (const [id, doc, abstract, , origin, line, entries, holder, modes, record] of data.definitions) {
    /** @type {Definition} */
    const definition = {
      key: keyOf(textAt(id), textAt(record)), id: textAt(id), record: textAt(record), doc: textAt(doc),
      abstract: Boolean(abstract), place: originAt(origin, line).place, entries,
      holder: all[holder - 1], parents: [], heirs: [], children: [],
      modes: modes.map(([name, group, about, removed, parts]) => (
        { name: textAt(name), group: textAt(group), doc: textAt(about), removed: removed.map(textAt), entries: parts })),
    };
    definition.holder?.children.push(definition);
    all.push(definition);
  }
  return all;
}

/** @type {(definition: Definition) => Definition[]} */
const withChildren = (definition) => [definition, ...definition.children.flatMap(withChildren)];

/** @param {Packed} data */
export function loadCatalog(data) {
  catalog.data = data;
  catalog.types = new Map(data.types.map(([name, doc, kind, sparse, ...fields]) => [textAt(name), {
    name: textAt(name), doc: textAt(doc), kind: textAt(kind), sparse: Boolean(sparse), uses: 0,
    fields: fields.map((field) => field.map(textAt)).map(([own, type, about, keys]) => ({ name: own, type, doc: about, keys })),
  }]));
  catalog.constants = new Map(data.constants.map(([name, value, file, line]) => (
    [textAt(name), { value: textAt(value), place: placeAt(file, line) }])));
  const all = readDefinitions(data);
  catalog.byKey = new Map(all.map((definition) => [definition.key, definition]));
  all.forEach((definition, index) => {
    definition.parents = data.definitions[index][3].flatMap((id) => catalog.byKey.get(keyOf(textAt(id), definition.record)) ?? []);
    for (const parent of definition.parents) parent.heirs.push(definition);
    for (const type of new Set(allEntries(definition).map(typeOfEntry))) type.uses++;
  });
  catalog.all = all.filter((definition) => !definition.holder).flatMap(withChildren);
}
