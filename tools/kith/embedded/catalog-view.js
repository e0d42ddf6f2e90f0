
// The page. Text from the data enters it only as text nodes, never as markup.
const ROW_HEIGHT = 28;
const FIRST_LINKS = 24;
const MOST_COLUMNS = 100;

const $ = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const state = { components: new Set(), tree: false, toggled: new Set(), found: [], lines: [], sort: null };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

const span = (className, ...children) => element("span", { className }, ...children);
const address = (key, value) => `#${new URLSearchParams({ [key]: value })}`;
const route = (key) => new URLSearchParams(location.hash.slice(1)).get(key);
const typeLink = (type) => element("a", { href: address("compare", type.name), title: "Compare across definitions" }, type.name);

function link(definition) {
  const { id, abstract } = definition;
  return element("a", { href: address("id", id), className: abstract ? "abstract" : "" }, id);
}

function links(list, limit = FIRST_LINKS) {
  const made = element("div", { className: "links" }, list.slice(0, limit).map(link));
  if (list.length > limit) {
    const onclick = () => made.replaceWith(links(list, Infinity));
    made.append(element("button", { onclick }, `and ${list.length - limit} more`));
  }
  return made;
}

// Keeps only the rows in sight in the document. Returns a function that sets the rows.
function scroller(box) {
  const body = box.appendChild(element("div", { role: "presentation" }));
  let rows = [];
  let make = null;
  function draw() {
    const first = Math.max(0, Math.floor(box.scrollTop / ROW_HEIGHT) - 10);
    const last = first + Math.ceil(innerHeight / ROW_HEIGHT) + 20;
    body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    body.replaceChildren(...rows.slice(first, last).map(make));
  }
  box.onscroll = draw;
  return (newRows, newMake) => {
    [rows, make] = [newRows, newMake];
    body.style.paddingTop = "0";
    body.replaceChildren();
    body.style.height = `${rows.length * ROW_HEIGHT}px`;
    draw();
  };
}

// ---- Values and their origins

function valueView(value, ids) {
  const view = span("value");
  if (/^"#[0-9a-f]{8}"$/.test(value)) {
    view.appendChild(span("swatch")).style.background = JSON.parse(value);
  }
  const parts = ids.length ? value.split(/("(?:[^"\\]|\\.)*")/) : [value];
  parts.forEach((part, index) => {
    const id = index % 2 ? JSON.parse(part) : null;
    view.append(ids.includes(id) && byId.has(id) ? link(byId.get(id)) : part);
  });
  return view;
}

function originView(step, definition) {
  if (!step) return span("origin");
  const { kind, origin } = step;
  const author = byId.get(origin.definition);
  let who = "default";
  if (origin.patch) {
    who = span("patch", `patch of ${origin.definition}`, origin.mod && ` by ${origin.mod}`);
  } else if (author) {
    who = author === definition ? span("own", "here") : link(author);
  }
  const how = kind === "set" || kind === "default" ? "" : ` (${kind})`;
  return span("origin", who, how, origin.place && ` · ${origin.place}`);
}

// A value with its last step, which opens to those that it overrode.
function lineView(name, value, row, definition) {
  const last = row.steps.at(-1);
  const className = last?.kind === "default" ? "line default" : "line";
  const cells = [name, value, originView(last, definition)];
  if (row.steps.length < 2) return element("div", { className }, cells);
  const earlier = row.steps.slice(0, -1).reverse().map((step) => element("div", { className: "line" },
    span("", "before"), valueView(step.value, []), originView(step, definition)));
  return element("details", {}, element("summary", { className }, cells), earlier);
}

function fieldTitle(type, path) {
  const [, typeName, doc] = fieldOf(type, path) ?? [];
  return [typeName, doc].filter(Boolean).join(": ");
}

function entryView(entry, definition) {
  const [own, ...rows] = entry.rows;
  const title = span("", typeLink(entry.type), entry.target && ` → ${entry.target}`);
  return element("section", {}, lineView(title, span("faint", entry.type.doc), own, definition),
    rows.map((row) => lineView(element("span", { title: fieldTitle(entry.type, row.path) }, row.path),
      valueView(row.value, row.ids), row, definition)));
}

