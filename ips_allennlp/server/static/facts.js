// The graph of a text's facts. Each edge has a row of its own, so that no two labels overlap.

import { element, svgElement } from "./elements.js";

const [ROW, NODE, LABEL, MARGIN] = [34, 170, 190, 6];
const MOST_EDGES = 200;
const LONGEST_TEXT = 23;

export function showFacts(panel, graph, status) {
  const all = (graph?.edges ?? []).filter((edge) => !status || edge.status === status);
  panel.hidden = !all.length;
  if (!all.length) return;
  const { boxes, rows } = laidOut(all.slice(0, MOST_EDGES));
  const quote = panel.querySelector("blockquote");
  quote.replaceChildren();
  const rest = all.length > MOST_EDGES ? ` These are the first ${MOST_EDGES} of ${all.length}.` : "";
  panel.querySelector(".hint").textContent = `Choose an edge to see its sentence, time and condition.${rest}`;
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const width = (Math.max(...rows.map(({ column }) => column)) + 1) * (NODE + LABEL) + NODE + 2 * MARGIN;
  const drawing = svgElement("svg", { width, height: rows.length * ROW + 2 * MARGIN },
    ...rows.map((row, number) => edgeShape(row, number, nodes, quote)),
    ...boxes.filter(({ id }) => nodes.get(id).kind !== "nothing").map((box) => nodeShape(nodes.get(box.id), box)));
  panel.querySelector(".canvas").replaceChildren(drawing);
}

// From each subject that has the most edges, depth first. A node stands where it is first reached,
// and a later edge ends in a faint copy of it, so that no lines cross.
function laidOut(edges) {
  const leaving = Map.groupBy(edges, (edge) => edge.subject);
  const [reached, boxes, rows] = [new Set(), [], []];
  function visit(id, column, row) {
    boxes.push({ id, column, row, isCopy: reached.has(id) });
    if (reached.has(id)) return;
    reached.add(id);
    for (const edge of leaving.get(id) ?? []) {
      rows.push({ edge, column, from: row });
      visit(edge.object, column + 1, rows.length - 1);
    }
  }
  for (const [id] of [...leaving].sort((a, b) => b[1].length - a[1].length)) {
    if (!reached.has(id)) visit(id, 0, rows.length);
  }
  return { boxes, rows };
}

const left = (column) => MARGIN + column * (NODE + LABEL);
const middle = (row) => MARGIN + (row + 0.5) * ROW;

function shortened(text) {
  const letters = [...text];
  return letters.length > LONGEST_TEXT ? `${letters.slice(0, LONGEST_TEXT - 1).join("")}…` : text;
}

function nodeShape({ name, kind }, { column, row, isCopy }) {
  const [x, y] = [left(column), middle(row)];
  return svgElement("g", { class: `node ${kind}${isCopy ? " copy" : ""}` }, svgElement("title", {}, name),
    svgElement("rect", { x, y: y - 13, width: NODE, height: 26, rx: 8 }),
    svgElement("text", { x: x + NODE / 2, y: y + 4 }, shortened(name)));
}

function details({ time, condition, page, speaker, reasons }) {
  return [time && `time: ${time}`, condition, page && `page ${page}`, speaker, reasons].filter(Boolean);
}

function edgeShape({ edge, column, from }, row, nodes, quote) {
  const [start, y, end] = [left(column) + NODE, middle(row), left(column + 1)];
  const label = [nodes.get(edge.subject).name, edge.relation, nodes.get(edge.object).name].filter(Boolean).join(" ");
  const shape = svgElement("g", { class: "edge", "data-status": edge.status, tabindex: 0, role: "button", "aria-label": label },
    svgElement("title", {}, label),
    svgElement("rect", { x: start + 8, y: y - ROW / 2, width: LABEL - 16, height: ROW }),
    svgElement("path", { class: "line", d: `M${start} ${middle(from)}H${start + 8}V${y}H${end}` }),
    svgElement("path", { class: "tip", d: `M${end} ${y}l-8 -4v8z` }),
    svgElement("text", { x: start + LABEL / 2, y: y - 5 }, shortened(edge.relation)));
  shape.onclick = () => {
    shape.parentNode.querySelector(".chosen")?.classList.remove("chosen");
    shape.classList.add("chosen");
    quote.replaceChildren(element("span", "number", `${edge.sentence} `), element("bdi", "", edge.text),
      element("div", "badges", ...details(edge).map((words) => element("bdi", "badge", words))));
  };
  shape.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    shape.onclick();
  };
  return shape;
}
