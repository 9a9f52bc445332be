// The form: sends the text or the file, shows what comes back, and saves the CSV.

import { byId, counted, element, saveFile } from "./elements.js";
import { showFacts } from "./facts.js";
import { currentInput, isCurrent, watchInput } from "./input.js";
import { STATUSES } from "./propositions.js";
import { showSentences } from "./sentences.js";
import { lookUp, post } from "./server.js";
import { remember, store } from "./settings.js";

const [form, results, status, error, notes, stale, download, saving, model, wanted, allKinds] = byId(
  "form", "results", "status", "error", "notes", "stale", "download", "saving", "model", "wanted", "all-kinds",
);

// The input whose results are shown, with the answer. Downloads are of this, never of the box.
let shown = null;
let running = new AbortController();

async function analyse(language) {
  // A newer input takes the place of one that is still being parsed, or made into a download.
  running.abort();
  const { signal } = (running = new AbortController());
  show(null, "Analysing…");
  try {
    await hasModels;
    const input = { ...(await currentInput()), language, model: model.value };
    const answer = await (await post("parse", input, {}, signal)).json();
    if (signal.aborted) return;
    const leftOut = new Set(answer.left_out.map((one) => one.language));
    const sentences = answer.sentences.filter((one) => !leftOut.has(one.language));
    show({ ...answer, input, sentences }, summary(sentences));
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
  notes.replaceChildren(...(shown?.notes ?? []).map((note) => element("p", "", note)), ...remedies());
  markSaving(false);
  filter();
  markIfStale();
}

// Ways to have what was left out for its language.
function remedies() {
  if (!shown?.left_out.length) return [];
  const button = (words, onclick) => Object.assign(element("button", "", words), { type: "button", onclick });
  const others = [...new Set(shown.left_out.map((one) => one.model))].filter(Boolean);
  const choose = (name) => () => {
    model.value = name;
    store(model);
    analyse();
  };
  const buttons = others.map((name) => button(`Analyse it with ${name}`, choose(name)));
  return [element("div", "actions", ...buttons, button("Analyse it as English", () => analyse("en")))];
}

function filter() {
  showSentences(shown?.sentences ?? []);
  showFacts(shown, wanted.value);
}

function markIfStale() {
  const isStale = shown !== null && !isCurrent(shown.input);
  stale.hidden = !isStale;
  results.classList.toggle("stale", isStale);
}

function summary(sentences) {
  if (!sentences.length) return "";
  const found = counted(sentences.length, "sentence");
  if (!sentences[0].propositions) return `${found}. This model has no srl task, so it gives graphs only.`;
  const all = sentences.flatMap((sentence) => sentence.propositions);
  const verbs = all.filter((proposition) => proposition.kind === "verb").length;
  const others = counted(all.length - verbs, "other predicate");
  return `${found}, with ${counted(verbs, "verb")} and ${others} (nouns, adjectives and auxiliaries).`;
}

function markSaving(isSaving) {
  saving.hidden = !isSaving;
  download.setAttribute("aria-disabled", isSaving || !shown?.sentences[0]?.propositions);
}

async function save(event) {
  const isSecondClick = event.detail > 1;
  if (isSecondClick || download.getAttribute("aria-disabled") === "true") return;
  const { signal } = running;
  markSaving(true);
  error.textContent = "";
  try {
    const table = await (await post("extract", shown.input, { to: "csv", status: wanted.value }, signal)).blob();
    signal.throwIfAborted();
    saveFile(table, "propositions.csv");
  } catch (failure) {
    if (signal.aborted) return;
    error.textContent = failure.message;
  }
  markSaving(false);
}

const hasModels = lookUp("api/model").then((about) => {
  if (!(about?.models.length > 1)) return;
  model.append(...about.models.map((name) => new Option(name, name)));
  model.parentElement.hidden = false;
  remember(model);
});
wanted.append(...STATUSES.map((name) => new Option(name, name)));
[...byId("text", "field"), wanted, allKinds].forEach(remember);
watchInput((isNewFile) => (isNewFile ? analyse() : markIfStale()));
form.onsubmit = (event) => {
  event.preventDefault();
  analyse();
};
download.onclick = save;
wanted.onchange = allKinds.onchange = filter;
model.onchange = () => analyse();
