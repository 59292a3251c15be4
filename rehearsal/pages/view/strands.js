// Reads the chunks that rehearsal/streaming/strands.py writes, which says how they are coded.

const KEY = 1;
const END = 2;
const CORRECT = 3;

export class Follower {
  /** `channels` has a list for each strand, of [step, momentum, spared]. */
  constructor(channels) {
    this.channels = channels;
    this.strands = new Map();
  }

  /** Moves on by one frame, and returns each strand's values, or nothing for one that does not run. */
  follow(bytes) {
    let at = 0;
    const bit = () => (bytes[at >> 3] >> (7 - (at++ & 7))) & 1;
    const code = () => {
      let digits = 0;
      while (!bit() && digits < 32) digits++;
      let value = 1;
      while (digits--) value = 2 * value + bit();
      return value;
    };

    for (const [number, state] of this.strands) {
      const channels = this.channels[number];
      const count = channels.length;
      for (let one = 0; one < count; one++) state[one] += state[count + one] = Math.trunc((state[count + one] * channels[one][1]) / 8);
    }
    for (; at < 8 * bytes.length; at = (at + 7) & ~7) {
      const [number, operation, pairs] = [code() - 1, code(), code() - 1];
      const channels = this.channels[number];
      if (operation === END) this.strands.delete(number);
      if (operation === KEY) this.strands.set(number, new Int32Array(2 * channels.length));
      const state = this.strands.get(number);
      for (let pair = 0, one = -1; pair < pairs; pair++) {
        one += code();
        const folded = code();
        const value = folded & 1 ? (folded + 1) / 2 : -folded / 2;
        if (operation === KEY) state[one] = value;
        else {
          const correction = value << Math.max(operation - CORRECT - channels[one][2], 0);
          state[one] += correction;
          state[channels.length + one] += correction;
        }
      }
    }

    const values = [];
    for (const [number, state] of this.strands) {
      const channels = this.channels[number];
      const own = (values[number] = new Float32Array(channels.length));
      for (let one = 0; one < own.length; one++) own[one] = state[one] * channels[one][0];
    }
    return values;
  }
}
