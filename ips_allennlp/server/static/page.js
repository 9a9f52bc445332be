// The form: sends the text, lists the sentences that come back, and saves the CSV.

import { counted, element } from "./elements.js";
import { showFacts } from "./facts.js";
import { showGraphs } from "./graphs.js";
import { propositionRow, STATUSES } from "./propositions.js";
import { lookUp, request } from "./server.js";

const SENTENCES_AT_A_TIME = 50;
const [form, text, results, more, status, error, stale, download, asEnglish, model, wanted] = [
  "form", "text", "results", "more", "status", "error", "stale", "download", "as-english", "model", "wanted",
].map((id) => document.getElementById(id));

// The request whose results are shown, with its sentences. Downloads are of this, never of the box.
let shown = null;
let running = new AbortController();

async function analyse(language) {
  // A newer text takes the place of one that is still being parsed.
  running.abort();
  const { signal } = (running = new AbortController());
  const body = { text: text.value.toWellFormed(), language, model: model.value || undefined };
  show(null, "Analysing…");
  try {
    const { sentences, graph } = await (await request("api/parse", body, signal)).json();
    const about = await lookUp(body.model ? `api/model?model=${encodeURIComponent(body.model)}` : "api/model");
    const known = about?.languages;
    const found = sentences[0]?.language;
    if (signal.aborted) return;
    if (found && known && !known.includes(found)) {
      const name = new Intl.DisplayNames("en", { type: "language" }).of(found);
      show({ body, sentences: [] }, `The text seems to be in ${name}, which this model does not know.`);
      asEnglish.hidden = false;
    } else {
      show({ body, sentences, graph, halves: about?.halves }, summary(sentences));
    }
  } catch (failure) {
    if (signal.aborted) return;
    show(null, "");
    error.textContent = failure.message;
  }
}

function show(analysis, message) {
  shown = analysis;
  error.textContent = "";
  status.textContent = message;
  asEnglish.hidden = true;
  download.setAttribute("aria-disabled", !shown?.sentences[0]?.propositions);
  results.replaceChildren();
  showMore();
  drawFacts();
  markIfStale();
}

function drawFacts() {
  showFacts(document.getElementById("facts"), shown?.graph, wanted.value);
}

function markIfStale() {
  const isStale = shown !== null && shown.body.text !== text.value.toWellFormed();
  stale.hidden = !isStale;
  results.classList.toggle("stale", isStale);
}

function summary(sentences) {
  if (!sentences.length) return "The text has no words.";
  const found = counted(sentences.length, "sentence");
  if (!sentences[0].propositions) return `${found}. This model has no srl task, so it gives graphs only.`;
  const all = sentences.flatMap((sentence) => sentence.propositions);
  const verbs = all.filter((proposition) => proposition.kind === "verb").length;
  const others = counted(all.length - verbs, "other predicate");
  return `${found}, with ${counted(verbs, "verb")} and ${others} (nouns, adjectives and auxiliaries).`;
}

function showMore() {
  const sentences = shown?.sentences ?? [];
  const count = results.childElementCount;
  const next = sentences.slice(count, count + SENTENCES_AT_A_TIME);
  const cards = next.map((sentence, place) => sentenceCard(sentence, count + place + 1));
  results.append(...cards);
  filter();
  more.hidden = results.childElementCount === sentences.length;
  return cards[0];
}

function filter() {
  for (const row of results.querySelectorAll("[data-status]")) {
    row.hidden = wanted.value !== "" && row.dataset.status !== wanted.value;
  }
}

function sentenceCard(sentence, number) {
  const card = document.getElementById("sentence").content.firstElementChild.cloneNode(true);
  // Its first letter does not tell a sentence's direction, since that may be a foreign name's.
  const direction = ["ar", "fa", "he", "ur"].includes(sentence.language) ? "rtl" : "ltr";
  card.querySelector(".number").textContent = number;
  Object.assign(card.querySelector(".words"), { textContent: sentence.plain_text ?? sentence.text, dir: direction });
  const halves = shown.halves?.[sentence.language ?? "en"];
  const rows = (sentence.propositions ?? []).map((one) => propositionRow(one, sentence, direction, halves));
  card.querySelector(".propositions").append(...rows);
  card.querySelector(".none").hidden = !sentence.propositions;
  const panel = card.querySelector("details");
  panel.addEventListener("toggle", () => showGraphs(panel, sentence), { once: true });
  panel.open = number === 1 || !sentence.propositions;
  return card;
}

let isSaving = false;

async function save(event) {
  const isSecondClick = event.detail > 1;
  if (isSaving || isSecondClick || download.getAttribute("aria-disabled") === "true") return;
  isSaving = true;
  error.textContent = "";
  try {
    const link = element("a");
    const path = `api/extract?to=csv${wanted.value && `&status=${wanted.value}`}`;
    link.href = URL.createObjectURL(await (await request(path, shown.body)).blob());
    link.download = "propositions.csv";
    link.click();
    URL.revokeObjectURL(link.href);
  } catch (failure) {
    error.textContent = failure.message;
  } finally {
    isSaving = false;
  }
}

// The text stays in this tab until it is closed. Storage may be switched off, or full.
function withStorage(action) {
  try {
    action(sessionStorage);
  } catch {}
}

withStorage((storage) => (text.value = storage.getItem("text") ?? text.value));
text.oninput = () => {
  markIfStale();
  withStorage((storage) => {
    storage.removeItem("text");
    storage.setItem("text", text.value);
  });
};
text.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
asEnglish.onclick = () => analyse("en");
more.onclick = () => showMore().focus();
download.onclick = save;
wanted.append(...STATUSES.map((name) => new Option(name)));
wanted.onchange = () => {
  filter();
  drawFacts();
};
model.onchange = () => analyse();
lookUp("api/model").then((about) => {
  if (!(about?.models.length > 1)) return;
  model.append(...about.models.map((name) => new Option(name, name)));
  model.parentElement.hidden = false;
});
