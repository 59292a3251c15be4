// Plays the voices that come through the server. Each waits just long enough for its packets to come in time.

import { BYTES, decode, SAMPLES, SECONDS, SMALL_RATE } from "./codec.js";

const HEAD = 8; // the speaker's number and the packet's
const LONGEST_WAIT = 1; // seconds
const BUNCH = 0.15; // of sound that may come at once
const FORGETTING = 0.998; // of the wait, with each packet
const QUIET = 0.02;

export class Player {
  #context = null;
  #voices = new Map();
  #least;

  constructor(wait) {
    this.#least = wait;
  }

  /** A browser plays nothing until its page has been touched. */
  wake() {
    // At the packets' own rate they join sample to sample, without a click.
    this.#context ??= new AudioContext({ sampleRate: SMALL_RATE });
    if (this.#context.state !== "running") this.#context.resume();
  }

  play(packets) {
    if (this.#context?.state !== "running") return;
    for (let at = 0; at + HEAD + BYTES <= packets.byteLength; at += HEAD + BYTES) {
      const head = new DataView(packets, at, HEAD);
      const samples = decode(new DataView(packets, at + HEAD, BYTES));
      const start = this.#place(head.getUint32(0, true), head.getUint32(4, true), Math.max(...samples) < QUIET);
      if (!start) continue;
      const buffer = new AudioBuffer({ length: SAMPLES, sampleRate: SMALL_RATE });
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(this.#context, { buffer });
      source.connect(this.#context.destination);
      source.start(start);
    }
  }

  /** When the packet is to sound. A listener who is behind catches up in the pauses, by getting 0 for them. */
  #place(speaker, number, quiet) {
    const now = this.#context.currentTime;
    if (!this.#voices.has(speaker)) this.#voices.set(speaker, { number: 0, end: 0, wait: this.#least });
    const voice = this.#voices.get(speaker);
    const follows = voice.number === number - 1;
    voice.number = number;
    voice.wait = Math.max(voice.wait * FORGETTING, this.#least);
    if (voice.end < now + 0.005) {
      if (follows) voice.wait = Math.min(voice.wait + now - voice.end + SECONDS, LONGEST_WAIT);
      voice.end = Math.round((now + (follows ? this.#least : voice.wait)) * SMALL_RATE) / SMALL_RATE;
    }
    if (voice.end - now > (quiet ? voice.wait + BUNCH : 3 * LONGEST_WAIT)) return 0;
    voice.end += SECONDS;
    return voice.end - SECONDS;
  }
}
