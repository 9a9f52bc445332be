// The list of sentences, of which a filter keeps those that have a proposition to show.

import { byId, counted, element } from "./elements.js";
import { showGraphs } from "./graphs.js";
import { isMinor, propositionRow } from "./propositions.js";
import { offerSteps } from "./transitions.js";

const SENTENCES_AT_A_TIME = 50;
const [results, more, wanted, allKinds, count] = byId("results", "more", "wanted", "all-kinds", "count");

let [all, kept, hasSeveralDocuments] = [[], [], false];

export function showSentences(sentences) {
  all = sentences;
  hasSeveralDocuments = all.some((one) => one.document !== all[0].document);
  const ofKind = ({ propositions = [] }) => propositions.filter((one) => allKinds.checked || !isMinor(one));
  const propositions = all.flatMap(ofKind);
  const having = (status) => propositions.filter((one) => !status || one.status === status).length;
  for (const option of wanted.options) {
    option.text = `${option.value || "all"}${propositions.length ? ` (${having(option.value).toLocaleString("en")})` : ""}`;
  }
  kept = all.filter((one) => !wanted.value || ofKind(one).some(({ status }) => status === wanted.value));
  count.textContent = wanted.value && all.length
    ? `Showing ${having(wanted.value).toLocaleString("en")} of ${counted(propositions.length, "proposition")}, in ${counted(kept.length, "sentence")}.`
    : "";
  results.replaceChildren();
  showMore();
}

function showMore() {
  const cards = kept.slice(results.childElementCount).slice(0, SENTENCES_AT_A_TIME).map(sentenceCard);
  results.append(...cards);
  more.hidden = results.childElementCount === kept.length;
  return cards[0];
}

more.onclick = () => showMore().focus();

function sentenceCard(sentence) {
  const card = document.getElementById("sentence").content.firstElementChild.cloneNode(true);
  // Its first letter does not tell a sentence's direction, since that may be a foreign name's.
  const direction = ["ar", "fa", "he", "ur"].includes(sentence.language) ? "rtl" : "ltr";
  const words = sentence.plain_text ?? sentence.text ?? sentence.tokens.join(" ");
  card.querySelector(".number").textContent = sentence.sentence_number;
  Object.assign(card.querySelector(".words"), { textContent: words, dir: direction });
  card.querySelector(".place").append(...badgesOf(sentence));
  const shown = (sentence.propositions ?? []).filter(({ status }) => !wanted.value || status === wanted.value);
  card.querySelector(".propositions").append(...shown.map((one) => propositionRow(one, sentence, direction)));
  card.querySelector(".none").hidden = !sentence.propositions;
  const panel = card.querySelector(".graphs");
  panel.addEventListener("toggle", () => showGraphs(panel, sentence), { once: true });
  panel.open = sentence === all[0] || !sentence.propositions;
  offerSteps(card.querySelector(".transitions"), sentence);
  return card;
}

// Where the sentence stands, and the names in it.
function badgesOf({ document, page, speaker, date, quoted, quoted_from, names, tokens }) {
  const quotation = quoted && (quoted_from ? `quoted from ${quoted_from}` : "quoted");
  const place = [hasSeveralDocuments && document, page && `page ${page}`, speaker, date, quotation];
  return [
    ...place.filter(Boolean).map((words) => element("bdi", "badge", words)),
    ...(names ?? []).map(({ start, end, text, type }) =>
      element("span", "badge name", element("bdi", "", text ?? tokens.slice(start, end).join(" ")), ` ${type}`)),
  ];
}
