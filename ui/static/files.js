// Opens a file that was chosen, pasted or dropped, and turns its pages.
import { byId } from "./dom.js";
import { openDecoded, openFile } from "./sources.js";

export class Files {
  #turningTo = null; // the page that is on its way, so that quick presses add up

  // `on` has withVoice(next) and notice(phrase).
  constructor(feed, limits, on) {
    Object.assign(this, { feed, limits, on });
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = ({ target }) => {
      this.#open(target.files[0]);
      target.value = "";
    };
    addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    byId("previous-page").onclick = () => this.#turn(-1);
    byId("next-page").onclick = () => this.#turn(1);
  }

  // Shows the page's number, and returns whether the user has just turned to this source.
  arrived(source) {
    const { page = 1, pages = 1 } = source?.origin ?? {};
    byId("pages").hidden = pages === 1;
    byId("page-number").textContent = `Page ${page} of ${pages}`;
    const turned = pages > 1 && page === this.#turningTo;
    this.#turningTo = null;
    return turned;
  }

  #take(event, { files: [file], types }) {
    // Text that is copied from a document often comes with a picture of itself.
    const isTyping = event.target.matches?.("input") && types.includes("text/plain");
    if (!file || isTyping || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    this.#open(file);
  }

  #open(file) {
    this.#turningTo = null;
    if (file) this.on.withVoice(() => this.feed.show(openFile(file, this.limits)));
  }

  #turn(step) {
    const { file, origin } = this.feed.source;
    const page = (this.#turningTo ?? origin.page) + step;
    if (page < 1 || page > origin.pages) return this.on.notice(page < 1 ? "first_page" : "last_page");
    this.#turningTo = page;
    this.feed.show(openDecoded(file, page));
  }
}
