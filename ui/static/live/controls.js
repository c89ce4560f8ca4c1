// Turns buttons and their keys into requests. The table of both is ACTIONS, in bindings.py.
import { all, byId } from "../shared/dom.js";
import { announceKey, keyOf } from "../shared/keys.js";

/** @typedef {{ type: "action" | "command", name: string, fields?: object }} Request */
/** @typedef {(request: Request, needsCamera?: boolean) => void} Send */

/** @returns {Request} */
export const action = (name) => ({ type: "action", name });

/** @returns {Request} */
export const command = (name, fields) => ({ type: "command", name, fields });

/** Shows on each of an action's buttons whether it is on. */
export function markPressed(name, pressed) {
  for (const button of all(`[data-action="${name}"]`)) button.ariaPressed = String(pressed);
}

/** @param {Send} send */
export function bindControls(settings, send) {
  const typed = byId("typed", HTMLInputElement);
  const buttons = new Map(all("[data-key]").map((button) => [button.dataset.key, button]));
  let typingFor = byId("ask");

  all("[data-key]").forEach(announceKey);
  for (const button of all("[data-action]")) {
    button.onclick = () => send(action(button.dataset.action), "needsCamera" in button.dataset);
  }
  for (const button of all("[data-typed]")) {
    button.onclick = () => {
      typingFor = button;
      if (!typed.value.trim()) typed.focus();
      send(command(button.id, { text: typed.value }));
    };
  }

  addEventListener("keydown", (event) => {
    if (event.target === typed && event.key === "Enter") {
      event.preventDefault();
      typingFor.focus(); // the other keys work again once the focus has left the box
      typingFor.click();
      return;
    }
    // A screen reader has its own use for every plain key, and the page has one for the arrows.
    const scrolls =
      event.key?.startsWith("Arrow") && !byId("stage").classList.contains("magnified");
    const plainKeysWork = settings.letter_keys && settings.voice !== "reader" && !scrolls;
    const button = buttons.get(keyOf(event, plainKeysWork));
    if (
      !button ||
      button.closest("[hidden]") ||
      document.querySelector("dialog[open]:not(#worn)")
    ) {
      return;
    }
    event.preventDefault();
    if ("typed" in button.dataset) {
      typingFor = button;
      typed.focus();
      typed.select();
    } else if (!event.repeat || "repeats" in button.dataset) {
      if (event.target === typed) button.focus({ preventScroll: true });
      button.click();
    }
  });
}
