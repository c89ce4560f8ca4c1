// Which of our keys a key press means. Alt and Shift always work, since no screen reader takes them.
const SAME_KEYS = { "=": "+", _: "-" };
// With those two down, some keys are known only by their place.
const PLACES = { Equal: "+", Minus: "-", Comma: ",", Period: ".", NumpadAdd: "+", NumpadSubtract: "-" };
const ARIA_NAMES = { "+": "=", arrowleft: "ArrowLeft", arrowright: "ArrowRight", arrowup: "ArrowUp", arrowdown: "ArrowDown", pageup: "PageUp", pagedown: "PageDown" };
const TAKES_KEYS = "input:not([type=checkbox]), select, textarea";

export function keyOf(event, plainKeysWork) {
  const key = SAME_KEYS[event.key] ?? event.key?.toLowerCase();
  if (event.ctrlKey || event.metaKey || (event.altKey && !event.shiftKey)) return null;
  if (event.altKey) return /^[a-z]$/.test(key) ? key : (PLACES[event.code] ?? event.code.replace(/^(Key|Digit)/, "").toLowerCase());
  return key === "escape" || (plainKeysWork && !event.target.matches(TAKES_KEYS)) ? key : null;
}

export function announceKey(control) {
  const { key } = control.dataset;
  control.ariaKeyShortcuts = key === "escape" ? "Escape" : `Alt+Shift+${ARIA_NAMES[key] ?? key.toUpperCase()}`;
}
