// Nodes and edges on a canvas, by Cytoscape.js. The page's style sheet gives the colours.

import { COLUMN, layOut, NODE } from "./layout.js";

// Below this, labels are hard to read.
const LEAST_FIRST_ZOOM = 0.8;
const MARGIN = 10;

export async function draw(container, elements) {
  const { default: cytoscape } = await import("./cytoscape.min.js");
  const graph = cytoscape({
    container, elements: layOut(elements, getComputedStyle(container).fontFamily), style: styleIn(container),
    layout: { name: "preset" }, minZoom: 0.02, maxZoom: 3, autounselectify: true, autoungrabify: true,
  });
  showFirst(graph);
  return graph;
}

export const fit = (graph) => graph.fit(undefined, MARGIN);

// All of it if that can be read, and otherwise its beginning, with two columns in view.
export function showFirst(graph) {
  fit(graph.resize());
  if (graph.zoom() > 1.2) graph.zoom(1.2).center();
  if (graph.zoom() >= LEAST_FIRST_ZOOM) return;
  const level = Math.min(1, (graph.width() - 2 * MARGIN) / (COLUMN + NODE));
  graph.viewport({ zoom: level, pan: { x: MARGIN + (level * NODE) / 2, y: MARGIN } });
}

export function zoom(graph, factor) {
  graph.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
}

export function bringIntoView(graph, edge) {
  const { x, y } = edge.data("child") ? graph.$id(edge.data("child")).position() : edge.midpoint();
  const centre = edge.data("child") ? x - COLUMN / 2 : x;
  const { x1, x2, y1, y2 } = graph.extent();
  if (x1 < centre - COLUMN / 2 && centre + COLUMN / 2 < x2 && y1 + MARGIN < y && y < y2 - MARGIN) return;
  graph.pan({ x: graph.width() / 2 - centre * graph.zoom(), y: graph.height() / 2 - y * graph.zoom() });
}

export function styleIn(container) {
  const colours = new Map();
  // A variable may hold `light-dark()`, which only an element can resolve.
  function colour(name) {
    if (!colours.has(name)) {
      container.style.color = `var(--${name}, var(--other))`;
      colours.set(name, getComputedStyle(container).color);
    }
    return colours.get(name);
  }
  const tone = (edge) => colour(`edge-${edge.data("status")}`);
  const { fontFamily } = getComputedStyle(container);
  const text = { label: "data(lines)", "font-size": 12, "font-family": fontFamily, "text-wrap": "wrap", "line-height": 1.25 };
  return Object.entries({
    node: {
      ...text, "text-valign": "center", color: colour("ink"), shape: "round-rectangle", width: "data(width)", height: "data(height)",
      "background-color": (node) => colour(`node-${node.data("type")}`), "border-width": 1, "border-color": colour("control"),
    },
    'node[type != "phrase"]': { "font-weight": "bold" },
    // It stands for a missing subject or object.
    'node[label = ""]': { opacity: 0, events: "no" },
    edge: {
      ...text, color: tone, width: 1.5, "line-color": tone, "target-arrow-color": tone, "target-arrow-shape": "triangle",
      "curve-style": "bezier", "control-point-step-size": 60, "text-events": "yes",
      "text-background-color": colour("card"), "text-background-opacity": 1, "text-background-padding": 2,
    },
    'edge[status != "fact"]': { "line-style": "dashed" },
    // An edge across the trees passes behind them.
    "edge[^child]": { "line-opacity": 0.5 },
    ".routed": {
      label: "", "z-index": 1, "curve-style": "segments", "edge-distances": "node-position",
      "segment-weights": "data(weights)", "segment-distances": "data(distances)",
    },
    ".forward": { "target-label": "data(lines)", "target-text-offset": "data(offset)" },
    ".backward": { "source-label": "data(lines)", "source-text-offset": "data(offset)" },
    "edge.chosen": { width: 3, "line-opacity": 1, "font-weight": "bold", "z-index": 2, "z-compound-depth": "top" },
    "node.chosen": { "border-width": 3, "border-color": colour("accent") },
  }).map(([selector, style]) => ({ selector, style }));
}
