// The dialog for teaching. Python draws the profile's part of it, and stores every change.
import { byId, targetOf } from "../shared/dom.js";
import { pickFile } from "../shared/transfer.js";
import { showProblem } from "./board.js";
import { command } from "./controls.js";

const MOST_READ = 6e6; // bytes: this is past a profile's limit, so the server can still refuse it

/** @param {import("./controls.js").Send} send */
export function bindTeaching(send, tell) {
  const dialog = byId("teach", HTMLDialogElement);

  function manage(action, name = "", value = "") {
    showProblem("");
    tell("manage", { action, name, value });
  }

  byId("open-teach").onclick = () => dialog.showModal();
  dialog.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const { activity } = form.dataset;
    if (form.id === "new-profile") {
      event.preventDefault();
      manage("use", byId("new-profile-name", HTMLInputElement).value);
    } else if (activity) {
      send(command("begin", { activity, ...Object.fromEntries(new FormData(form)) }), true);
    }
  });
  dialog.addEventListener("change", (event) => {
    const { dataset, value } = /** @type {HTMLSelectElement} */ (event.target);
    if (dataset.manage) manage(dataset.manage, dataset.name ?? value, value);
  });
  dialog.addEventListener("click", (event) => {
    const {
      manage: action,
      name,
      confirm: question,
    } = targetOf(event).closest("button")?.dataset ?? {};
    if (action && (!question || confirm(question))) manage(action, name);
    if (targetOf(event).id === "import-profile") {
      pickFile(".json", async (file) =>
        manage("import", file.name, await file.slice(0, MOST_READ).text()),
      );
    }
  });
}

export function showProfile({ html }) {
  const part = byId("profile");
  const focused = document.activeElement;
  const hadFocus = part.contains(focused);
  part.innerHTML = html;
  if (hadFocus) (document.getElementById(focused.id) ?? part.querySelector("select")).focus();
}
