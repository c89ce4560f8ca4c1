// What a participant in a study is asked, and their answer by key, button or number.
import { showAnswer } from "./board.js";
import { byId, element } from "./dom.js";
import { keyOf } from "./keys.js";

const MOST_BUTTONS = 7;
const BOUNCE_MS = 600; // a finger that presses twice must not agree to the next question unheard

export class Prompt {
  #turn;
  #askedAt;

  constructor(settings, tell, withVoice) {
    this.respond = (value) => tell("respond", { turn: this.#turn, text: String(value) });
    this.choose = (value) => performance.now() - this.#askedAt > BOUNCE_MS && this.respond(value);
    byId("reread").onclick = () => withVoice(() => tell("reread"));
    byId("number-form").onsubmit = (event) => {
      event.preventDefault();
      this.respond(byId("number").value);
    };
    addEventListener("keydown", (event) => {
      const key = keyOf(event, settings.letter_keys);
      if (!event.repeat && !document.querySelector("dialog[open]")) [...byId("choices").children].find(({ value }) => value === key)?.click();
    });
  }

  show({ turn, text, answers, labels, recording }) {
    const moved = turn !== this.#turn;
    this.#turn = turn;
    byId("prompt").hidden = false;
    byId("prompt-text").textContent = text;
    Object.assign(byId("recording"), { textContent: recording, hidden: !recording });
    if (!moved) return;
    this.#askedAt = performance.now();
    const typed = answers.length > MOST_BUTTONS;
    const button = (value) => element("button", { value, textContent: labels[value] ? `${value}: ${labels[value]}` : value, onclick: () => this.choose(value) });
    byId("choices").replaceChildren(...(typed ? [] : answers.map(button)));
    byId("number-form").hidden = !typed;
    byId("number").value = "";
    showAnswer(""); // it was about the last step
    // Not onto the question's words, which a screen reader would then say twice.
    if (answers.length) byId(typed ? "number" : "choices").focus();
  }
}