// ---- The main pane

function showDefinition(definition) {
  const facts = [
    ["Part of", definition.holder ? [definition.holder] : []],
    ["Extends", definition.parents],
    ["Extended by", definition.heirs],
    ["Children", definition.children],
    ["Named by", referrers(definition)],
  ].filter(([, list]) => list.length);
  const notes = [definition.abstract && "abstract", originAt(definition.origin, definition.line)?.place].filter(Boolean);
  return [
    element("h2", {}, definition.id, span("faint", notes.join(" · "))),
    element("p", { className: "doc" }, definition.doc),
    element("dl", {}, facts.flatMap(([name, list]) => [element("dt", {}, name), element("dd", {}, links(list))])),
    element("div", {}, definition.entries.map((entry) => entryView(entryAt(entry), definition))),
  ];
}

function cellView(line, column) {
  const cell = element("div", { role: "cell", className: column.className });
  if (column.path === null) {
    cell.append(link(line.definition), line.target && ` → ${line.target}`);
  } else if (line.cells.has(column.path)) {
    const row = rowAt(line.cells.get(column.path));
    cell.classList.toggle("default", row.steps.at(-1)?.kind === "default");
    cell.title = `${row.value}\n${originView(row.steps.at(-1), line.definition).textContent}`;
    cell.append(valueView(row.value, row.ids));
  }
  return cell;
}

function columnOf(type, lines, path) {
  const values = lines.map((line) => (path === null ? line.definition.id + line.target : cellValue(line, path) ?? ""));
  const longest = values.reduce((most, value) => Math.max(most, value.length), path?.length ?? 10);
  const numeric = path !== null && values.every((value) => !value || isNumber(value));
  return {
    path, width: `${Math.min(longest + 7, 48)}ch`, className: numeric ? "number" : "",
    title: path === null ? "" : fieldTitle(type, path),
  };
}

function tableView(type, lines, paths) {
  const columns = [null, ...paths].map((path) => columnOf(type, lines, path));
  const heads = columns.map((column) => element("div", { role: "columnheader", className: column.className },
    element("button", { title: column.title, onclick: () => sortBy(column.path) }, column.path ?? "Definition")));
  const table = element("div", { className: "table", role: "table", tabIndex: 0 },
    element("div", { className: "row heads", role: "row" }, heads));
  table.style.setProperty("--columns", `${columns.map((column) => column.width).join(" ")} 1fr`);
  const setRows = scroller(table);
  function draw() {
    const { path, descending } = state.sort ?? {};
    heads.forEach((head, index) => {
      head.ariaSort = columns[index].path !== path ? null : descending ? "descending" : "ascending";
    });
    setRows(state.sort ? sortLines(lines, path, descending) : lines,
      (line) => element("div", { className: "row", role: "row" }, columns.map((column) => cellView(line, column))));
  }
  function sortBy(path) {
    state.sort = { path, descending: state.sort?.path === path && !state.sort.descending };
    table.scrollTop = 0;
    draw();
  }
  draw();
  return table;
}

function showComparison(type) {
  const { lines, paths } = comparison(type, state.found);
  const shown = new Set(lines.map((line) => line.definition)).size;
  const notes = [
    count(shown, "definition") + (shown < type.uses ? ` of ${type.uses.toLocaleString("en")}, as filtered` : ""),
    paths.length > MOST_COLUMNS && `the first ${MOST_COLUMNS} of ${paths.length} columns`,
  ].filter(Boolean);
  return [
    element("h2", {}, type.name, span("faint", notes.join(" · "))),
    element("p", { className: "doc" }, type.doc),
    tableView(type, lines, paths.slice(0, MOST_COLUMNS)),
  ];
}

const usedTypes = [...types.values()].filter((type) => type.uses);

function showOverview(missing) {
  const abstract = definitions.filter((definition) => definition.abstract).length;
  return [
    element("h2", {}, count(definitions.length, "definition"), span("faint", `${abstract.toLocaleString("en")} abstract`)),
    element("p", {}, missing ? `This catalogue has no '${missing}'. ` : "",
      "Choose a definition to see its values and where they come from, or a component to compare."),
    element("div", { className: "columns" },
      usedTypes.map((type) => element("div", {}, typeLink(type), " ", span("faint", `(${type.uses.toLocaleString("en")})`)))),
  ];
}

