// An answer as a table that sorts, and whose cells lead to their words.

import { byId, element } from "./elements.js";
import { request } from "./server.js";

const ROWS_AT_ONCE = 200;
const MOST_SOURCES = 5;
const [holder, more, dialog, place] = byId("answer", "more", "passage", "place");
const collator = new Intl.Collator(undefined, { numeric: true });

const text = (words) => element("bdi", "", words);
const note = (words) => (words ? [element("small", "", text(words))] : []);

function placeOf({ document, page, clause, sentence }) {
  const within = [page && `p. ${page}`, clause && `§ ${clause}`].filter(Boolean);
  return [document, ...(within.length ? within : [`sentence ${sentence}`])].filter(Boolean).join(", ");
}

async function showWords({ sentence_id, start_char, end_char }) {
  const known = Object.entries({ sentence_id, start_char, end_char }).filter(([, value]) => value != null);
  const passage = await (await request(`api/passage?${new URLSearchParams(known)}`)).json();
  const mark = element("mark", "", passage.words);
  place.replaceChildren(text(placeOf(passage)));
  dialog.querySelector("blockquote").replaceChildren(passage.before, mark, passage.after);
  dialog.showModal();
  mark.scrollIntoView({ block: "center" });
}

// Amounts sort within their unit. An empty cell comes last, whichever way the others go.
function compared(one, other, direction) {
  if (one == null || other == null) return (one == null) - (other == null);
  if (!Array.isArray(one) || !Array.isArray(other)) return direction * collator.compare(one, other);
  return direction * (collator.compare(one[0], other[0]) || one[1] - other[1]);
}

function columnsOf({ slots, rows, verdict }, link) {
  const ofASlot = (name) => ({
    name,
    key: ({ slots: { [name]: cell } }) =>
      cell && (typeof cell.value === "number" ? [cell.unit ?? "", cell.value] : cell.value ?? cell.name ?? cell.text),
    cell: ({ slots: { [name]: cell }, evidence }) => {
      if (!cell) return [];
      const shown = typeof cell.value === "string" ? cell.value : cell.name ?? cell.text;
      return [link(shown, cell.sentence_id ? cell : evidence[0]), ...note(cell.implied && "implied")];
    },
  });
  const ofTheRow = (name, key, className) => ({
    name, key, className, cell: (row) => (key(row) ? [link(key(row), row.evidence[0])] : []),
  });
  const repeats = (row) => Object.values(row.slots).some((cell) => cell?.value === row.date);
  const others = [
    {
      name: "status",
      key: (row) => row.status,
      cell: (row) => [link(row.status, row.evidence[0]), ...note(row.disputed && "disputed"), ...note(row.source && `by ${row.source}`)],
    },
    ofTheRow("date", (row) => (repeats(row) ? null : row.date), "short"),
    ofTheRow("condition", (row) => row.condition),
    ofTheRow("text", (row) => verdict && row.evidence[0].text),
    { name: "confidence", key: (row) => ["", row.confidence], cell: (row) => [row.confidence.toFixed(2)] },
    {
      name: "where",
      className: "where",
      key: (row) => placeOf(row.evidence[0]),
      cell: ({ evidence, status }) => [
        ...evidence.slice(0, MOST_SOURCES).map((one) => link(placeOf(one) + (one.status === status ? "" : ` (${one.status})`), one)),
        ...note(evidence.length > MOST_SOURCES && `and ${evidence.length - MOST_SOURCES} more`),
      ],
    },
  ];
  return [...slots.map(ofASlot), ...others.filter(({ key }) => rows.some(key))];
}

// Gives the function that shows an answer. `fail` takes what goes wrong when a cell is chosen.
export function answerTable(fail) {
  const [head, body] = holder.querySelectorAll("thead, tbody");
  let rows = [];
  let columns = [];

  function link(words, target) {
    const button = Object.assign(element("button", "", text(words)), { type: "button" });
    button.addEventListener("click", () => showWords(target).catch(fail));
    return button;
  }

  function showMore() {
    for (const row of rows.slice(body.children.length, body.children.length + ROWS_AT_ONCE)) {
      body.append(element("tr", "", ...columns.map(({ cell, className }) => element("td", className, ...cell(row)))));
    }
    more.hidden = body.children.length === rows.length;
  }

  function heading({ name, key }) {
    const button = Object.assign(element("button", "", name), { type: "button" });
    const own = Object.assign(element("th", "", button), { scope: "col" });
    button.addEventListener("click", () => {
      const direction = own.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of head.querySelectorAll("th")) other.removeAttribute("aria-sort");
      own.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      rows.sort((one, other) => compared(key(one), key(other), direction));
      body.replaceChildren();
      showMore();
    });
    return own;
  }

  more.addEventListener("click", showMore);
  return (answer) => {
    rows = [...answer.rows];
    columns = columnsOf(answer, link);
    holder.hidden = !rows.length;
    head.replaceChildren(element("tr", "", ...columns.map(heading)));
    body.replaceChildren();
    showMore();
  };
}
