// Sound for the relay: IMA ADPCM, 4 bits a sample. Browsers' own codecs are closed to a page on plain http.
// A packet starts with the coder's state, so that it decodes without the one before.

export const SECONDS = 0.04;
export const SMALL_RATE = 16000;
export const FULL_RATE = 24000; // for the take, as plain 16-bit samples
export const SAMPLES = SMALL_RATE * SECONDS;
export const BYTES = 4 + SAMPLES / 2;

const STEPS = Array.from({ length: 89 }, (_, index) => 7 * (32767 / 7) ** (index / 88));
const CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function advance(coder, code) {
  const difference = (STEPS[coder.index] * (2 * (code & 7) + 1)) / 8;
  coder.value = clamp(Math.round(coder.value + (code & 8 ? -difference : difference)), -32768, 32767);
  coder.index = clamp(coder.index + CHANGES[code & 7], 0, 88);
}

/** `coder` is `{value: 0, index: 0}` at first, and is carried from packet to packet. */
export function encode(samples, coder) {
  const bytes = new Uint8Array(BYTES);
  new DataView(bytes.buffer).setInt16(0, coder.value, true);
  bytes[2] = coder.index;
  samples.forEach((sample, at) => {
    const miss = sample * 32767 - coder.value;
    const code = Math.min(Math.floor((4 * Math.abs(miss)) / STEPS[coder.index]), 7) | (miss < 0 ? 8 : 0);
    advance(coder, code);
    bytes[4 + (at >> 1)] |= code << (4 * (at & 1));
  });
  return bytes;
}

export function decode(view) {
  const coder = { value: view.getInt16(0, true), index: Math.min(view.getUint8(2), 88) };
  return Float32Array.from({ length: SAMPLES }, (_, at) => {
    advance(coder, (view.getUint8(4 + (at >> 1)) >> (4 * (at & 1))) & 15);
    return coder.value / 32768;
  });
}

export const plain = (samples) => new Uint8Array(Int16Array.from(samples, (sample) => Math.round(clamp(sample, -1, 1) * 32767)).buffer);
