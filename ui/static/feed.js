// Keeps a source of frames going: through a hidden tab, a reload and an unplugged camera.
import { byId } from "./dom.js";
import { cameras, openCamera, release, SourceError } from "./sources.js";

const WAS_ON = "handlens.camera";
const RETRY_MS = 1500, STALLED_MS = 6000;

export class Feed {
  source = null;
  #wanted = false; // the user has turned the camera on, whether or not it works
  #openings = 0;
  #retry;

  // `on` has changed(greeting), complain(phrase, detail) and notice(phrase).
  constructor(settings, pump, on) {
    Object.assign(this, { settings, pump, on });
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
    } catch {}
    if (this.settings.values.worn) this.settings.set({ worn: false }); // or Start could not be touched
  }

  async start(greeting = "") {
    const again = greeting === "camera_back";
    if (this.source?.track) this.#use(null); // a phone opens only one camera at a time
    const error = await this.#open(openCamera(this.settings.values.camera), greeting);
    if (error && again && this.#wanted) this.#keepTrying();
    else if (error) this.#want(false), this.on.complain(error.phrase, error.message);
  }

  async show(opening) {
    if (!this.source) this.#want(false); // a phone's file picker hides the page, which must not restart the camera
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
      if (turn === this.#openings) return error instanceof SourceError ? error : new SourceError("bad_file", String(error));
    }
  }

  #want(wanted) {
    this.#wanted = wanted;
    clearTimeout(this.#retry);
    byId("start").textContent = wanted ? "Stop" : "Start";
    try {
      sessionStorage[WAS_ON] = wanted;
    } catch {}
  }

  #use(next, greeting = "") {
    const video = byId("video");
    release(this.source);
    this.source = next;
    this.upright = undefined;
    video.srcObject = next?.stream ?? null;
    if (next?.url) video.src = next.url;
    else if (!next?.stream) video.removeAttribute("src"), video.load();
    if (next && !next.photo) video.play().catch(() => {}); // refused only when replaced at once
    const track = next?.track;
    const way = track?.getSettings().facingMode;
    if (way === "user" || way === "environment") this.settings.set({ facing: way === "user" });
    track?.addEventListener("ended", () => this.#lose());
    Object.assign(byId("torch"), { hidden: !track?.getCapabilities?.().torch, ariaPressed: "false" });
    if (track) this.#listCameras(); // they have names only once one is allowed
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

  // A camera can also stop with no word, and answers would then be about an old picture.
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
    const { videoWidth, videoHeight } = byId("video");
    const [was, upright] = [this.upright, videoHeight > videoWidth];
    if (!videoWidth) return;
    this.upright = upright;
    if (this.source?.track && was === !upright) this.on.notice("turned");
  }

  async #listCameras() {
    this.settings.offer("camera", await cameras());
  }

  async #toggleTorch() {
    const [track, torch] = [this.source.track, byId("torch").ariaPressed !== "true"];
    try {
      // New constraints replace the old, so the size is asked for again, where a browser allows both.
      const alone = { advanced: [{ torch }] };
      await track.applyConstraints({ ...track.getConstraints(), ...alone }).catch(() => track.applyConstraints(alone));
      byId("torch").ariaPressed = torch;
      this.on.notice(torch ? "torch_on" : "torch_off");
    } catch {
      this.on.notice("torch_failed");
    }
  }
}
