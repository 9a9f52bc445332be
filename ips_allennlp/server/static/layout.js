// Places a graph's nodes as trees, with a row for each edge, so that whole labels fit.
// The layouts of Cytoscape.js leave no room for the labels of edges.

export const [NODE, LABEL, LINE] = [130, 110, 15];
const [PADDING, GAP, TURN] = [7, 10, 14];
export const COLUMN = NODE + LABEL + 4 * TURN;

const ruler = document.createElement("canvas").getContext("2d");

// Lines end at spaces and hyphens, or within a word that is wider than a line.
function linesOf(text, width) {
  const fits = (words) => ruler.measureText(words.trim()).width <= width;
  const lines = [""];
  for (const word of text.replace(/\s+/g, " ").split(/(?<=[ -])/)) {
    for (const piece of fits(word) ? [word] : word) {
      if (!fits(lines.at(-1) + piece)) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trim());
}

function setLabel({ data }, label, width, padding = 0) {
  const lines = linesOf(label, width - 2 * padding);
  Object.assign(data, { lines: lines.join("\n"), width, height: lines.length * LINE + 2 * padding });
}

// Gives each node a position, and each element its `lines` of text and its size.
export function layOut({ nodes, edges }, fontFamily) {
  ruler.font = `bold 12px ${fontFamily}`;
  for (const node of nodes) setLabel(node, node.data.label, NODE, PADDING);
  for (const edge of edges) setLabel(edge, edge.data.label, LABEL);
  const byId = new Map(nodes.map((node) => [node.data.id, node]));
  const ends = edges.flatMap((edge) => [[edge, "source", "target"], [edge, "target", "source"]]);
  const links = Map.groupBy(ends, ([edge, near]) => edge.data[near]);
  const reached = new Set();
  let top = 0;

  // A node stands beside the first of its children, with a row for each of its `incoming` edges.
  function place(node, column, incoming) {
    const heights = incoming.map(({ data }) => data.height + GAP);
    const labels = heights.reduce((sum, height) => sum + height, 0);
    const [start, height] = [top, Math.max(node.data.height + GAP, labels)];
    node.position = { x: column * COLUMN, y: start + height / 2 };
    let y = node.position.y - labels / 2;
    incoming.forEach(({ data }, number) => (data.row = (y += heights[number]) - heights[number] / 2));
    const groups = Map.groupBy(links.get(node.data.id), ([edge, , far]) => edge.data[far]);
    const children = [...groups].filter(([id]) => !reached.has(id) && reached.add(id));
    for (const [id, own] of children) {
      // Its own arrow is far off, where the rows meet, so it could be read the wrong way round.
      for (const [edge, near] of own) if (near === "target") setLabel(edge, `◀ ${edge.data.label}`, LABEL);
      place(byId.get(id), column + 1, own.map(([edge]) => edge));
      for (const [edge, near] of own) route(edge, node, byId.get(id), near === "source");
    }
    top = Math.max(top, start + height);
  }

  const leaving = ({ data }) => links.get(data.id).filter(([, near]) => near === "source").length;
  for (const root of nodes.toSorted((a, b) => leaving(b) - leaving(a))) {
    if (!reached.has(root.data.id) && reached.add(root.data.id)) place(root, 0, []);
  }
  return { nodes, edges };
}

// From the parent down to its row, and along that to the child. Cytoscape.js takes each bend as a
// share of the line between the two, and a distance from that line.
function route(edge, { position: parent }, child, isForward) {
  const [trunk, { row }] = [parent.x + NODE / 2 + TURN, edge.data];
  const bends = [[trunk, parent.y], [trunk, row], [child.position.x - NODE / 2 - 2 * TURN, row]];
  const [from, to] = isForward ? [parent, child.position] : [child.position, parent];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const offsets = (isForward ? bends : bends.toReversed()).map(([x, y]) => [x - from.x, y - from.y]);
  edge.classes = isForward ? "routed forward" : "routed backward";
  Object.assign(edge.data, {
    child: child.data.id,
    weights: offsets.map(([x, y]) => (x * dx + y * dy) / length ** 2),
    distances: offsets.map(([x, y]) => (y * dx - x * dy) / length),
    offset: LABEL / 2 + 2 * TURN + 4,
  });
}
