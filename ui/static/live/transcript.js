// Keeps the text of the last reading, for the user to copy or save.
import { byId } from "../shared/dom.js";
import { download } from "../shared/transfer.js";

export class Transcript {
  #text = "";

  constructor(notice) {
    const bind = (id, work) => {
      byId(id).onclick = async () => notice(this.#text ? await work() : "nothing_read");
    };
    bind("copy-text", () => this.#copy());
    bind("save-text", () => this.#save());
  }

  keep(text) {
    this.#text = text;
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#text);
      return "text_copied";
    } catch {
      return "copy_failed";
    }
  }

  #save() {
    download("handlens text.txt", `${this.#text}\n`);
    return "text_saved";
  }
}
