// The page for an index: a question in, and a table out.

import { byId, counted, element, saveFile } from "./elements.js";
import { STATUSES } from "./propositions.js";
import { answerTable } from "./rows.js";
import { lookUp, post } from "./server.js";

const [form, question, wanted, download, tables, error, count, notes, understood] = byId(
  "form", "question", "wanted", "download", "tables", "error", "count", "notes", "understood");
const VERDICTS = {
  yes: "Yes.",
  no: "No.",
  disputed: "Disputed: the documents both assert and deny it.",
  unsettled: "The documents neither assert nor deny it.",
};
const fail = (failure) => { if (failure.name !== "AbortError") error.textContent = failure.message; };
const showRows = answerTable(fail);
// What the table on the page answers, and so what the download is of.
let asked = null;
let running = new AbortController();

const withStatus = (request) => ({ ...request, status: wanted.value ? [wanted.value] : [] });

async function ask(request) {
  running.abort();
  running = new AbortController();
  asked = null;
  download.setAttribute("aria-disabled", "true");
  for (const one of [error, notes, understood]) one.replaceChildren();
  for (const one of tables.children) one.setAttribute("aria-pressed", one.textContent === request.table);
  showRows({ slots: [], rows: [] });
  count.textContent = "Looking…";
  try {
    const answer = await (await post("ask", withStatus(request), {}, running.signal)).json();
    asked = request;
    download.setAttribute("aria-disabled", !answer.rows.length);
    const rows = answer.rows.length ? `${counted(answer.rows.length, "row")}.` : "No rows.";
    count.textContent = answer.verdict ? VERDICTS[answer.verdict] : rows;
    notes.append(...answer.notes.map((note) => element("p", "", note)));
    if (!request.table) understood.textContent = `Understood as: ${answer.understood.join("; ")}`;
    showRows(answer);
  } catch (failure) {
    if (failure.name !== "AbortError") count.textContent = "";
    fail(failure);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask({ question: question.value });
});
wanted.append(...STATUSES.map((status) => new Option(status)));
wanted.addEventListener("change", () => asked && ask(asked));
download.addEventListener("click", () => {
  if (download.getAttribute("aria-disabled") === "true") return;
  const name = `${asked.table ?? "answer"}.csv`;
  post("ask", withStatus(asked), { to: "csv" }, running.signal)
    .then((response) => response.blob()).then((file) => saveFile(file, name)).catch(fail);
});

lookUp("api/index").then((contents) => {
  if (!contents) return;
  byId("contents")[0].textContent = `This index has ${counted(contents.documents, "document")}.`;
  for (const [name, description] of Object.entries(contents.tables)) {
    const button = Object.assign(element("button", "", name), { type: "button", title: description });
    button.setAttribute("aria-pressed", "false");
    button.addEventListener("click", () => ask({ table: name }));
    tables.append(button);
  }
});
