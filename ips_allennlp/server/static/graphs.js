// A sentence's graphs as arcs, with controls that replay the steps in which IPS made them.

import { counted, element, svgElement } from "./elements.js";
import { lookUp } from "./server.js";

// Sizes in pixels. The font is monospaced, so that text can be measured before it is drawn.
const WORD_CELL = 8.5, LABEL_CELL = 6.8, LEVEL = 24, GAP = 16, PORT = 5;

export function showGraphs(panel, sentence) {
  const names = Object.keys(sentence.graphs);
  const buttons = names.map((name) => element("button", "", name));
  const choose = (chosen) => {
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", names[place] === chosen));
    showGraph(panel, sentence.tokens, chosen, sentence.graphs[chosen]);
    showLegend(panel, chosen, sentence.graphs[chosen]);
  };
  buttons.forEach((button, place) => (button.onclick = () => choose(names[place])));
  panel.querySelector(".tasks").replaceChildren(...buttons);
  choose(names.includes("srl") ? "srl" : names[0]);
}

function showGraph(panel, tokens, name, graph) {
  const [slider, back, forward] = ["input", ".back", ".forward"].map((one) => panel.querySelector(one));
  const { drawing, arcs } = draw(tokens, graph);
  const lastStep = Math.max(0, ...arcs.map((arc) => arc.step ?? 0));
  const described = (some) =>
    some.map((arc) => `${arc.label} from ${tokens[arc.source]} to ${tokens[arc.target]}`).join("; ");

  const goTo = (wanted, isReplay = true) => {
    const step = (slider.value = Math.max(0, Math.min(wanted, lastStep)));
    const made = arcs.filter((arc) => (arc.step ?? 0) <= step);
    const added = arcs.filter((arc) => arc.step === step);
    for (const arc of arcs) {
      arc.node.classList.toggle("later", arc.step > step);
      arc.node.classList.toggle("new", isReplay && arc.step === step);
    }
    back.setAttribute("aria-disabled", step === 0);
    forward.setAttribute("aria-disabled", step === lastStep);
    drawing.setAttribute("aria-label", `${name}: ${described(made) || "no arcs"}`);
    panel.querySelector(".caption").textContent = caption(step, lastStep, added.length, arcs.length, isReplay);
    if (isReplay) bringIntoView(panel.querySelector(".drawing"), added);
  };

  panel.querySelector(".drawing").replaceChildren(drawing);
  panel.querySelector(".stepper").hidden = lastStep === 0;
  slider.max = lastStep;
  slider.oninput = () => goTo(slider.valueAsNumber);
  back.onclick = () => goTo(slider.valueAsNumber - 1);
  forward.onclick = () => goTo(slider.valueAsNumber + 1);
  goTo(lastStep, false);
}

// A long sentence is wider than its frame, so the step's arcs may all lie outside it.
function bringIntoView(frame, arcs) {
  const { left, right } = frame.getBoundingClientRect();
  const labels = arcs.map((arc) => arc.node.querySelector("text").getBoundingClientRect());
  if (!labels.length || labels.some((label) => label.left >= left && label.right <= right)) return;
  frame.scrollLeft += (labels[0].left + labels[0].right - left - right) / 2;
}

async function showLegend(panel, name, graph) {
  const [about, legend] = [".task", ".legend"].map((one) => panel.querySelector(one));
  about.textContent = "";
  legend.replaceChildren();
  legend.dataset.task = name;
  const meanings = async (term) => (await lookUp(`api/explain?name=${encodeURIComponent(term)}`))?.meanings ?? [];
  const [task] = await meanings(name);
  const labels = [...new Set(graph.edges.map((edge) => edge.label))].sort();
  // The task lists its common labels. The others are made of parts, which the server puts together.
  const described = labels.map(async (label) => task?.parts[label] ?? (await meanings(label))[0]?.meaning);
  const rows = (await Promise.all(described)).flatMap((meaning, place) => {
    return meaning ? [element("dt", "", labels[place]), element("dd", "", meaning)] : [];
  });
  if (legend.dataset.task !== name) return;
  about.textContent = task ? `${name}: ${task.meaning}` : "";
  legend.replaceChildren(...rows);
}

