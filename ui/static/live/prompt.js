// What a participant in a study is asked, and their answer by key, button or number.
import { showAnswer } from "./board.js";
import { all, byId, element, showText, topDialog } from "../shared/dom.js";
import { keyOf } from "../shared/keys.js";

const MOST_BUTTONS = 7;
const BOUNCE_MS = 600; // a finger that presses twice must not agree to the next question unheard

export class Prompt {
  #turn;
  #askedAt;

  constructor(settings, tell, withVoice) {
    this.respond = (value) => tell("respond", { turn: this.#turn, text: String(value) });
    this.choose = (value) => {
      if (performance.now() - this.#askedAt > BOUNCE_MS) this.respond(value);
    };
    byId("reread").onclick = () => withVoice(() => tell("reread"));
    byId("number-form").onsubmit = (event) => {
      event.preventDefault();
      this.respond(byId("number", HTMLInputElement).value);
    };
    addEventListener("keydown", (event) => {
      const key = keyOf(event, settings.letter_keys);
      if (event.repeat || topDialog()) return;
      const choices = all("button", byId("choices"), HTMLButtonElement);
      choices.find(({ value }) => value === key)?.click();
    });
  }

  show({ turn, text, answers, labels, recording }) {
    const moved = turn !== this.#turn;
    this.#turn = turn;
    byId("prompt").hidden = false;
    byId("prompt-text").textContent = text;
    showText("recording", recording);
    if (!moved) return;
    this.#askedAt = performance.now();
    const typed = answers.length > MOST_BUTTONS;
    const button = (value) =>
      element("button", {
        value,
        textContent: labels[value] ? `${value}: ${labels[value]}` : value,
        onclick: () => this.choose(value),
      });
    byId("choices").replaceChildren(...(typed ? [] : answers.map(button)));
    byId("number-form").hidden = !typed;
    byId("number", HTMLInputElement).value = "";
    showAnswer(""); // the last answer was about the step before
    // The focus must not go to the question's words, or a screen reader would say them twice.
    if (answers.length) byId(typed ? "number" : "choices").focus();
  }
}
