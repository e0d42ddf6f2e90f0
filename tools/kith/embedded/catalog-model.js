// The catalogue's data, and searching, sorting and nesting it. Names from the data are only ever
// keys of a Map, never of an object.
const data = JSON.parse(document.getElementById("data").textContent);
const strings = data.strings;
const STEP_KINDS = ["default", "set", "operator", "reset", "removed"];

const types = new Map(data.types.map(([name, doc, relation, ...fields]) => [strings[name], {
  name: strings[name], doc: strings[doc], relation: Boolean(relation), uses: 0,
  fields: fields.map((field) => field.map((text) => strings[text])),
}]));

const everything = data.definitions.map(([id, doc, abstract, parents, origin, line, entries, holder]) => ({
  id: strings[id], doc: strings[doc], abstract: Boolean(abstract),
  parents, origin, line, entries, holder, children: [], heirs: [],
}));
const byId = new Map(everything.map((definition) => [definition.id, definition]));
const definitions = everything.filter((definition) => !definition.holder);
const typeOfEntry = data.entries.map((entry) => entry && types.get(strings[entry[0]]));

for (const definition of everything) {
  definition.holder = everything[definition.holder - 1];
  definition.holder?.children.push(definition);
  definition.parents = definition.parents.map((id) => byId.get(strings[id]));
  definition.parents.forEach((parent) => parent.heirs.push(definition));
}
for (const definition of definitions) {
  for (const entry of definition.entries) {
    const type = typeOfEntry[entry];
    type.uses += type.lastUser !== definition;
    type.lastUser = definition;
  }
}

function originAt(position, line) {
  if (!position) return null;
  const [definition, mod, patch, file] = data.origins[position];
  return {
    definition: strings[definition], mod: strings[mod], patch: Boolean(patch),
    place: strings[file] + (line ? `:${line}` : ""),
  };
}

function stepAt(position) {
  const [kind, origin, line, value] = data.steps[position];
  return { kind: STEP_KINDS[kind], origin: originAt(origin, line), value: strings[value] };
}

function rowAt(position) {
  const [path, value, ids, ...steps] = data.rows[position];
  return { path: strings[path], value: strings[value], ids: ids.map((id) => strings[id]), steps: steps.map(stepAt) };
}

function entryAt(position) {
  const [, target, ...rows] = data.entries[position];
  return { type: typeOfEntry[position], target: strings[target], rows: rows.map(rowAt) };
}

// A test for definitions that have a row which passes `test`. Each distinct row is tried once.
function havingRow(test) {
  const rows = data.rows.map((row) => row && test(row));
  const entries = data.entries.map((entry) => entry?.some((row, index) => index > 2 && rows[row]));
  return (definition) => definition.entries.some((entry) => entries[entry]);
}

function referrers(target) {
  return everything.filter(havingRow((row) => row[2].some((id) => strings[id] === target.id)));
}

// Without letter case and accents.
const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
let foldedStrings = null;

// The definitions that have every component and hold every word. Matches in the id come first.
function search({ text, components, abstract }) {
  let found = definitions.filter((definition) => abstract || !definition.abstract);
  for (const type of components) {
    found = found.filter((definition) => definition.entries.some((entry) => typeOfEntry[entry] === type));
  }
  const words = fold(text).split(/\s+/).filter(Boolean);
  if (!words.length) return found;
  if (!foldedStrings) {
    foldedStrings = strings.map(fold);
    definitions.forEach((each) => Object.assign(each, { key: fold(each.id), about: fold(each.doc) }));
  }
  for (const word of words) {
    const hits = foldedStrings.map((string) => string.includes(word));
    const inValues = havingRow((row) => hits[row[1]]);
    found = found.filter((each) => each.key.includes(word) || each.about.includes(word) || inValues(each));
  }
  const rank = ({ key }) => (key === words[0] ? 0 : words.every((word) => key.includes(word)) ? 1 : 2);
  return [0, 1, 2].flatMap((wanted) => found.filter((definition) => rank(definition) === wanted));
}

// The visible lines of the inheritance tree: what was found, beneath each of its parents. `toggled`
// holds the paths that the reader has opened or closed. With `unfold`, each definition starts open
// only where it first appears, since diamonds would multiply the lines.
function treeLines(found, toggled, unfold) {
  const matches = new Set(found);
  const shown = new Set(found);
  for (const definition of shown) definition.parents.forEach((parent) => shown.add(parent));
  const lines = [];
  const seen = new Set();
  const waiting = definitions.filter((each) => shown.has(each) && !each.parents.length)
    .map((definition) => ({ definition, depth: 0, path: definition.id })).reverse();
  while (waiting.length) {
    const line = waiting.pop();
    const heirs = line.definition.heirs.filter((heir) => shown.has(heir));
    const open = (unfold && !seen.has(line.definition)) !== toggled.has(line.path);
    seen.add(line.definition);
    lines.push({ ...line, open, heirs: heirs.length, context: !matches.has(line.definition) });
    for (const definition of open ? heirs.reverse() : []) {
      waiting.push({ definition, depth: line.depth + 1, path: `${line.path} ${definition.id}` });
    }
  }
  return lines;
}

// One line for each entry of a type, with its rows by path, and the paths in the schema's order.
function comparison(type, found) {
  const paths = new Set();
  const cellsOf = new Map();
  const lines = [];
  for (const definition of found) {
    for (const entry of definition.entries.filter((each) => typeOfEntry[each] === type)) {
      if (!cellsOf.has(entry)) {
        const cells = new Map(data.entries[entry].slice(3).map((row) => [strings[data.rows[row][0]], row]));
        cells.forEach((_, path) => paths.add(path));
        cellsOf.set(entry, cells);
      }
      const target = strings[data.entries[entry][1]];
      lines.push({ definition, target, cells: cellsOf.get(entry) });
    }
  }
  const order = (path) => type.fields.indexOf(fieldOf(type, path));
  return { lines, paths: [...paths].sort((left, right) => order(left) - order(right)) };
}

function fieldOf(type, path) {
  return type.fields.find(([name]) => name === path) ?? type.fields.find(([name]) => path.startsWith(`${name}.`));
}

const isNumber = (value) => /^-?\d/.test(value);
const cellValue = (line, path) => (line.cells.has(path) ? strings[data.rows[line.cells.get(path)][1]] : undefined);
const collator = new Intl.Collator("en", { numeric: true });

// Sorts by the values at a path, or by id for a null path. Lines without a value come last.
function sortLines(lines, path, descending) {
  const keyOf = (value) => (/^-?\d+$/.test(value) ? BigInt(value) : isNumber(value) ? Number(value) : value);
  const compare = (left, right) => (typeof left === "string" || typeof right === "string"
    ? collator.compare(left, right) : (left > right) - (left < right));
  const keyed = lines.map((line) => [path === null ? line.definition.id : keyOf(cellValue(line, path)), line]);
  const sorted = keyed.filter(([key]) => key !== undefined)
    .sort(([left], [right]) => (descending ? -1 : 1) * compare(left, right));
  return sorted.concat(keyed.filter(([key]) => key === undefined)).map(([, line]) => line);
}
