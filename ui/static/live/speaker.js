// Speaks in exactly one way: our voice, a voice of the browser, or the user's screen reader.
import { byId, element, report, topDialog } from "../shared/dom.js";

// These are said when the server cannot be reached, so they are fetched while it can.
const KEPT =
  /^(server_lost|link_refused|session_over|too_many|camera_|hidden|stopped|voice_failed|bad_file|insecure)/;
const SILENCE =
  "data:audio/wav;base64,UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAAA==";
const LETTERS_A_SECOND = 15;
const LIVE_MS = 20000;
const CANCEL_MS = 100; // Chrome's cancel acts late, and can take the next utterance with it

// A voice that is not local would send our words to its maker.
export const browserVoices = () =>
  (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && /^en/i.test(voice.lang),
  );

export class Speaker {
  #audio = new Audio(); // unlike Web Audio, it changes speed without changing pitch
  #phrases = new Map();
  #current = null;

  /**
   * @param {(type: string, fields: object) => void} tell reports to the server
   * @param {() => void} browserFailed gives up the browser's voice
   */
  constructor(phrases, settings, tell, browserFailed) {
    this.phrases = phrases;
    this.settings = settings;
    this.tell = tell;
    this.browserFailed = browserFailed;
    for (const name of Object.keys(phrases)) if (KEPT.test(name)) this.#phrase(name);
    // iOS lets an element play only once it has played within a tap.
    const unlock = () => {
      if (!this.#audio.src) {
        Object.assign(this.#audio, { src: SILENCE })
          .play()
          .catch(() => {});
      }
    };
    for (const type of ["click", "keydown"]) addEventListener(type, unlock, true);
  }

  // In our own voice, words that are no bundled phrase are played when `deliver` brings their sound.
  say(utterance, voice = this.settings.voice) {
    this.hush();
    this.#current = utterance;
    utterance.elsewhere = voice === "reader" || voice === "browser";
    if (voice === "reader") this.#show(utterance);
    else if (voice === "browser") this.#synthesise(utterance, this.browserFailed);
    else if (utterance.phrase) this.#play(utterance, this.#phrase(utterance.phrase));
  }

  // Says a phrase of the page's own, and lets the server's queue go on afterwards.
  interject(phrase, voice) {
    this.say({ id: this.#current?.id, phrase, text: this.phrases[phrase], stoodIn: true }, voice);
  }

  // The sound comes in pieces, and each plays when the one before it has ended.
  deliver({ id, base64, more }) {
    const utterance = this.#current;
    if (utterance?.id !== id || utterance.phrase || utterance.elsewhere) return;
    const playing = utterance.played ?? Promise.resolve();
    utterance.played = playing.then(
      () => new Promise((ended) => this.#playPiece(utterance, base64, more ? ended : undefined)),
    );
  }

  // Gives up the present utterance, and lets the server's queue go on.
  skip() {
    const utterance = this.#current;
    if (utterance) this.#finish(utterance, false);
    this.hush();
  }

  hush() {
    this.#current = null;
    this.#audio.pause();
    if (window.speechSynthesis?.speaking || window.speechSynthesis?.pending) {
      speechSynthesis.cancel();
    }
  }

  #playPiece(utterance, base64, ended) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    if (bytes.length) {
      this.#play(
        utterance,
        new Blob([bytes], { type: bytes[0] === "R".charCodeAt(0) ? "audio/wav" : "audio/mpeg" }),
        ended,
      );
    } else {
      this.#synthesise(utterance, () =>
        this.#play(utterance, this.#phrase("voice_failed"), () => this.#show(utterance)),
      );
    }
  }

  #phrase(name) {
    if (!this.#phrases.has(name)) {
      const sound = fetch(`/handlens/phrases/${name}.mp3`).then((reply) =>
        reply.ok ? reply.blob() : Promise.reject(),
      );
      this.#phrases.set(
        name,
        sound.catch(() => {
          this.#phrases.delete(name);
        }),
      );
    }
    return this.#phrases.get(name);
  }

  async #play(utterance, pending, ended = () => this.#finish(utterance, true)) {
    const audio = this.#audio;
    const blob = await pending;
    if (this.#current !== utterance) return;
    try {
      URL.revokeObjectURL(audio.src);
      audio.src = URL.createObjectURL(blob);
      audio.defaultPlaybackRate = audio.playbackRate = this.settings.speech_rate;
      audio.onended = () => {
        if (this.#current === utterance) ended();
      };
      await audio.play();
      this.#started(utterance, { voice: "ours", blob, rate: audio.playbackRate });
    } catch {
      this.#show(utterance); // no sound came, so a screen reader is the only hope
    }
  }

  #synthesise(utterance, failed) {
    const voices = browserVoices();
    const voice = voices.find(({ name }) => name === this.settings.browser_voice) ?? voices[0];
    if (!voice) return failed();
    const speech = new SpeechSynthesisUtterance(utterance.spoken ?? utterance.text);
    utterance.speech = speech; // if it were collected as garbage, it would never report its end
    Object.assign(speech, { voice, lang: voice.lang, rate: this.settings.speech_rate });
    speech.onstart = () => this.#started(utterance, { voice: "browser" });
    speech.onend = () => this.#finish(utterance, true);
    speech.onerror = () => {
      if (this.#current === utterance) failed();
    };
    setTimeout(() => {
      if (this.#current === utterance) speechSynthesis.speak(speech);
    }, CANCEL_MS);
  }

  #show(utterance) {
    if (this.#current !== utterance) return;
    // A modal dialog silences every live region outside it.
    const live = byId("live");
    const home = topDialog() ?? byId("handlens");
    const moved = live.parentElement !== home;
    if (moved) {
      live.replaceChildren();
      home.append(live);
    }
    const words = utterance.spoken ?? utterance.text;
    const line = element("p", { textContent: words });
    setTimeout(() => live.append(line), moved ? 150 : 0);
    setTimeout(() => line.remove(), LIVE_MS);
    this.#started(utterance, { voice: "reader" });
    const seconds = 0.3 + words.length / LETTERS_A_SECOND / this.settings.speech_rate;
    setTimeout(() => this.#finish(utterance, null), 1000 * seconds);
  }

  #started(utterance, how) {
    if (utterance.started) return report("piece", { text: utterance.text, ...how });
    utterance.started = true;
    if (utterance.id && !utterance.stoodIn) this.tell("playing", { id: utterance.id });
    report("sound", { text: utterance.text, ...how });
  }

  #finish(utterance, whole) {
    if (this.#current !== utterance) return;
    this.#current = null;
    if (utterance.id) {
      this.tell("spoken", { id: utterance.id, whole: utterance.stoodIn ? false : whole });
    }
  }
}
