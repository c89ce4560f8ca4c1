// Sends small frames, one in flight at a time, and keeps the full-size ones that the server names.
import { drawn, stillSide } from "./sources.js";

const SMALL = 640; // pixels along the longer side of a frame that is sent
const THINNEST = 32; // the shorter side never has fewer
const FRAME = 0;
const STILL = 1;
const IDLE_MS = 100; // a photo or a paused video is sent again this often

export class Pump {
  frames = new Map();
  #small = document.createElement("canvas");
  #number = 0;
  #inFlight = null;
  #fresh = false;
  #timer;
  #source = null;

  /** @param {HTMLVideoElement} video */
  constructor(video, send) {
    this.video = video;
    this.send = send;
    const onFrame = () => {
      this.#fresh = true;
      this.freshAt = performance.now();
      this.#next();
      video.requestVideoFrameCallback(onFrame);
    };
    video.requestVideoFrameCallback(onFrame);
  }

  start(source) {
    this.stop();
    this.#source = source;
    this.freshAt = performance.now();
    this.#next();
  }

  stop() {
    this.#source = this.#inFlight = null;
    this.#drop([]);
  }

  // How long the server has kept us waiting for a frame's result.
  get waitedMs() {
    return this.frames.has(this.#inFlight) ? performance.now() - this.sentAt : 0;
  }

  // The server has dealt with this frame. Returns whether it belongs to the present source.
  answered(number, keep = [...this.frames.keys()].filter((kept) => kept !== number)) {
    if (number !== this.#inFlight) return false;
    this.#inFlight = null;
    this.#drop(keep);
    if (this.#fresh) this.#next();
    else this.#timer = setTimeout(() => this.#next(), IDLE_MS);
    return true;
  }

  sendStill(number) {
    const frame = this.frames.get(number);
    if (!frame) return;
    const canvas = drawn(
      frame,
      frame.width,
      frame.height,
      stillSide(frame.width, frame.height),
      document.createElement("canvas"),
    );
    this.#post(STILL, number, canvas, 0.9);
  }

  async #next() {
    const source = this.#source;
    if (!source || this.#inFlight) return;
    clearTimeout(this.#timer);
    const number = ++this.#number;
    this.#inFlight = number;
    this.#fresh = false;
    const frame = source.photo ?? (await createImageBitmap(this.video).catch(() => null));
    if (number !== this.#inFlight) return frame?.close?.();
    if (!frame) return this.answered(number); // the video has no picture yet
    this.frames.set(number, frame);
    this.sentAt = performance.now();
    const { width, height } = frame;
    const longest = Math.max(SMALL, THINNEST * Math.max(width / height, height / width));
    this.#post(FRAME, number, drawn(frame, width, height, longest, this.#small), 0.8);
  }

  #post(kind, number, canvas, quality) {
    // toBlob waits for the browser to be idle, which costs more than this base64 detour.
    const jpeg = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
    const message = new Uint8Array(5 + jpeg.length);
    message[0] = kind;
    new DataView(message.buffer).setUint32(1, number, true);
    for (let index = 0; index < jpeg.length; index++) message[5 + index] = jpeg.charCodeAt(index);
    this.send(message);
  }

  #drop(keep) {
    for (const [number, frame] of this.frames) {
      if (keep.includes(number)) continue;
      frame.close?.();
      this.frames.delete(number);
    }
  }
}
