// Turns buttons and their keys into commands. The table of both is in controls.py.
import { all, byId } from "./dom.js";

const SAME_KEYS = { "=": "+", _: "-" };
// With Alt and Shift down, a key's own letter is known only from its place.
const PLACES = { Equal: "+", Minus: "-", Comma: ",", Period: ".", NumpadAdd: "+", NumpadSubtract: "-" };
const ARIA_NAMES = { "+": "=", arrowleft: "ArrowLeft", arrowright: "ArrowRight", arrowup: "ArrowUp", arrowdown: "ArrowDown" };
const TAKES_KEYS = "input:not([type=checkbox]), select, textarea";

export function bindControls(settings, order) {
  const typed = byId("typed");
  const buttons = new Map(all("[data-key]").map((button) => [button.dataset.key, button]));
  let typingFor = buttons.get("q");

  for (const button of all("[data-key]")) {
    const { key, command } = button.dataset;
    button.ariaKeyShortcuts = key === "escape" ? "Escape" : `Alt+Shift+${ARIA_NAMES[key] ?? key.toUpperCase()}`;
    if (!command) continue;
    button.addEventListener("click", () => {
      const { name, fields } = JSON.parse(command);
      if ("text" in fields) {
        fields.text = typed.value;
        typingFor = button;
        if (!typed.value.trim()) typed.focus();
      }
      order(name, fields);
    });
  }

  function keyOf(event) {
    const key = SAME_KEYS[event.key] ?? event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey) return null;
    if (event.altKey) {
      if (!event.shiftKey) return null;
      return /^[a-z]$/.test(key) ? key : (PLACES[event.code] ?? event.code.replace("Key", "").toLowerCase());
    }
    // A screen reader has its own use for every plain key.
    const plain = settings.letter_keys && settings.voice !== "reader" && !event.target.matches(TAKES_KEYS);
    const scrolls = key?.startsWith("arrow") && !byId("stage").classList.contains("magnified");
    return key === "escape" || (plain && !scrolls) ? key : null;
  }

  addEventListener("keydown", (event) => {
    if (event.target === typed && event.key === "Enter") {
      event.preventDefault();
      typingFor.focus(); // so that the other keys work again
      return typingFor.click();
    }
    const button = buttons.get(keyOf(event));
    if (!button || button.hidden || document.querySelector("dialog[open]:not(#worn)")) return;
    event.preventDefault();
    const { name, fields = {} } = JSON.parse(button.dataset.command ?? "{}");
    if ("text" in fields) {
      typingFor = button;
      typed.focus();
      typed.select();
    } else if (!event.repeat || ["ZoomBy", "PanBy"].includes(name)) {
      if (event.target === typed) button.focus({ preventScroll: true });
      button.click();
    }
  });
}
