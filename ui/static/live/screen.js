// Full screen, the Cardboard view, worn mode, and keeping a phone awake.
import { byId } from "../shared/dom.js";

const CONFIRM_MS = 8000;

export class Screen {
  #awake = null;
  #full = false;
  #leaving = false;
  #timer;

  constructor(settings, notice) {
    this.settings = settings;
    byId("full-screen").onclick = () => this.#fill(!this.#full);
    byId("side-by-side").onclick = () => {
      settings.set({ cardboard: !settings.values.cardboard });
      this.#fill(settings.values.cardboard);
    };
    byId("leave").onclick = () => this.leave();
    document.addEventListener("fullscreenchange", () => {
      // The user may also leave the full screen by the browser's own key.
      if (!document.fullscreenElement && !this.#leaving) this.leave();
      this.#leaving = false;
    });

    // Unlocking takes two presses in opposite corners, with no touch anywhere else between them.
    const worn = byId("worn");
    const confirm = byId("confirm-unlock");
    const withdraw = () => {
      if (confirm.hidden) return;
      byId("unlock").focus();
      confirm.hidden = true;
    };
    byId("wear").onclick = () => {
      settings.set({ worn: true });
      notice("worn_on");
    };
    worn.onclick = ({ target }) => {
      clearTimeout(this.#timer);
      if (target === confirm) {
        withdraw();
        settings.set({ worn: false });
        notice("worn_off");
        return;
      }
      if (target !== byId("unlock")) return withdraw();
      confirm.hidden = false;
      confirm.focus();
      this.#timer = setTimeout(withdraw, CONFIRM_MS);
    };
    worn.onclose = () => this.apply(); // a phone's Back gesture closes any dialog
    worn.oncontextmenu = (event) => event.preventDefault();
    this.apply();
  }

  get immersed() {
    return this.#full || this.settings.values.cardboard;
  }

  apply() {
    const worn = byId("worn", HTMLDialogElement);
    byId("handlens").classList.toggle("immersed", this.immersed);
    byId("immersed").hidden = !this.immersed;
    if (this.settings.values.worn && !worn.open) worn.showModal();
    else if (!this.settings.values.worn) worn.close();
  }

  leave() {
    if (!this.immersed || this.settings.values.worn) return;
    if (this.settings.values.cardboard) this.settings.set({ cardboard: false });
    this.#fill(false);
  }

  // A wake lock is asked for afresh each time, since the browser drops it when the page is hidden.
  async keepAwake(wanted) {
    const old = this.#awake;
    this.#awake = wanted ? navigator.wakeLock?.request("screen").catch(() => null) : null;
    (await old)?.release();
  }

  // An iPhone has no full screen for pages, so the style fills the window on its own.
  #fill(full) {
    this.#full = full;
    this.apply();
    if (full) {
      document.documentElement.requestFullscreen?.().catch(() => {});
    } else if (document.fullscreenElement) {
      this.#leaving = true;
      document.exitFullscreen();
    }
    byId(full ? "leave" : "start").focus();
  }
}
