// This browser's settings: kept in local storage, and shown in the dialog. Python checks them.
import { all, byId, element } from "../shared/dom.js";

const KEY = "handlens.settings";
const VERSION = 1;

/** @returns {(HTMLInputElement | HTMLSelectElement)[]} */
const inputs = () => all("[data-setting]");

/** @returns {input is HTMLInputElement & { type: "checkbox" }} */
const isTickBox = (input) => input.type === "checkbox";

export class Settings {
  /** @type {Record<string, any>} */
  #stored = {};

  /**
   * @param {(changes: object, byUser: boolean) => void} changed is called after every change
   * @param {boolean} inStudy this browser neither gives nor keeps a participant's settings
   */
  constructor(defaults, changed, inStudy) {
    this.defaults = defaults;
    this.changed = changed;
    this.inStudy = inStudy;
    try {
      if (!inStudy) this.#stored = { ...JSON.parse(localStorage[KEY]).settings };
    } catch {
      // Nothing is stored yet, or storage is blocked.
    }
    this.values = { ...defaults, ...this.#stored };
    for (const input of inputs()) {
      input.addEventListener("input", () => {
        const value = isTickBox(input) ? input.checked : input.value;
        this.set({ [input.id]: typeof defaults[input.id] === "number" ? Number(value) : value });
      });
    }
    byId("defaults").hidden = inStudy;
    byId("defaults").onclick = () =>
      this.set({ ...defaults, voice: this.values.voice, profile: this.values.profile });
    this.#show();
  }

  get voiceChosen() {
    return "voice" in this.#stored;
  }

  set(changes, byUser = true) {
    Object.assign(this.values, changes);
    Object.assign(this.#stored, changes);
    // Sending words to Google has to be chosen afresh each time.
    if (this.#stored.voice === "google") this.#stored.voice = "local";
    try {
      if (!this.inStudy) {
        localStorage[KEY] = JSON.stringify({ version: VERSION, settings: this.#stored });
      }
    } catch {
      // Storage is blocked, so the change lasts only as long as the page.
    }
    this.#show();
    this.changed(changes, byUser);
  }

  // Fills a list whose choices only the browser knows, as pairs of value and label.
  offer(id, choices) {
    byId(id).replaceChildren(
      ...choices.map(([value, textContent]) => element("option", { value, textContent })),
    );
    this.#show();
  }

  #show() {
    for (const input of inputs()) {
      const value = this.values[input.id];
      if (isTickBox(input)) input.checked = value;
      else input.value = value;
      if (input instanceof HTMLSelectElement && input.selectedIndex < 0) input.selectedIndex = 0;
      if (input.type !== "range") continue;
      const { unit } = input.dataset;
      input.ariaValueText = unit ? `${value} ${unit}` : `${Math.round(100 * value)}%`;
      input.previousElementSibling.textContent = input.ariaValueText;
    }
    byId("browser_voice-option").hidden = this.values.voice !== "browser";
    document.documentElement.style.fontSize = `${100 * this.values.print_size}%`;
  }
}
