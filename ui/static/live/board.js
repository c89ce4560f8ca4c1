// The words on the page: the answer, the status, any problem, and what happened lately.
import { byId, element, showText } from "../shared/dom.js";

const REMEMBERED = 6;
const MODEL_NEWS = {
  loading: "Loading the models…",
  downloading: "Downloading the models, once. Zoom works already.",
  preparing: "Preparing the models, once…",
};

export function showAnswer(text) {
  byId("answer").textContent = text;
  showStatus("");
  showProblem("");
}

export function showStatus(text) {
  byId("status").textContent = text;
}

export function showProblem(text) {
  showText("problem", text);
  showText("teach-problem", text);
}

export function showModels({ stage, percent, problem }) {
  byId("models").hidden = stage === "ready";
  byId("models-text").textContent = MODEL_NEWS[stage] ?? problem;
  byId("retry").hidden = stage !== "failed";
  Object.assign(byId("models").querySelector("progress"), {
    hidden: stage !== "downloading",
    value: percent,
  });
}

export function remember(kind, text) {
  const history = byId("history");
  const item = element("li", { className: kind.toLowerCase() });
  item.append(
    element("b", { textContent: kind }),
    " ",
    element("span", { textContent: text, dir: "auto" }),
  );
  history.prepend(item);
  history.children[REMEMBERED]?.remove();
}
