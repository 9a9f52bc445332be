// Requests to the server, whose failures become messages that say whose fault they are.

export async function request(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body), signal } : { signal };
  const response = await fetch(path, options).catch((failure) => {
    throw signal?.aborted ? failure : new Error("The server does not answer. Is ips serve still running?");
  });
  if (response.ok) return response;
  if (response.status >= 500) {
    throw new Error(`The server failed (status ${response.status}). The text is not at fault; its log says what is.`);
  }
  const refusal = await response.json().catch(() => ({ detail: `status ${response.status}` }));
  throw new Error(`The server refused the text: ${refusal.detail}`);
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
