// Showing an edit to the project's files, and writing or undoing it.

import { button, counted, div, element, notify } from "./dom.mjs";
import { attempt } from "./game.mjs";

/**
 * @typedef {{severity: string, message: string, hint?: string, file: string, line: number}} Diagnostic
 * @typedef {{id: number, written: boolean, definition: string, field: string, value: string,
 *   written_in: string, diff: string, followers: number, diagnostics: Diagnostic[]}} Edit
 */

/** @type {(diagnostic: Diagnostic) => HTMLElement} */
export const diagnosticView = ({ severity, message, hint, file, line }) => element("p", { className: severity === "error" ? "bad" : "patch" },
  file && `${file}${line ? `:${line}` : ""}: `, `${severity}: ${message}`, hint && ` (${hint})`);

/** @type {(line: string) => string} */
const classOfLine = (line) => (/^(--- a|\+\+\+ b|@@ )/.test(line) ? "faint" : { "+": "good", "-": "bad" }[line[0]] ?? "");

/** @type {(edit: Edit) => HTMLElement[]} */
export const editView = ({ diff, followers, diagnostics }) => [
  element("pre", { tabIndex: 0 }, diff.trimEnd().split("\n").map((line) => div(classOfLine(line), line))),
  ...diagnostics.map(diagnosticView),
  element("p", {}, followers ? `${counted(followers, "other definition")} will follow.` : "No other definition follows."),
];

/** @type {(edit: Edit, written: boolean) => Promise<boolean>} writes or undoes it, and offers the opposite */
export async function putEdit(edit, written) {
  if (!await attempt(`edits/${edit.id}/${written ? "write" : "undo"}`)) return false;
  notify(`${written ? "Kept" : "Undid"} ${edit.field} = ${edit.value} in ${edit.written_in}.`, { action: turnButton({ ...edit, written }) });
  return true;
}

/** @type {(edit: Edit) => HTMLElement} */
export const turnButton = (edit) => button(edit.written ? "Undo" : "Redo", () => putEdit(edit, !edit.written));
