// Requests to the server, whose failures become messages that say whose fault they are.

export async function request(path, options) {
  const response = await fetch(path, options).catch((failure) => {
    throw options?.signal?.aborted ? failure : new Error("The server does not answer. Is ips serve still running?");
  });
  if (response.ok) return response;
  if (response.status >= 500) {
    throw new Error(`The server failed (status ${response.status}). The text is not at fault; its log says what is.`);
  }
  const refusal = await response.json().catch(() => ({ detail: `status ${response.status}` }));
  throw new Error(`The server refused it: ${refusal.detail}`);
}

const given = (values) => Object.entries(values).filter(([, value]) => value);

// Posts a text, or else a `file` with its name and bytes. The options of a file go in the address.
export function post(route, { text, file, ...options }, query, signal) {
  const address = new URLSearchParams(given(file ? { ...query, ...options, file: file.name } : query));
  const headers = { "Content-Type": file ? "application/octet-stream" : "application/json" };
  const body = file ? file.bytes : JSON.stringify({ text, ...Object.fromEntries(given(options)) });
  return request(`api/${route}${address.size ? "?" : ""}${address}`, { method: "POST", headers, body, signal });
}

const answers = new Map();

// What the server says of itself or of a name, asked for once. It is null if it has nothing to say.
export function lookUp(path) {
  if (!answers.has(path)) {
    const forget = () => (answers.delete(path), null);
    answers.set(path, request(path).then((response) => response.json()).catch(forget));
  }
  return answers.get(path);
}
