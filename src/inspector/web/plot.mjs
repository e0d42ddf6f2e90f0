// A number over time.

import { div, fill, marked, span } from "./dom.mjs";

const PLOT_SECONDS = 20;

/** @type {(tag: string) => Element} */
const drawing = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** @type {(name: string) => {root: HTMLElement, add: (value: number) => void}} */
export function plotOf(name) {
  const line = drawing("polyline");
  const scale = div("");
  const area = marked(drawing("svg"), {
    viewBox: `0 0 ${PLOT_SECONDS} 1`, preserveAspectRatio: "none", role: "img", "aria-label": `${name} in the last ${PLOT_SECONDS} seconds`,
  });
  /** @type {{time: number, value: number}[]} */
  let samples = [];
  const add = (/** @type {number} */ value) => {
    const now = performance.now() / 1000;
    samples = [...samples, { time: now, value }].filter((each) => each.time > now - PLOT_SECONDS && Number.isFinite(each.value));
    const low = Math.min(...samples.map((each) => each.value));
    const high = Math.max(...samples.map((each) => each.value));
    const heightOf = (/** @type {number} */ each) => (high > low ? (high - each) / (high - low) : 0.5);
    marked(line, { points: samples.map((each) => `${each.time - samples[0].time},${heightOf(each.value)}`).join(" ") });
    fill(scale, samples.length > 0 && [high, low].map((end) => span("", String(Number(end.toPrecision(5))))));
  };
  area.append(line);
  return { root: div("plot", scale, area), add };
}
