// Draws the zoom, the frozen picture, the filters and the overlays that the server has decided on.
import { all, byId, targetOf } from "../shared/dom.js";
import { markPressed } from "./controls.js";
import { drawn } from "./sources.js";

const LIVE = { zoom: 1, x: 0.5, y: 0.5, mirrored: false, frozen: null, locked: false };
const PLAIN_FILTERS = { none: "", grey: "grayscale(1) contrast(1.4)", inverted: "invert(1)" };
const OUTLINE_MS = 6000;

// Each part is there once, or twice in the Cardboard view.
const parts = (name) => all(`.${name}`, byId("stage"));
const set = (name, properties) => parts(name).forEach((part) => Object.assign(part, properties));

export class Stage {
  #view = LIVE;
  #shown = null;
  #outlineTimer;
  #gesture;

  constructor(frames, settings, gestures) {
    this.gestures = gestures; // from GESTURE_TABLE, in gestures.py
    this.frames = frames;
    this.settings = settings;
  }

  reset(source) {
    this.photo = source?.photo;
    this.#shown = this.#gesture = null;
    byId("idle").hidden = Boolean(source);
    set("badges", { hidden: !source });
    this.#draw("fingers", "d", "");
    this.outline([]);
    this.view(LIVE);
  }

  applySettings() {
    const [first, second] = parts("eye");
    if (this.settings.cardboard && !second) {
      const eye = /** @type {HTMLElement} */ (first.cloneNode(true));
      eye.ariaHidden = "true";
      eye.querySelector("video").remove();
      first.after(eye);
    } else if (!this.settings.cardboard) {
      second?.remove();
    }
    byId("stage").classList.toggle("cardboard", this.settings.cardboard);
    this.#shown = null;
    this.view(this.#view);
  }

  view(view) {
    this.#view = view;
    const { zoom, x, y, frozen, locked, mirrored } = view;
    const still = this.frames.get(frozen) ?? this.photo;
    if (still && still !== this.#shown) {
      this.#paint(still);
      this.#drawMap(still);
    }
    this.#shown = still;
    set("still", { hidden: !still });
    const { classList, style } = byId("stage");
    for (const [name, on] of Object.entries({
      frozen: frozen !== null,
      mirrored,
      magnified: zoom > 1,
    })) {
      classList.toggle(name, on);
    }
    for (const [name, value] of Object.entries({ zoom, x, y })) {
      style.setProperty(`--${name}`, String(value));
    }
    set("state", { textContent: `${frozen === null ? "Live" : "Frozen"} ${zoom.toFixed(1)}×` });
    set("map", { hidden: zoom === 1 });
    markPressed("freeze", locked);
    this.#filter();
  }

  // Returns the gesture's name if it is a new one.
  seen({ frame, gesture, hands, taught }) {
    const picture = this.frames.get(frame);
    if (!this.#shown) {
      this.#shape(picture);
      // Both eyes are painted from one frame, since two videos would drift apart.
      if (this.settings.cardboard) {
        this.#paint(picture);
        set("still", { hidden: false });
      }
      if (this.#view.zoom > 1 && frame % 5 === 0) this.#drawMap(picture);
    }
    const { label, fingertips, acts } = this.gestures[gesture];
    const tips = hands.length && this.#view.frozen === null ? fingertips : [];
    this.#draw("fingers", "d", tips.map((tip) => `M${hands[0][tip]}h0`).join(""));
    const name = taught ?? label;
    if (name === this.#gesture) return null;
    this.#gesture = name;
    set("gesture", { textContent: name });
    for (const card of all("[data-gesture]")) {
      card.classList.toggle("active", card.dataset.gesture === gesture);
    }
    return taught || acts ? name : null;
  }

  caption(text) {
    set("caption", { textContent: text });
  }

  outline(points) {
    this.#draw("outline", "points", points.join(" "));
    clearTimeout(this.#outlineTimer);
    if (points.length && !this.photo) {
      this.#outlineTimer = setTimeout(() => this.outline([]), OUTLINE_MS);
    }
  }

  // Returns the place of a click, in shares of the camera's frame.
  locate(event) {
    const box = targetOf(event).closest(".zoomed").getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    return [this.#view.mirrored ? 1 - x : x, (event.clientY - box.top) / box.height];
  }

  #filter() {
    const { filter, brightness, sharpening } = this.settings;
    // The reach of this unsharp mask grows with the zoom as the camera's own blur does.
    const [blur, mix] = byId("sharpen", SVGFilterElement).children;
    blur.setAttribute("stdDeviation", String(1 + 0.6 * this.#view.zoom));
    mix.setAttribute("k2", String(1 + sharpening));
    mix.setAttribute("k3", String(-sharpening));
    const steps = [
      brightness !== 1 && `brightness(${brightness})`,
      sharpening && "url(#sharpen)",
      PLAIN_FILTERS[filter] ?? `url(#filter-${filter})`,
    ];
    for (const part of parts("filtered")) part.style.filter = steps.filter(Boolean).join(" ");
  }

  #draw(name, attribute, value) {
    for (const part of parts(name)) {
      if (part.getAttribute(attribute) !== value) part.setAttribute(attribute, value);
    }
  }

  #shape({ width, height }) {
    byId("stage").style.setProperty("--shape", String(width / height));
  }

  #paint(picture) {
    this.#shape(picture);
    for (const canvas of parts("still")) {
      drawn(picture, picture.width, picture.height, Infinity, canvas);
    }
  }

  #drawMap(picture) {
    for (const map of all(".map canvas", byId("stage"), HTMLCanvasElement)) {
      map.getContext("2d").drawImage(picture, 0, 0, map.width, map.height);
    }
  }
}
