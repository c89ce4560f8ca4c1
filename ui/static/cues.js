// Plays the short sounds. Their notes are in page.py.
import { report } from "./dom.js";

const LOUDNESS = 0.15;

export class Cues {
  #context = new AudioContext();
  #freeAt = 0;

  constructor(notes) {
    this.notes = notes;
    if (navigator.audioSession) navigator.audioSession.type = "playback"; // or iOS's ring switch mutes them
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#context.resume(), true);
  }

  play(name) {
    const context = this.#context;
    if (context.state !== "running") return void context.resume();
    let start = Math.max(context.currentTime, this.#freeAt);
    for (const [frequency, milliseconds] of this.notes[name] ?? this.notes.taught) {
      const end = start + milliseconds / 1000;
      const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context, { gain: 0 })];
      volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.005).linearRampToValueAtTime(0, end);
      tone.connect(volume).connect(context.destination);
      tone.start(start);
      tone.stop(end);
      start = end;
    }
    this.#freeAt = start + 0.04;
    report("cue", { name });
  }
}
