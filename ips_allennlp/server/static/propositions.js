// A proposition as a row: its sense, and its phrases in the order of the sentence.

import { element } from "./elements.js";

// More words than this between two phrases are shown as an ellipsis.
const LONGEST_GAP = 4;

export const STATUSES = [
  "fact", "denied", "claimed", "planned", "possible", "required", "forbidden", "conditional", "asked",
];

export function propositionRow(proposition, sentence, direction) {
  const row = element("li", isMinor(proposition) ? "minor" : "", about(proposition), phrases(proposition, sentence, direction));
  row.dataset.status = proposition.status;
  return row;
}

// In "made a decision" the noun has the roles, so it is shown among the verbs.
export function isMinor(proposition) {
  return proposition.kind !== "verb" && !proposition.arguments.some((argument) => argument.role === "ARGM-LVB");
}

function about({ sense, lemma, gloss, negated, modal, context, confidence, status, source, condition, reasons, ...values }) {
  const badges = element("div", "badges");
  const why = Object.assign(element("ul", "reasons quiet", ...reasonsOf(reasons)), { hidden: true });
  const badge = Object.assign(element("button", "badge status", status), { type: "button", title: "Why this status?" });
  badge.setAttribute("aria-expanded", false);
  badge.onclick = () => badge.setAttribute("aria-expanded", !(why.hidden = !why.hidden));
  badges.append(badge);
  if (source) badges.append(element("span", "badge source", "by ", element("bdi", "", source)));
  if (condition) badges.append(element("bdi", "badge condition", condition));
  badges.append(...valuesOf(values).map((words) => element("span", "badge value", words)));
  if (negated) badges.append(element("span", "badge negated", "negated"));
  if (modal) badges.append(element("span", "badge", `modal: ${modal}`));
  if (context) badges.append(element("span", "badge", `context: ${context}`));
  badges.append(element("span", "badge", `confidence ${confidence.toFixed(2)}`));
  const name = element("div", "sense", sense ?? lemma);
  return element("div", "about", name, element("div", "quiet", gloss ?? ""), badges, why);
}

// The date and the amount of a proposition or an edge.
export function valuesOf({ date, amount, unit }) {
  const sum = amount?.toLocaleString("en", { maximumFractionDigits: 20 });
  return [date, sum && `${sum} ${unit ?? ""}`.trim()].filter(Boolean);
}

function reasonsOf(reasons) {
  if (!reasons?.length) return [element("li", "", "No rule changed it.")];
  return reasons.map(({ rule, words, status }) =>
    element("li", "", rule, ...(words ? [" (", element("bdi", "", words), ")"] : []), `: ${status}`));
}

function phrases(proposition, { tokens, whole_words: words = tokens, mentions }, direction) {
  const position = proposition.predicate;
  const predicate = { start: position, end: position + 1, text: proposition.text };
  // The predicate is shown with its particle, wherever that stands.
  const particles = proposition.text.split(" ").slice(1);
  const row = element("div", "phrases");
  // A relative pronoun only repeats its noun, so it is left as a plain word.
  const highlighted = proposition.arguments
    .filter(({ role, text }) => !role.startsWith("R-") && !(role === "C-V" && particles.includes(text)))
    .map((argument) => ({ ...argument, name: nameOf(argument, mentions ?? []) }));
  let previousEnd = null;
  for (const part of [predicate, ...highlighted].sort((a, b) => a.start - b.start)) {
    const gap = words.slice(previousEnd ?? part.start, part.start)
      .filter((token) => part.start < position || !particles.includes(token));
    if (gap.length) {
      row.append(element("span", "between", gap.length > LONGEST_GAP ? "…" : gap.join(" ")));
    }
    row.append(phrase(part, direction));
    previousEnd = part.end;
  }
  return row;
}

// A phrase that has its entity's name in it needs no other.
function nameOf({ entity, text, resolved }, mentions) {
  const name = mentions.find((mention) => mention.entity === entity)?.name ?? resolved;
  return name && !text.toLowerCase().includes(name.toLowerCase()) ? name : null;
}

function phrase({ text, role, gloss, name }, direction) {
  const label = role ? [role, gloss].filter(Boolean).join(" · ") : "predicate";
  const words = Object.assign(element("bdi", "", text), { dir: direction });
  const node = element("span", role ? "phrase" : "phrase predicate", words, " ", element("small", "", label));
  if (name) words.after(" ", element("bdi", "entity", `= ${name}`));
  if (role) node.dataset.role = role.replace(/^C-/, "");
  return node;
}
