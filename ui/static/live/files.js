// Opens a file that was chosen, pasted or dropped, and turns its pages.
import { byId, topDialog } from "../shared/dom.js";
import { openDecoded, openFile } from "./sources.js";

export class Files {
  #turningTo = null; // the page that is on its way; quick presses count on from it

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {{ maxPhotoBytes: number, maxPhotoPixels: number }} limits
   * @param {{ withVoice(next: () => void): void, notice(phrase: string): void }} on
   */
  constructor(feed, limits, on) {
    this.feed = feed;
    this.limits = limits;
    this.on = on;
    const input = byId("file", HTMLInputElement);
    byId("open").onclick = () => input.click();
    input.onchange = () => {
      this.#open(input.files[0]);
      input.value = "";
    };
    addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    addEventListener("dragover", (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    });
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

  #take(event, { files, types }) {
    const [file] = files;
    // Text that is copied from a document often comes with a picture of itself.
    const isTyping = event.target.matches?.("input") && types.includes("text/plain");
    if (!file || isTyping || topDialog()) return;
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
    if (page < 1 || page > origin.pages) {
      return this.on.notice(page < 1 ? "first_page" : "last_page");
    }
    this.#turningTo = page;
    this.feed.show(openDecoded(file, page));
  }
}
