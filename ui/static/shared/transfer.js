// Takes a file from the user, or gives one to them.
import { element } from "./dom.js";

const KEPT_MS = 60000; // the browser has long begun the download by then

/**
 * @param {string} accept the kinds of file to offer
 * @param {(file: File) => void} chosen
 */
export function pickFile(accept, chosen) {
  const input = element("input", { type: "file", accept });
  input.onchange = () => chosen(input.files[0]);
  input.click();
}

/**
 * @param {string} name
 * @param {Blob | string} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
