// Tells which of our keys a key press means.
import { targetOf } from "./dom.js";

const SAME_KEYS = { "=": "+", _: "-" };
// While Alt and Shift are down, these keys give other characters, so they are known by their place.
const PLACES = {
  Equal: "+",
  Minus: "-",
  Comma: ",",
  Period: ".",
  Semicolon: ";",
  NumpadAdd: "+",
  NumpadSubtract: "-",
};
const ARIA_NAMES = {
  "+": "=",
  arrowleft: "ArrowLeft",
  arrowright: "ArrowRight",
  arrowup: "ArrowUp",
  arrowdown: "ArrowDown",
  pageup: "PageUp",
  pagedown: "PageDown",
};
const TAKES_KEYS = "input:not([type=checkbox]), select, textarea";

/**
 * A key always works with Alt and Shift, since no screen reader takes that pair for itself.
 * @param {KeyboardEvent} event
 * @param {boolean} plainKeysWork
 */
export function keyOf(event, plainKeysWork) {
  const key = SAME_KEYS[event.key] ?? event.key?.toLowerCase();
  if (event.ctrlKey || event.metaKey || (event.altKey && !event.shiftKey)) return null;
  if (event.altKey) {
    if (/^[a-z]$/.test(key)) return key;
    return PLACES[event.code] ?? event.code.replace(/^(Key|Digit)/, "").toLowerCase();
  }
  if (key === "escape") return key;
  return plainKeysWork && !targetOf(event).matches(TAKES_KEYS) ? key : null;
}

/** @param {HTMLElement} control */
export function announceKey(control) {
  const { key } = control.dataset;
  control.ariaKeyShortcuts =
    key === "escape" ? "Escape" : `Alt+Shift+${ARIA_NAMES[key] ?? key.toUpperCase()}`;
}
