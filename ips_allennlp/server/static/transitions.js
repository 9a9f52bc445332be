// The joint parser's actions, each with the two stacks and the buffer that it leaves.

import { element } from "./elements.js";

const BUFFER_WORDS = 4;

export function offerSteps(panel, { tokens, steps }) {
  panel.hidden = !steps;
  const show = () => panel.querySelector("tbody").append(...steps.map((step) => row(step, [...tokens, "ROOT"])));
  panel.addEventListener("toggle", show, { once: true });
}

function row({ action, syntactic, semantic, front, arc }, words) {
  const named = (places) => places.map((place) => words[place]);
  const buffer = words.slice(front);
  if (buffer.length > BUFFER_WORDS + 1) buffer.splice(BUFFER_WORDS, Infinity, "…");
  const cells = [[action], named(syntactic), named(semantic), buffer, arc ? [words[arc[0]], "→", words[arc[1]]] : []];
  // Each word is set apart, so that one which is written from right to left does not reorder its stack.
  const cell = (own) => element("td", "", ...own.flatMap((word) => [element("bdi", "", word), " "]));
  return element("tr", arc && "builds", ...cells.map(cell));
}