function showMain() {
  const definition = byId.get(route("id"));
  const type = types.get(route("compare"));
  document.title = [definition?.id ?? type?.name, "Kith catalogue"].filter(Boolean).join(" · ");
  $("main").replaceChildren(...(definition ? showDefinition(definition)
    : type ? showComparison(type) : showOverview(route("id") ?? route("compare"))));
  $("main").scrollTop = 0;
}

// ---- The list and the tree

const setItems = scroller($("list"));

function toggle(line) {
  if (!state.toggled.delete(line.path)) state.toggled.add(line.path);
  showList();
}

function itemView(line) {
  const name = link(line.definition);
  name.title = [line.definition.id, line.definition.doc].filter(Boolean).join("\n");
  name.classList.toggle("context", Boolean(line.context));
  const item = element("div", { className: line.definition.id === route("id") ? "item chosen" : "item" }, name);
  if (state.tree) {
    item.style.paddingLeft = `${4 + 14 * line.depth}px`;
    item.prepend(line.heirs
      ? element("button", { ariaLabel: "Descendants", ariaExpanded: line.open, onclick: () => toggle(line) }, line.open ? "▾" : "▸")
      : span("leaf"));
    item.append(span("faint", line.heirs && String(line.heirs)));
  }
  return item;
}

function showList() {
  const unfold = $("search").value.trim() !== "" || state.components.size > 0 || definitions.length < 200;
  state.lines = state.tree ? treeLines(state.found, state.toggled, unfold) : state.found.map((definition) => ({ definition }));
  setItems(state.lines, itemView);
}

function chipView(type) {
  const onclick = () => {
    state.components.delete(type);
    refilter();
  };
  return element("button", { onclick, title: "Remove this filter" }, `${type.name} ×`);
}

function refilter() {
  state.found = search({ text: $("search").value, components: state.components, abstract: $("abstract").checked });
  state.toggled.clear();
  $("chips").replaceChildren(...[...state.components].map(chipView));
  $("count").value = `${state.found.length.toLocaleString("en")} found`;
  $("list").scrollTop = 0;
  showList();
  if (route("compare")) showMain();
}

function setTree(tree) {
  state.tree = tree;
  $("as-tree").ariaPressed = tree;
  $("as-list").ariaPressed = !tree;
  $("list").scrollTop = 0;
  showList();
}

// The arrow keys and Enter choose from the list while the search box keeps the focus.
function moveChoice(by) {
  const now = state.lines[state.choice]?.definition.id === route("id")
    ? state.choice : state.lines.findIndex((line) => line.definition.id === route("id"));
  const next = Math.max(0, Math.min(state.lines.length - 1, now + by));
  if (!state.lines[next]) return;
  const list = $("list");
  state.choice = next;
  list.scrollTop = Math.min(next * ROW_HEIGHT, Math.max(list.scrollTop, (next + 1) * ROW_HEIGHT - list.clientHeight));
  location.hash = address("id", state.lines[next].definition.id);
}

$("filter").append(new Option("Filter by component…", ""));
usedTypes.forEach((type) => $("filter").append(new Option(`${type.name} (${type.uses})`, type.name)));
$("filter").onchange = () => {
  if ($("filter").value) state.components.add(types.get($("filter").value));
  $("filter").value = "";
  refilter();
};
$("search").oninput = $("abstract").onchange = refilter;
$("search").onkeydown = (event) => {
  const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (by === undefined) return;
  event.preventDefault();
  moveChoice(by);
};
$("as-list").onclick = () => setTree(false);
$("as-tree").onclick = () => setTree(true);
onkeydown = (event) => {
  if (event.key !== "/" || event.target === $("search")) return;
  event.preventDefault();
  $("search").select();
};
onresize = showList;
onhashchange = () => {
  state.sort = null;
  showMain();
  setItems(state.lines, itemView);
};
refilter();
if (!route("compare")) showMain();
