// The hands-free pointer on this page: it takes the nearest control, speaks it, and works it.
import { all, byId } from "./dom.js";

const CONTROLS = "button, select, input, a[href]";
const REACH = 60, EDGE = 0.03, SCROLL = 10; // pixels, a share of the window, and pixels a frame
const SETTLE_MS = 200;

function nameOf(control) {
  const words = (node) => [...node.childNodes].filter((child) => !child.matches?.("kbd, input")).map((child) => child.textContent).join("").trim();
  const state = control.type === "checkbox" ? (control.checked ? "on" : "off") : (control.selectedOptions?.[0]?.text ?? control.ariaValueText);
  return `${words(control.labels?.[0] ?? control)}, ${state ?? (control.matches("input") ? "text box" : "button")}.`;
}

export class Pointer {
  #under = null;
  #timer;

  constructor(speak) {
    this.speak = speak;
  }

  hide() {
    this.show({ on: false });
  }

  show({ on, x, y, click }) {
    // Within an open dialog, or that would cover it.
    const [mark, home] = [byId("pointer"), all("dialog[open]").at(-1) ?? byId("handlens")];
    mark.hidden = !on;
    if (!on) return this.#take(null);
    if (mark.parentElement !== home) home.append(mark);
    const [left, top] = [x * innerWidth, y * innerHeight];
    Object.assign(mark.style, { left: `${left}px`, top: `${top}px` });
    if (click) return this.#work(click === "left");
    if (y < EDGE || y > 1 - EDGE) (home.matches("dialog") ? home : window).scrollBy(0, y < EDGE ? -SCROLL : SCROLL);
    let [nearest, least] = [null, REACH];
    for (const control of all(CONTROLS, home)) {
      const box = control.getBoundingClientRect();
      // The control that it is on is favoured, so that tremor at an edge does not chatter.
      const distance = Math.hypot(Math.max(box.left - left, left - box.right, 0), Math.max(box.top - top, top - box.bottom, 0)) - 8 * (control === this.#under);
      if (box.width && distance < least && getComputedStyle(control).visibility === "visible") [nearest, least] = [control, distance];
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
    if (control.matches("select")) control.selectedIndex = (control.selectedIndex + control.length + (forward ? 1 : -1)) % control.length;
    else if (control.type === "range") forward ? control.stepUp() : control.stepDown();
    else if (forward) control.focus({ preventScroll: true }), control.click();
    const stepped = control.matches("select, [type=range]");
    if (stepped) for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    if (stepped || !forward || control.type === "checkbox") this.speak(nameOf(control));
  }
}
