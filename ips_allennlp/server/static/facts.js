// The graph of a text's facts. Each edge has a row of its own, so that no two labels overlap.

import { element, svgElement } from "./elements.js";

const [ROW, NODE, LABEL, MARGIN] = [34, 170, 190, 6];
const MOST_EDGES = 200;
const LONGEST_TEXT = 23;

export function showFacts(panel, graph, status) {
  const all = (graph?.edges ?? []).filter((edge) => !status || edge.status === status);
  panel.hidden = !all.length;
  if (!all.length) return;
  const { places, rows } = laidOut(all.slice(0, MOST_EDGES));
  const quote = panel.querySelector("blockquote");
  quote.replaceChildren();
  const rest = all.length > MOST_EDGES ? ` These are the first ${MOST_EDGES} of ${all.length}.` : "";
  panel.querySelector(".hint").textContent = `Choose an edge to see its sentence.${rest}`;
  const nodes = graph.nodes.filter(({ id, kind }) => places.has(id) && kind !== "nothing");
  const names = new Map(graph.nodes.map(({ id, name }) => [id, name]));
  const width = (Math.max(...rows.map(({ column }) => column)) + 1) * (NODE + LABEL) + NODE + 2 * MARGIN;
  const drawing = svgElement("svg", { width, height: rows.length * ROW + 2 * MARGIN },
    ...rows.map((row, number) => edgeShape(row, number, places, names, quote)),
    ...nodes.map((node) => nodeShape(node, places.get(node.id))));
  panel.querySelector(".canvas").replaceChildren(drawing);
}

// From each subject that has the most edges, depth first. A node stands where it is first reached.
function laidOut(edges) {
  const leaving = Map.groupBy(edges, (edge) => edge.subject);
  const [places, rows] = [new Map(), []];
  function visit(node, column, row) {
    places.set(node, { column, row });
    for (const edge of leaving.get(node) ?? []) {
      rows.push({ edge, column });
      if (!places.has(edge.object)) visit(edge.object, column + 1, rows.length - 1);
    }
  }
  for (const [node] of [...leaving].sort((a, b) => b[1].length - a[1].length)) {
    if (!places.has(node)) visit(node, 0, rows.length);
  }
  return { places, rows };
}

const left = (column) => MARGIN + column * (NODE + LABEL);
const middle = (row) => MARGIN + (row + 0.5) * ROW;

function shortened(text) {
  const letters = [...text];
  return letters.length > LONGEST_TEXT ? `${letters.slice(0, LONGEST_TEXT - 1).join("")}…` : text;
}

function nodeShape({ name, kind }, { column, row }) {
  const [x, y] = [left(column), middle(row)];
  return svgElement("g", { class: `node ${kind}` }, svgElement("title", {}, name),
    svgElement("rect", { x, y: y - 13, width: NODE, height: 26, rx: 8 }),
    svgElement("text", { x: x + NODE / 2, y: y + 4 }, shortened(name)));
}

function edgeShape({ edge, column }, row, places, names, quote) {
  const [from, to] = [places.get(edge.subject), places.get(edge.object)];
  const [start, y, end] = [left(column) + NODE, middle(row), left(column + 1)];
  const isAhead = to.column > column;
  const [endX, endY, way] = [left(to.column) + (isAhead ? 0 : NODE), middle(to.row), isAhead ? -1 : 1];
  const path = `M${start} ${middle(from.row)}H${start + 8}V${y}H${end - 20}`
    + `C${end - 6} ${y} ${endX + 24 * way} ${endY} ${endX} ${endY}`;
  const label = [names.get(edge.subject), edge.relation, names.get(edge.object)].filter(Boolean).join(" ");
  const shape = svgElement("g", { class: "edge", "data-status": edge.status, tabindex: 0, role: "button", "aria-label": label },
    svgElement("title", {}, label),
    svgElement("rect", { x: start + 8, y: y - ROW / 2, width: LABEL - 16, height: ROW }),
    svgElement("path", { class: "line", d: path }),
    svgElement("path", { class: "tip", d: `M${endX} ${endY}l${8 * way} -4v8z` }),
    svgElement("text", { x: start + LABEL / 2, y: y - 5 }, shortened(edge.relation)));
  shape.onclick = () => {
    shape.parentNode.querySelector(".chosen")?.classList.remove("chosen");
    shape.classList.add("chosen");
    quote.replaceChildren(element("span", "number", `${edge.sentence} `), element("bdi", "", edge.text));
  };
  shape.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    shape.onclick();
  };
  return shape;
}
