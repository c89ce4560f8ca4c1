// The Study page: sends each form to Python, and shows the parts that come back.
import { all, byId, element } from "./dom.js";
import { announceKey, keyOf } from "./keys.js";

const WATCH_MS = 400;
const main = document.querySelector("main");
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
let turn = "", asked = 0, shown = 0, unreachable = false;

// The key stays in this tab alone, so the participant's window never has it.
function takeKey() {
  if (!place().key) return;
  sessionStorage.key = place().key;
  history.replaceState(null, "", location.pathname + location.search);
}

function showProblem(text) {
  Object.assign(byId("problem"), { textContent: text, hidden: !text });
}

async function call(path, options = {}, query = {}) {
  const headers = { "X-Tester-Key": sessionStorage.key ?? "", ...options.headers };
  const reply = await fetch(`/study/api/${path}?${new URLSearchParams({ ...place(), ...query })}`, { ...options, headers }).catch(() => null);
  if (!reply) throw new Error("handlens cannot be reached, so nothing was stored. Start it again, and the session resumes.");
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({}));
  throw new Error(typeof detail === "string" ? detail : "That could not be done. Check what you typed, or reload the page.");
}

async function attempt(work) {
  try {
    showProblem("");
    byId("said").textContent = "";
    await work();
  } catch (error) {
    showProblem(error.message);
  }
}

async function draw() {
  takeKey();
  main.innerHTML = (await (await call(place().session ? "session" : "home")).json()).html;
  all("[data-key]").forEach(announceKey);
  main.focus();
}

async function take(pending) {
  const order = ++asked;
  const { said, study, session, parts, replayed, ...rest } = await (await pending).json();
  if (parts && order > shown) {
    [shown, turn] = [order, rest.turn];
    for (const [id, html] of Object.entries(parts)) if (byId(id) && byId(id).drawn !== html) byId(id).innerHTML = byId(id).drawn = html;
  }
  if (replayed) byId("replayed").innerHTML = replayed;
  if (study || session) history.pushState(null, "", `#${new URLSearchParams(study ? { study } : { session })}`), await draw();
  if (said) byId("said").textContent = said;
}

async function watch() {
  try {
    if (byId("step")) await take(call("live"));
    if (unreachable) showProblem(""), (unreachable = false);
  } catch (error) {
    if (!unreachable) showProblem(error.message), (unreachable = true);
  }
  setTimeout(watch, WATCH_MS);
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const { action, ...fields } = Object.fromEntries(new FormData(form, event.submitter));
  const { at, seen } = form.begun ?? { at: performance.now(), seen: turn };
  const body = JSON.stringify({ ...fields, turn: seen, ago: (performance.now() - at) / 1000 });
  form.begun = null;
  attempt(async () => {
    const path = action ? `${form.dataset.post}/${action}` : form.dataset.post;
    await take(call(path, { method: "POST", body, headers: { "Content-Type": "application/json" } }));
    if (!byId("step")) return;
    form.reset(); // only now, so that a note which was refused is not lost
    if (document.activeElement.matches("input")) main.focus({ preventScroll: true });
  });
});

// A note is about the moment when the typing began, and an answer about the question then open.
main.addEventListener("input", ({ target }) => {
  if (!target.matches("[type=text]")) return;
  target.form.begun = target.value ? (target.form.begun ?? { at: performance.now(), seen: turn }) : null;
});

main.addEventListener("click", (event) => {
  const { upload, accept, download, window: apart } = event.target.dataset;
  if (apart !== undefined) {
    event.preventDefault(); // a window, since a hidden tab has no camera
    open(event.target.href, "_blank", "noopener,popup,width=1000,height=800");
  }
  if (upload) {
    const send = ({ target: { files: [body] } }) => attempt(() => take(call(upload, { method: "POST", body }, { name: body.name })));
    element("input", { type: "file", accept, onchange: send }).click();
  }
  if (download) {
    attempt(async () => {
      const reply = await call(download);
      const href = URL.createObjectURL(await reply.blob());
      element("a", { href, download: reply.headers.get("Content-Disposition").split("=")[1] }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    });
  }
});

addEventListener("keydown", (event) => {
  const key = keyOf(event, byId("letters")?.checked);
  if (key === "escape") return main.focus({ preventScroll: true });
  const control = all("[data-key]").find(({ dataset }) => dataset.key === key);
  if (!control || event.repeat) return;
  event.preventDefault();
  control.matches("button") ? control.click() : control.focus();
});

addEventListener("hashchange", () => attempt(draw));
await attempt(draw);
watch();
document.body.dataset.ready = true;
