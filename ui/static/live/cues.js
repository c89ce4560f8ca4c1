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
    const context = this.#context;
    if (context.state !== "running") {
      context.resume();
      return;
    }
    let start = Math.max(context.currentTime, this.#freeAt);
    for (const [frequency, milliseconds] of this.notes[name]) {
      const end = start + milliseconds / 1000;
      const tone = new OscillatorNode(context, { frequency });
      const volume = new GainNode(context, { gain: 0 });
      volume.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(LOUDNESS, start + 0.005)
        .linearRampToValueAtTime(0, end);
      tone.connect(volume).connect(context.destination);
      tone.start(start);
      tone.stop(end);
      start = end;
    }
    this.#freeAt = start + 0.04;
    report("cue", { name });
  }
}
