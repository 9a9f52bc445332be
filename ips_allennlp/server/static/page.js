// The form: sends the text, lists the sentences that come back, and saves the CSV.

import { counted, element } from "./elements.js";
import { showGraphs } from "./graphs.js";
import { propositionRow } from "./propositions.js";

const SENTENCES_AT_A_TIME = 50;
const [form, text, results, more, status, error, allKinds] =
  ["form", "text", "results", "more", "status", "error", "all-kinds"].map((id) => document.getElementById(id));
let sentences = [];
let running = new AbortController();

async function post(path, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ text: text.value.toWellFormed() });
  const response = await fetch(path, { method: "POST", headers, body, signal }).catch((failure) => {
    throw signal?.aborted ? failure : new Error("The server does not answer. Is ips serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ detail: `status ${response.status}` }));
  throw new Error(`The server refused the text: ${refusal.detail}`);
}

async function analyse() {
  // A newer text takes the place of one that is still being parsed.
  running.abort();
  const { signal } = (running = new AbortController());
  error.textContent = "";
  status.textContent = "Analysing…";
  try {
    ({ sentences } = await (await post("api/parse", signal)).json());
    status.textContent = summary();
  } catch (failure) {
    if (signal.aborted) return;
    sentences = [];
    status.textContent = "";
    error.textContent = failure.message;
  }
  results.replaceChildren();
  showMore();
}

function summary() {
  if (!sentences.length) return "The text has no words.";
  const found = counted(sentences.length, "sentence");
  if (!sentences[0].propositions) return `${found}. This model has no srl task, so it gives graphs only.`;
  const all = sentences.flatMap((sentence) => sentence.propositions);
  const verbs = all.filter((proposition) => proposition.kind === "verb").length;
  const others = counted(all.length - verbs, "other predicate");
  return `${found}, with ${counted(verbs, "verb")} and ${others} (nouns, adjectives and auxiliaries).`;
}

function showMore() {
  const shown = results.childElementCount;
  const next = sentences.slice(shown, shown + SENTENCES_AT_A_TIME);
  results.append(...next.map((sentence, place) => sentenceCard(sentence, shown + place + 1)));
  more.hidden = results.childElementCount === sentences.length;
}

function sentenceCard(sentence, number) {
  const card = document.getElementById("sentence").content.firstElementChild.cloneNode(true);
  card.querySelector(".number").textContent = number;
  card.querySelector(".words").textContent = sentence.text;
  const rows = (sentence.propositions ?? []).map((one) => propositionRow(one, sentence.tokens));
  card.querySelector(".propositions").append(...rows);
  card.querySelector(".none").hidden = !sentence.propositions;
  const panel = card.querySelector("details");
  panel.addEventListener("toggle", () => showGraphs(panel, sentence), { once: true });
  panel.open = number === 1 || !sentence.propositions;
  return card;
}

async function download() {
  if (!form.reportValidity()) return;
  error.textContent = "";
  try {
    const link = element("a");
    link.href = URL.createObjectURL(await (await post("api/extract?to=csv")).blob());
    link.download = "propositions.csv";
    link.click();
    URL.revokeObjectURL(link.href);
  } catch (failure) {
    error.textContent = failure.message;
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
allKinds.onchange = () => document.body.classList.toggle("all-kinds", allKinds.checked);
allKinds.onchange();
more.onclick = showMore;
document.getElementById("download").onclick = download;
