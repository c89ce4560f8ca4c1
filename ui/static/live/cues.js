// Plays the short sounds. Their notes are CUES, in page.py.
import { report } from "../shared/dom.js";

const LOUDNESS = 0.15;

export class Cues {
  #context = new AudioContext();
  #freeAt = 0;

  constructor(notes) {
    this.notes = notes;
    // Otherwise an iPhone's ring switch would mute these sounds.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    for (const type of ["click", "keydown"]) {
      addEventListener(type, () => this.#context.resume(), true);
    }
  }

  play(name) {
    if (!this.#isAwake()) return;
    let start = Math.max(this.#context.currentTime, this.#freeAt);
    for (const [hertz, milliseconds] of this.notes[name]) {
      this.#sound(hertz, start, milliseconds / 1000);
      start += milliseconds / 1000;
    }
    this.#freeAt = start + 0.04;
    report("cue", { name });
  }

  // A beep tells how things stand now, so it never waits for another sound.
  beep(hertz, seconds) {
    if (this.#isAwake()) this.#sound(hertz, this.#context.currentTime, seconds);
  }

  #isAwake() {
    const isAwake = this.#context.state === "running";
    if (!isAwake) this.#context.resume();
    return isAwake;
  }

  #sound(frequency, start, seconds) {
    const tone = new OscillatorNode(this.#context, { frequency });
    const volume = new GainNode(this.#context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(LOUDNESS, start + 0.005)
      .linearRampToValueAtTime(0, start + seconds);
    tone.connect(volume).connect(this.#context.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
