// The graph of a text's facts: a node for each entity, and the sentence behind each edge.

import { bringIntoView, draw, fit, showFirst, styleIn, zoom } from "./drawing.js";
import { element } from "./elements.js";
import { valuesOf } from "./propositions.js";

const MOST_EDGES = 300, MOST_QUOTES = 20;
const TYPES = ["person", "organisation", "place"];
const LEGEND = { ...Object.fromEntries(TYPES.map((type) => [type, type])), name: "name", phrase: "other phrase" };

const panel = document.getElementById("facts");
const [canvas, quote, legend, hint] = [".canvas", "blockquote", ".key", ".hint"].map((one) => panel.querySelector(one));

let graph = null;
// Drawings are made in turn, since the first waits for its library.
let drawn = Promise.resolve();

export function showFacts(answer, status) {
  const all = (answer?.graph.edges ?? []).filter((edge) => !status || edge.status === status);
  panel.hidden = !all.length;
  quote.replaceChildren();
  const rest = all.length > MOST_EDGES ? ` These are the first ${MOST_EDGES} of ${all.length.toLocaleString("en")}.` : "";
  hint.textContent = `Choose an edge or a node, or step with the arrow keys, to see its sentence.${rest}`;
  drawn = drawn.finally(async () => {
    graph?.destroy();
    graph = null;
    if (!all.length) return;
    const { nodes, edges } = elementsOf(answer, all.slice(0, MOST_EDGES));
    showLegend(nodes, edges);
    graph = await draw(canvas, { nodes, edges });
    graph.on("tap", "node, edge", ({ target }) => choose(target));
  });
}

function elementsOf({ graph: { nodes, edges: all, recipients } }, shown) {
  const ofEdge = Map.groupBy(recipients, ({ edge }) => all[edge]);
  const links = shown.flatMap((fact) => [
    { source: fact.subject, target: fact.object, label: fact.relation, fact },
    ...(ofEdge.get(fact) ?? []).map(({ node, gloss }) => ({ source: fact.subject, target: node, label: `${fact.relation} (${gloss})`, fact })),
  ]);
  const used = new Set(links.flatMap(({ source, target }) => [source, target]));
  return {
    nodes: nodes.filter(({ id }) => used.has(id)).map(({ id, name, kind, type }) =>
      ({ data: { id, label: name, type: TYPES.includes(type) ? type : kind === "name" ? "name" : "phrase" } })),
    edges: links.map((link) => ({ data: { ...link, status: link.fact.status } })),
  };
}

function showLegend(nodes, edges) {
  const entry = (words, className, variable) => {
    const item = element("span", className, words);
    item.style.setProperty("--shade", `var(--${variable}, var(--other))`);
    return item;
  };
  const types = Object.keys(LEGEND).filter((type) => nodes.some(({ data }) => data.type === type));
  legend.replaceChildren(
    ...types.map((type) => entry(LEGEND[type], "of-node", `node-${type}`)),
    ...[...new Set(edges.map(({ data }) => data.status))].map((status) => entry(status, `of-edge ${status}`, `edge-${status}`)),
  );
}

function choose(chosen) {
  graph.$(".chosen").removeClass("chosen");
  const edges = chosen.addClass("chosen").isEdge() ? chosen : chosen.connectedEdges();
  const facts = [...new Set(edges.map((edge) => edge.data("fact")))];
  const rest = facts.length > MOST_QUOTES ? [element("p", "quiet", `And ${facts.length - MOST_QUOTES} more.`)] : [];
  quote.replaceChildren(...facts.slice(0, MOST_QUOTES).map(quoted), ...rest);
  quote.scrollTop = 0;
  quote.scrollIntoView({ block: "nearest" });
}

function quoted(fact) {
  const { status, said_by, time, condition, document, page, speaker, reasons } = fact;
  const details = [
    status, said_by && `by ${said_by}`, time && `time: ${time}`, ...valuesOf(fact), condition,
    document !== "text" && document, page && `page ${page}`, speaker, reasons,
  ];
  return element("div", "", element("span", "number", `${fact.sentence} `), element("bdi", "words", fact.text),
    element("div", "badges", ...details.filter(Boolean).map((words) => element("bdi", "badge", words))));
}

function step(by) {
  const edges = graph.edges().toArray();
  const at = edges.findIndex((edge) => edge.hasClass("chosen"));
  const edge = edges.at((Math.max(at, by < 0 ? 0 : -1) + by) % edges.length);
  bringIntoView(graph, edge);
  choose(edge);
}

// A phone's browser has no full screen for an element, so the panel covers the page instead.
function fillScreen(isFull = !panel.classList.contains("full")) {
  panel.classList.toggle("full", isFull);
  panel.querySelector('[data-key="f"]').setAttribute("aria-pressed", isFull);
  canvas.focus();
  showFirst(graph);
}

const ACTIONS = {
  "+": () => zoom(graph, 1.3), "=": () => zoom(graph, 1.3), "-": () => zoom(graph, 1 / 1.3), 0: () => fit(graph),
  f: () => fillScreen(), Escape: () => fillScreen(false),
  ArrowDown: () => step(1), ArrowRight: () => step(1), ArrowUp: () => step(-1), ArrowLeft: () => step(-1),
};

panel.onkeydown = (event) => {
  if (!graph || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(ACTIONS, event.key)) return;
  event.preventDefault();
  ACTIONS[event.key]();
};
for (const button of panel.querySelectorAll("[data-key]")) button.onclick = () => graph && ACTIONS[button.dataset.key]();
// The wheel scrolls the page. It zooms with Ctrl, as a pinch does, or in full screen.
panel.addEventListener("wheel", (event) => event.ctrlKey || panel.classList.contains("full") || event.stopPropagation(), true);
matchMedia("(prefers-color-scheme: dark)").onchange = () => graph?.style(styleIn(canvas));
