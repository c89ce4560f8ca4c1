// Asks a new user how to speak, since a page cannot tell whether a screen reader is running.
import { all, byId } from "../shared/dom.js";
import { browserVoices } from "./speaker.js";

const READER_FIRST_MS = 5000; // a screen reader has this long to read the question alone

/**
 * @param {import("./settings.js").Settings} settings
 * @param {import("./speaker.js").Speaker} speaker
 * @param {import("./cues.js").Cues} cues
 * @param {() => void} next
 */
export function askForVoice(settings, speaker, cues, next) {
  const dialog = byId("first-start", HTMLDialogElement);
  const timer = setTimeout(() => speaker.interject("choose_voice", "local"), READER_FIRST_MS);
  all('[value="browser"]', dialog)[0].hidden = !browserVoices().length;
  dialog.onkeydown = () => clearTimeout(timer);
  dialog.onclose = () => {
    clearTimeout(timer);
    speaker.hush();
    settings.set({ voice: dialog.returnValue || "local" });
    next();
  };
  dialog.showModal();
  setTimeout(() => cues.play("loupe"), 100);
}

/** @param {import("./settings.js").Settings} settings */
export function listBrowserVoices(settings) {
  const voices = browserVoices();
  settings.offer(
    "browser_voice",
    voices.map(({ name }) => [name, name]),
  );
  all('[value="browser"]', byId("voice"), HTMLOptionElement)[0].disabled = !voices.length;
}
