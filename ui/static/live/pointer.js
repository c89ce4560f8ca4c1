// The hands-free pointer on this page: it takes the nearest control, speaks it, and works it.
import { all, byId, topDialog } from "../shared/dom.js";

const CONTROLS = "button, select, input, a[href]";
const REACH = 60; // pixels within which a control is taken
const STICKINESS = 8; // pixels of advantage for the present control, so that tremor does not chatter
const EDGE = 0.03; // the share of the window, at its top and bottom, in which the page scrolls
const SCROLL = 10; // pixels a frame
const SETTLE_MS = 200;

function nameOf(control) {
  const words = [...(control.labels?.[0] ?? control).childNodes]
    .filter((child) => !child.matches?.("kbd, input"))
    .map((child) => child.textContent);
  return `${words.join("").trim()}, ${stateOf(control)}.`;
}

function stateOf(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "off";
  const value = control.selectedOptions?.[0]?.text ?? control.ariaValueText;
  return value ?? (control.matches("input") ? "text box" : "button");
}

export class Pointer {
  #under = null;
  #timer;

  constructor(speak) {
    this.speak = speak;
  }

  hide() {
    this.show({ on: false, x: 0, y: 0, click: null });
  }

  show({ on, x, y, click }) {
    const mark = byId("pointer");
    const home = topDialog() ?? byId("handlens"); // an open dialog would cover a mark outside it
    mark.hidden = !on;
    if (!on) return this.#take(null);
    if (mark.parentElement !== home) home.append(mark);
    const left = x * innerWidth;
    const top = y * innerHeight;
    Object.assign(mark.style, { left: `${left}px`, top: `${top}px` });
    if (click) return this.#work(click === "left");
    if (y < EDGE || y > 1 - EDGE) {
      (home.matches("dialog") ? home : window).scrollBy(0, y < EDGE ? -SCROLL : SCROLL);
    }
    let nearest = null;
    let least = REACH;
    for (const control of all(CONTROLS, home)) {
      const box = control.getBoundingClientRect();
      const across = Math.max(box.left - left, left - box.right, 0);
      const down = Math.max(box.top - top, top - box.bottom, 0);
      const distance = Math.hypot(across, down) - (control === this.#under ? STICKINESS : 0);
      if (box.width && distance < least && getComputedStyle(control).visibility === "visible") {
        nearest = control;
        least = distance;
      }
    }
    this.#take(nearest);
  }

  #take(control) {
    if (control === this.#under) return;
    this.#under?.classList.remove("under-pointer");
    this.#under = control;
    control?.classList.add("under-pointer");
    clearTimeout(this.#timer);
    if (control) this.#timer = setTimeout(() => this.speak(nameOf(control)), SETTLE_MS);
  }

  // A page cannot open the browser's menu, so a right click goes back a step, or names the control.
  #work(forward) {
    const control = this.#under;
    if (!control) return this.speak("There is no control here.");
    const step = forward ? 1 : -1;
    if (control.matches("select")) {
      control.selectedIndex = (control.selectedIndex + control.length + step) % control.length;
    } else if (control.type === "range") {
      control.stepUp(step);
    } else if (forward) {
      control.focus({ preventScroll: true });
      control.click();
    }
    const stepped = control.matches("select, [type=range]");
    if (stepped) {
      for (const type of ["input", "change"]) {
        control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }
    if (stepped || !forward || control.type === "checkbox") this.speak(nameOf(control));
  }
}
