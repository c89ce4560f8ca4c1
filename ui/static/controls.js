// Turns buttons and their keys into commands. The table of both is in controls.py.
import { all, byId } from "./dom.js";
import { announceKey, keyOf } from "./keys.js";

export function bindControls(settings, order) {
  const typed = byId("typed");
  const buttons = new Map(all("[data-key]").map((button) => [button.dataset.key, button]));
  let typingFor = buttons.get("q");

  for (const button of all("[data-key]")) {
    const { command } = button.dataset;
    announceKey(button);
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

  addEventListener("keydown", (event) => {
    if (event.target === typed && event.key === "Enter") {
      event.preventDefault();
      typingFor.focus(); // so that the other keys work again
      return typingFor.click();
    }
    // A screen reader has its own use for every plain key, and the page has one for the arrows.
    const scrolls = event.key?.startsWith("Arrow") && !byId("stage").classList.contains("magnified");
    const button = buttons.get(keyOf(event, settings.letter_keys && settings.voice !== "reader" && !scrolls));
    if (!button || button.closest("[hidden]") || document.querySelector("dialog[open]:not(#worn)")) return;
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