function caption(step, lastStep, added, total, isReplay) {
  if (lastStep === 0) return `${counted(total, "arc")}.`;
  if (!isReplay) {
    return `${counted(total, "arc")}, made in ${counted(lastStep, "step")}. Step back to see their order.`;
  }
  if (step === 0) return "Before the first step. In each step, every word may choose one more predicate.";
  return `Step ${step} of ${lastStep} adds ${counted(added, "arc")}, shown in bold.`;
}

function draw(tokens, graph) {
  const arcs = levelled(graph.edges);
  const { centres, width } = spaced(tokens, arcs);
  const levels = Math.max(0, ...arcs.map((arc) => arc.level)) + (graph.tops.length ? 1 : 0);
  const base = LEVEL * levels + 18;
  const drawing = svgElement("svg", { width, height: base + 28, role: "img" });
  for (const top of graph.tops) {
    drawing.append(arrow(`M${centres[top]} 18`, centres[top], base, "top", centres[top], 13));
  }
  // High arcs are drawn first, so that their legs pass behind the labels of lower ones.
  for (const arc of arcs.toSorted((a, b) => b.level - a.level)) {
    const way = Math.sign(arc.target - arc.source) || 1;
    const from = centres[arc.source] + way * PORT * 2, to = centres[arc.target] - way * PORT;
    const y = base - arc.level * LEVEL, bend = 7 * Math.sign(to - from);
    const path = `M${from} ${base}V${y + 7}Q${from} ${y} ${from + bend} ${y}H${to - bend}Q${to} ${y} ${to} ${y + 7}`;
    arc.node = arrow(path, to, base, arc.label, (from + to) / 2, y - 4);
    if (arc.confidence !== undefined) {
      arc.node.append(svgElement("title", {}, `${arc.label}: confidence ${arc.confidence.toFixed(2)}`));
    }
    drawing.append(arc.node);
  }
  tokens.forEach((token, word) => {
    drawing.append(svgElement("text", { class: "word", x: centres[word], y: base + 18 }, token));
  });
  return { drawing, arcs };
}

// Short arcs go lowest, and each arc goes over all the shorter ones that it overlaps.
function levelled(edges) {
  const arcs = edges.map((edge) => {
    return { ...edge, left: Math.min(edge.source, edge.target), right: Math.max(edge.source, edge.target) };
  });
  const heights = [];
  for (const arc of arcs.sort((a, b) => a.right - a.left - (b.right - b.left))) {
    const end = Math.max(arc.right, arc.left + 1);
    arc.level = 1;
    for (let gap = arc.left; gap < end; gap++) arc.level = Math.max(arc.level, (heights[gap] ?? 0) + 1);
    for (let gap = arc.left; gap < end; gap++) heights[gap] = arc.level;
  }
  return arcs;
}

// Words stand far enough apart for every label to fit its arc.
function spaced(tokens, arcs) {
  const centres = [];
  let width = 0;
  tokens.forEach((token, word) => {
    const half = Math.max(cells(token) * WORD_CELL, 24) / 2;
    const fitting = arcs
      .filter((arc) => arc.right === word && arc.left < word)
      .map((arc) => centres[arc.left] + arc.label.length * LABEL_CELL + PORT * 3 + 10);
    centres.push(Math.max(width + half, ...fitting));
    width = centres[word] + half + GAP;
  });
  return { centres, width };
}

// East Asian characters and emoji are about twice as wide as Latin letters.
function cells(token) {
  return [...token].reduce((sum, character) => sum + (character.codePointAt(0) >= 0x2e80 ? 2 : 1), 0);
}

function arrow(path, x, base, label, labelX, labelY) {
  return svgElement(
    "g",
    { class: "arc" },
    svgElement("path", { class: "line", d: `${path}V${base - 6}` }),
    svgElement("path", { class: "tip", d: `M${x} ${base}l-3.5 -7h7z` }),
    svgElement("text", { x: labelX, y: labelY }, label),
  );
}
