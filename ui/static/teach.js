// The dialog for teaching. Python draws the profile's part of it, and stores every change.
import { showProblem } from "./board.js";
import { byId, element } from "./dom.js";

export function bindTeaching(order, tell) {
  const dialog = byId("teach");
  const manage = (action, name = "", value = "") => (showProblem(""), tell("manage", { action, name, value }));
  byId("open-teach").onclick = () => dialog.showModal();

  dialog.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.id === "new-profile") return event.preventDefault(), manage("use", byId("new-profile-name").value);
    if (form.dataset.activity) order("Begin", { activity: form.dataset.activity, ...Object.fromEntries(new FormData(form)) });
  });
  dialog.addEventListener("change", ({ target: { dataset, value } }) => {
    if (dataset.manage) manage(dataset.manage, dataset.name ?? value, value);
  });
  dialog.addEventListener("click", ({ target }) => {
    const { manage: action, name, confirm: question } = target.closest("button")?.dataset ?? {};
    if (action && (!question || confirm(question))) manage(action, name);
    if (target.id !== "import-profile") return;
    const onchange = async ({ target: { files: [file] } }) => manage("import", file.name, await file.slice(0, 6e6).text());
    element("input", { type: "file", accept: ".json", onchange }).click();
  });
}

export function showProfile({ html }) {
  const [part, focused] = [byId("profile"), document.activeElement];
  const hadFocus = part.contains(focused);
  part.innerHTML = html;
  if (hadFocus) (byId(focused.id) ?? part.querySelector("select")).focus();
}

export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
