// Plays the voices that come through the server. Each waits just long enough for its packets to come in time.

import { BYTES, decode, SAMPLES, SECONDS, SMALL_RATE } from "./talk-codec.js";

const HEAD = 8; // the speaker's number and the packet's
const LONGEST_WAIT = 0.6; // seconds
const GROWTH = 0.06;

export class Player {
  #context = null;
  #voices = new Map();
  #least;
  #wait;

  constructor(wait) {
    this.#least = this.#wait = wait;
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
      const start = this.#place(head.getUint32(0, true), head.getUint32(4, true));
      if (!start) continue;
      const buffer = new AudioBuffer({ length: SAMPLES, sampleRate: SMALL_RATE });
      buffer.copyToChannel(decode(new DataView(packets, at + HEAD, BYTES)), 0);
      const source = new AudioBufferSourceNode(this.#context, { buffer });
      source.connect(this.#context.destination);
      source.start(start);
    }
  }

  /** When the packet is to sound, or 0 if it would leave the listener too far behind. */
  #place(speaker, number) {
    const now = this.#context.currentTime;
    const voice = this.#voices.get(speaker);
    let start = voice?.number === number - 1 ? voice.end : 0;
    if (start < now + 0.005) {
      this.#wait = start ? Math.min(this.#wait + GROWTH, LONGEST_WAIT) : Math.max(0.9 * this.#wait, this.#least);
      start = Math.round((now + this.#wait) * SMALL_RATE) / SMALL_RATE;
    }
    start = Math.max(start, voice?.end ?? 0);
    const skipped = start > now + this.#wait + LONGEST_WAIT;
    this.#voices.set(speaker, { number, end: skipped ? start : start + SECONDS });
    return skipped ? 0 : start;
  }
}
