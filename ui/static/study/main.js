// The Study page: sends each form to Python, and shows the parts that come back.
import { all, byId, showText, targetOf } from "../shared/dom.js";
import { announceKey, keyOf } from "../shared/keys.js";
import { download, pickFile } from "../shared/transfer.js";

const WATCH_MS = 400;
const main = document.querySelector("main");
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const showsSession = () => Boolean(document.getElementById("step"));
const drawnHtml = new WeakMap();
const typingBegan = new WeakMap(); // for each form: when, and at which turn of the session
let shownTurn = "";
// Replies can overtake one another, so each is numbered, and an older one is never shown.
let lastAsked = 0;
let lastShown = 0;
let unreachable = false;

// The key stays in this tab alone, so the participant's window never has it.
function takeKey() {
  if (!place().key) return;
  sessionStorage.setItem("key", place().key);
  history.replaceState(null, "", location.pathname + location.search);
}

function showProblem(text) {
  showText("problem", text);
}

async function call(path, options = {}, query = {}) {
  const headers = { "X-Tester-Key": sessionStorage.getItem("key") ?? "", ...options.headers };
  const reply = await fetch(`/study/api/${path}?${new URLSearchParams({ ...place(), ...query })}`, {
    ...options,
    headers,
  }).catch(() => null);
  if (!reply) {
    throw new Error(
      "handlens cannot be reached, so nothing was stored. Start it again, and the session resumes.",
    );
  }
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({}));
  throw new Error(
    typeof detail === "string"
      ? detail
      : "That could not be done. Check what you typed, or reload the page.",
  );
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
  const number = ++lastAsked;
  const { said, study, session, parts, replayed, turn } = await (await pending).json();
  if (parts && number > lastShown) {
    lastShown = number;
    shownTurn = turn;
    for (const [id, html] of Object.entries(parts)) redraw(document.getElementById(id), html);
  }
  if (replayed) byId("replayed").innerHTML = replayed;
  if (study || session) {
    history.pushState(null, "", `#${new URLSearchParams(study ? { study } : { session })}`);
    await draw();
  }
  if (said) byId("said").textContent = said;
}

// A part that has not changed is left alone, or a screen reader would say it again.
function redraw(part, html) {
  if (!part || drawnHtml.get(part) === html) return;
  drawnHtml.set(part, html);
  part.innerHTML = html;
}

async function watch() {
  try {
    if (showsSession()) await take(call("live"));
    if (unreachable) showProblem("");
    unreachable = false;
  } catch (error) {
    if (!unreachable) showProblem(error.message);
    unreachable = true;
  }
  setTimeout(watch, WATCH_MS);
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const { action, ...fields } = Object.fromEntries(new FormData(form, event.submitter));
  const { at, seen } = typingBegan.get(form) ?? { at: performance.now(), seen: shownTurn };
  const body = JSON.stringify({ ...fields, turn: seen, ago: (performance.now() - at) / 1000 });
  typingBegan.delete(form);
  attempt(async () => {
    const path = action ? `${form.dataset.post}/${action}` : form.dataset.post;
    await take(
      call(path, { method: "POST", body, headers: { "Content-Type": "application/json" } }),
    );
    if (!showsSession()) return;
    form.reset(); // this waits for the reply, so that a note which was refused is not lost
    if (document.activeElement.matches("input")) main.focus({ preventScroll: true });
  });
});

// A note is about the moment when the typing began, and an answer about the question then open.
main.addEventListener("input", (event) => {
  const { type, form, value } = /** @type {HTMLInputElement} */ (event.target);
  if (type !== "text") return;
  if (!value) {
    typingBegan.delete(form);
  } else if (!typingBegan.has(form)) {
    typingBegan.set(form, { at: performance.now(), seen: shownTurn });
  }
});

main.addEventListener("click", (event) => {
  const { dataset } = targetOf(event);
  if ("window" in dataset) {
    // The link opens in a window and not a tab, since a hidden tab has no camera.
    event.preventDefault();
    open(targetOf(event).getAttribute("href"), "_blank", "noopener,popup,width=1000,height=800");
  }
  if (dataset.upload) {
    pickFile(dataset.accept, (file) =>
      attempt(() =>
        take(call(dataset.upload, { method: "POST", body: file }, { name: file.name })),
      ),
    );
  }
  if (dataset.download) {
    attempt(async () => {
      const reply = await call(dataset.download);
      download(reply.headers.get("Content-Disposition").split("=")[1], await reply.blob());
    });
  }
});

addEventListener("keydown", (event) => {
  const key = keyOf(event, Boolean(document.querySelector("#letters:checked")));
  if (key === "escape") return main.focus({ preventScroll: true });
  const control = all("[data-key]").find(({ dataset }) => dataset.key === key);
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
});

addEventListener("hashchange", () => attempt(draw));
await attempt(draw);
watch();
document.body.dataset.ready = "true";
