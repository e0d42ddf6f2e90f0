#!/usr/bin/env python3
"""Draws the README's chart from the JSON of kith_bench.

    tools/bench/chart.py results.json docs/images/performance.svg
"""

import argparse
import json
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

# Each panel's row and title. All of a row's contenders are drawn, whoever wins.
PANELS = {
    "frame": "A whole frame",
    "spawn-mix": "Spawn one at a time",
    "status-sparse": "A sparse component on and off",
    "status-ordinary": "An ordinary component on and off",
    "get-mix": "Get at random",
    "iterate-mix": "Iterate over all archetypes that match",
}
LIBRARIES = {"kith": "Kith", "arrays": "bare arrays", "entt": "EnTT", "flecs": "flecs"}

WIDTH, MARGIN, GUTTER, COLUMNS = 880, 28, 40, 2
HEADER, PANEL_TITLE, LINE, BAR, PANEL_GAP, FOOTER = 92, 14, 22, 14, 30, 28
LABEL_WIDTH, VALUE_WIDTH = 108, 92
PANEL_WIDTH = (WIDTH - 2 * MARGIN - (COLUMNS - 1) * GUTTER) // COLUMNS

# The chart brings its own background, so it is legible even where a page's theme is not the
# system's.
STYLE = """
text { font: 13px -apple-system, "Segoe UI", "Helvetica Neue", Arial, sans-serif; fill: #1f2328 }
.card { fill: #fff; stroke: #d1d9e0 }
.heading { font-size: 20px; font-weight: 700 }
.title { font-size: 14px; font-weight: 600 }
.strong { font-weight: 700 }
.quiet { fill: #59636e }
.small { font-size: 11px }
.kith { fill: #e8590c } .entt { fill: #6e8fb8 } .flecs { fill: #62a596 } .arrays { fill: #b4bcc6 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .card { fill: #0d1117; stroke: #3d444d }
  .quiet { fill: #9ea7b3 }
  .kith { fill: #ff8a3d } .entt { fill: #5b7ca6 } .flecs { fill: #4b8c7e } .arrays { fill: #59636e }
}
"""


@dataclass(frozen=True)
class Bar:
    library: str
    label: str
    value: float


@dataclass(frozen=True)
class Panel:
    title: str
    unit: str
    bars: list[Bar]


def read_panel(result: dict[str, Any]) -> Panel:
    bars = []
    for contender, figure in result["figures"].items():
        library, _, form = contender.partition("/")
        if library == "baseline":
            continue
        bars.append(Bar(library, f"{LIBRARIES[library]} {form}".strip(), figure["median"]))
    bars.sort(key=lambda bar: bar.value)
    unit = f"{result['unit']} per {result['per']}" if result["per"] else result["unit"]
    return Panel(PANELS[result["row"]], unit, bars)


def read_panels(report: dict[str, Any], size: int, state: str) -> list[Panel]:
    results = {
        result["row"]: result
        for result in report["results"]
        if (result["size"], result["state"]) == (size, state) and "kith" in result["figures"]
    }
    return [read_panel(results[row]) for row in PANELS if row in results]


def figure_text(value: float) -> str:
    decimals = 0 if value >= 99.5 else 1 if value >= 0.995 else 2 if value >= 0.0995 else 3
    return f"{value:,.{decimals}f}"


def text(x: float, y: float, content: str, style: str = "", anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y:g}" class="{style}" text-anchor="{anchor}">{content}</text>'


def draw_panel(panel: Panel, left: int, top: int) -> list[str]:
    unit = f'<tspan dx="8" class="quiet small" font-weight="400">{escape(panel.unit)}</tspan>'
    parts = [text(left, top, escape(panel.title) + unit, "title")]
    kith = next(bar.value for bar in panel.bars if bar.library == "kith")
    scale = (PANEL_WIDTH - LABEL_WIDTH - VALUE_WIDTH) / panel.bars[-1].value
    start = left + LABEL_WIDTH
    for line, bar in enumerate(panel.bars):
        y = top + PANEL_TITLE + line * LINE
        length = round(max(bar.value * scale, 1.5), 1)
        ours = bar.library == "kith"
        times = figure_text(bar.value / kith)
        ratio = "" if ours else f'<tspan dx="6" class="quiet">{times}×</tspan>'
        parts += [
            text(start - 8, y + 11.5, escape(bar.label), "strong" if ours else "quiet", "end"),
            f'<rect x="{start}" y="{y}" width="{length}" height="{BAR}" rx="2" '
            f'class="{bar.library}"/>',
            text(start + length + 6, y + 11.5, figure_text(bar.value) + ratio, "strong" * ours),
        ]
    return parts


def draw(report: dict[str, Any], panels: list[Panel], size: int, state: str) -> str:
    heading = "Kith beside flecs and EnTT, on a real game's shapes"
    summary = f"{size:,} entities, {state}. Shorter is faster; × is the time relative to Kith's."
    parts = [text(MARGIN, 40, heading, "heading"), text(MARGIN, 61, escape(summary), "quiet")]
    top = HEADER + 6
    for first in range(0, len(panels), COLUMNS):
        band = panels[first : first + COLUMNS]
        for column, panel in enumerate(band):
            parts += draw_panel(panel, MARGIN + column * (PANEL_WIDTH + GUTTER), top)
        top += PANEL_TITLE + LINE * max(len(panel.bars) for panel in band) + PANEL_GAP
    for line, facts in enumerate([f"{report['machine']}; {report['build']}", report["versions"]]):
        parts.append(text(MARGIN, top - 8 + 15 * line, escape(facts), "quiet small"))
    height = top + FOOTER
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" role="img">',
            f"<title>{heading}</title>",
            f"<style>{STYLE}</style>",
            f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{height - 1}" rx="10" class="card"/>',
            *parts,
            "</svg>\n",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws the results of kith_bench as SVG.")
    parser.add_argument("results", type=Path, help="from kith_bench --json")
    parser.add_argument("chart", type=Path, help="the SVG file to write")
    parser.add_argument("--size", type=int, default=100_000, help="entities (default 100000)")
    parser.add_argument("--state", choices=["cold", "warm", "churned"], default="warm")
    options = parser.parse_args()
    try:
        report = json.loads(options.results.read_text(encoding="utf-8"))
        panels = read_panels(report, options.size, options.state)
        if not panels:
            sys.exit(f"{options.results} has no {options.state} results at size {options.size}")
        chart = draw(report, panels, options.size, options.state)
        options.chart.parent.mkdir(parents=True, exist_ok=True)
        options.chart.write_text(chart, encoding="utf-8")
    except OSError as error:
        sys.exit(str(error))
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"{options.results} is not the JSON of kith_bench: {error}")


if __name__ == "__main__":
    main()
