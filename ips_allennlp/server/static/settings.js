// The text and the choices stay in this tab until it is closed.

// Storage may be switched off, or full.
function withStorage(action) {
  try {
    action(sessionStorage);
  } catch {}
}

// Gives a control the value that it had before a reload, and stores each change.
export function remember(control) {
  const property = control.type === "checkbox" ? "checked" : "value";
  withStorage((storage) => {
    const stored = storage.getItem(control.id);
    const isOffered = !control.options || [...control.options].some(({ value }) => value === stored);
    if (stored !== null && isOffered) control[property] = property === "checked" ? stored === "true" : stored;
  });
  control.addEventListener("input", () => store(control, property));
}

export function store(control, property = "value") {
  withStorage((storage) => {
    storage.removeItem(control.id);
    storage.setItem(control.id, control[property]);
  });
}
