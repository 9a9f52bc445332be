// What is to be analysed: the text in the box, or else a file that was chosen or dropped.

import { byId } from "./elements.js";
import { lookUp } from "./server.js";

const HAS_FIELDS = /\.(csv|tsv|jsonl?|ndjson)(\.gz)?$/i;
const [form, text, picker, chosen, field] = byId("form", "text", "file", "chosen", "field");

let file = null;

// A file is read now, so that its download is of the same bytes even if it is saved again.
export async function currentInput() {
  if (!file) return { text: text.value.toWellFormed() };
  const [own, limit] = [file, (await lookUp("api/model"))?.max_file_bytes];
  if (own.size > limit) {
    throw new Error(`${own.name} is over the limit of ${limit.toLocaleString("en")} bytes. Use ips extract, or start the server with a higher --max-file-bytes.`);
  }
  const bytes = await own.arrayBuffer().catch(() => {
    throw new Error(`${own.name} cannot be read. If it has changed, open it again. A folder needs ips extract.`);
  });
  return { file: { name: own.name, bytes, source: own }, text_field: HAS_FIELDS.test(own.name) && field.value };
}

export function isCurrent(input) {
  return input.file ? input.file.source === file : !file && input.text === text.value.toWellFormed();
}

// `onChange` is told whether the input is a new file, which is analysed at once.
export function watchInput(onChange) {
  function choose(own) {
    file = own ?? null;
    picker.value = "";
    chosen.hidden = !file;
    text.parentElement.hidden = Boolean(file);
    chosen.querySelector("bdi").textContent = file?.name ?? "";
    field.parentElement.hidden = !HAS_FIELDS.test(file?.name ?? "");
    onChange(Boolean(file));
  }
  text.addEventListener("input", () => onChange(false));
  text.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
  document.getElementById("open").onclick = () => picker.click();
  picker.onchange = () => picker.files.length && choose(picker.files[0]);
  chosen.querySelector("button").onclick = () => (choose(null), text.focus());
  // Or the browser would leave the page to show a file that is dropped beside the form.
  document.ondragover = ({ dataTransfer }) => !dataTransfer.types.includes("Files");
  document.ondrop = ({ dataTransfer: { files } }) => {
    if (!files.length) return true;
    choose(files[0]);
    return false;
  };
  lookUp("api/model").then((about) => (picker.accept = about?.extensions.join() ?? ""));
}
