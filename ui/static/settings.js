// This browser's settings: kept in local storage, and shown in the dialog. Python checks them.
import { all, byId, element } from "./dom.js";

const KEY = "handlens.settings", VERSION = 1;

export class Settings {
  #stored = {};

  // `changed(changes, byUser)` follows every change. In a study, none is read or kept here.
  constructor(defaults, changed, inStudy) {
    Object.assign(this, { defaults, changed, inStudy });
    try {
      if (!inStudy) this.#stored = { ...JSON.parse(localStorage[KEY]).settings };
    } catch {} // nothing is stored yet, or storage is blocked
    this.values = { ...defaults, ...this.#stored };
    for (const input of all("[data-setting]")) {
      input.addEventListener("input", () => {
        const value = input.type === "checkbox" ? input.checked : input.value;
        this.set({ [input.id]: typeof defaults[input.id] === "number" ? Number(value) : value });
      });
    }
    byId("defaults").hidden = inStudy;
    byId("defaults").onclick = () => this.set({ ...defaults, voice: this.values.voice, profile: this.values.profile });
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
      if (!this.inStudy) localStorage[KEY] = JSON.stringify({ version: VERSION, settings: this.#stored });
    } catch {}
    this.#show();
    this.changed(changes, byUser);
  }

  // Fills a list whose choices only the browser knows, as pairs of value and label.
  offer(id, choices) {
    byId(id).replaceChildren(...choices.map(([value, textContent]) => element("option", { value, textContent })));
    this.#show();
  }

  #show() {
    for (const input of all("[data-setting]")) {
      const value = this.values[input.id];
      input[input.type === "checkbox" ? "checked" : "value"] = value;
      if (input.selectedIndex < 0) input.selectedIndex = 0;
      if (input.type !== "range") continue;
      const { unit } = input.dataset;
      input.previousElementSibling.textContent = input.ariaValueText = unit ? `${value} ${unit}` : `${Math.round(100 * value)}%`;
    }
    byId("browser_voice-option").hidden = this.values.voice !== "browser";
    document.documentElement.style.fontSize = `${100 * this.values.print_size}%`;
  }
}
