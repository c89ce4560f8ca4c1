// Keeps a source of frames going: through a hidden tab, a reload and an unplugged camera.
import { byId } from "../shared/dom.js";
import { cameras, openCamera, release, SourceError } from "./sources.js";

const WAS_ON = "handlens.camera";
const RETRY_MS = 1500;
const STALLED_MS = 6000;

export class Feed {
  /** @type {import("./sources.js").Source | null} */
  source = null;
  #wanted = false; // the user has turned the camera on, whether or not it works
  #openings = 0;
  #retry;

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {import("./pump.js").Pump} pump
   * @param {object} on
   * @param {(greeting: string) => void} on.changed
   * @param {(phrase: string, detail?: string) => void} on.complain
   * @param {(phrase: string) => void} on.notice
   */
  constructor(settings, pump, on) {
    this.settings = settings;
    this.pump = pump;
    this.on = on;
    document.addEventListener("visibilitychange", () => this.#visibilityChanged());
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#listCameras());
    byId("torch").onclick = () => this.#toggleTorch();
    byId("video").onresize = () => this.#resized();
    setInterval(() => this.#checkPicture(), 1000);
    this.#listCameras();
  }

  get wanted() {
    return this.#wanted;
  }

  // Turns the camera on again if the page was reloaded while it was on.
  resume() {
    try {
      if (sessionStorage[WAS_ON] === "true") return this.start("reloaded");
    } catch {
      // Storage is blocked, so the camera stays off.
    }
    // Worn mode would keep the user from touching Start.
    if (this.settings.values.worn) this.settings.set({ worn: false });
  }

  async start(greeting = "") {
    const again = greeting === "camera_back";
    if (this.source?.track) this.#use(null); // a phone opens only one camera at a time
    const error = await this.#open(openCamera(this.settings.values.camera), greeting);
    if (error && again && this.#wanted) {
      this.#keepTrying();
    } else if (error) {
      this.#want(false);
      this.on.complain(error.phrase, error.message);
    }
  }

  async show(opening) {
    // A phone's file picker hides the page, and the page's return must not restart the camera.
    if (!this.source) this.#want(false);
    const error = await this.#open(opening);
    if (error) this.on.complain(error.phrase, error.message);
  }

  stop() {
    this.#openings++;
    this.#want(false);
    this.#use(null);
  }

  // Returns what went wrong, if anything did.
  async #open(opening, greeting) {
    const turn = ++this.#openings;
    clearTimeout(this.#retry);
    try {
      const next = await opening;
      if (turn !== this.#openings) return release(next);
      this.#want(Boolean(next.track));
      this.#use(next, next.substitute ? "camera_changed" : greeting);
    } catch (error) {
      if (turn === this.#openings) {
        return error instanceof SourceError ? error : new SourceError("bad_file", String(error));
      }
    }
  }

  #want(wanted) {
    this.#wanted = wanted;
    clearTimeout(this.#retry);
    byId("start").textContent = wanted ? "Stop" : "Start";
    try {
      sessionStorage[WAS_ON] = wanted;
    } catch {
      // Storage is blocked, so a reload will not turn the camera on again.
    }
  }

  #use(next, greeting = "") {
    const video = byId("video", HTMLVideoElement);
    release(this.source);
    this.source = next;
    this.upright = undefined;
    video.srcObject = next?.stream ?? null;
    if (next?.url) {
      video.src = next.url;
    } else if (!next?.stream) {
      video.removeAttribute("src");
      video.load();
    }
    // Playing is refused only when another source replaces this one at once.
    if (next && !next.photo) video.play().catch(() => {});
    const track = next?.track;
    const way = track?.getSettings().facingMode;
    if (way === "user" || way === "environment") this.settings.set({ facing: way === "user" });
    track?.addEventListener("ended", () => this.#lose());
    Object.assign(byId("torch"), {
      hidden: !track?.getCapabilities?.().torch,
      ariaPressed: "false",
    });
    if (track) this.#listCameras(); // cameras have names only once one has been allowed
    this.on.changed(greeting);
  }

  #lose() {
    this.#use(null);
    if (document.hidden) return;
    this.on.complain("camera_lost");
    this.#keepTrying();
  }

  #keepTrying() {
    this.#retry = setTimeout(() => document.hidden || this.start("camera_back"), RETRY_MS);
  }

  // A camera can also stop without any event, and answers would then be about an old picture.
  #checkPicture() {
    const stalled = performance.now() - this.pump.freshAt > STALLED_MS;
    if (this.source?.track && !document.hidden && stalled) this.#lose();
  }

  #visibilityChanged() {
    if (!this.#wanted) return;
    if (!document.hidden) return this.start("shown");
    this.#openings++;
    this.#use(null); // the camera's light goes off too
    this.on.complain("hidden");
  }

  #resized() {
    const { videoWidth, videoHeight } = byId("video", HTMLVideoElement);
    const was = this.upright;
    const upright = videoHeight > videoWidth;
    if (!videoWidth) return;
    this.upright = upright;
    if (this.source?.track && was === !upright) this.on.notice("turned");
  }

  async #listCameras() {
    this.settings.offer("camera", await cameras());
  }

  async #toggleTorch() {
    const { track } = this.source;
    const torch = byId("torch").ariaPressed !== "true";
    try {
      // New constraints replace the old, so the size is asked for again, if the browser allows it.
      const alone = { advanced: [{ torch }] };
      await track
        .applyConstraints({ ...track.getConstraints(), ...alone })
        .catch(() => track.applyConstraints(alone));
      byId("torch").ariaPressed = String(torch);
      this.on.notice(torch ? "torch_on" : "torch_off");
    } catch {
      this.on.notice("torch_failed");
    }
  }
}
