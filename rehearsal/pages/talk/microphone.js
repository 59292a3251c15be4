// The microphone, as packets. rehearsal/voices/live.py reads them.

import { encode, FULL_RATE, plain, SECONDS, SMALL_RATE } from "./codec.js";

const QUIET = 0.003; // an RMS; about -50 dB
const SOFTEST_PEAK = 0.04;
const PEAK_FADE = 0.985; // a packet
const BUTTERWORTH = [-5.7, -3, 5.7]; // each stage's Q in decibels, for six poles
const TROUBLES = {
  NotAllowedError: "The browser keeps the microphone from this page. Allow it in the site's settings, and try again.",
  NotFoundError: "No microphone was found. Plug one in, and try again.",
};

export const troubleWith = (error) => TROUBLES[error.name] ?? "The microphone cannot be opened. Close other programs that use it, and try again.";

/** Calls `heard({number, level, loud, small, full})` 25 times a second, and `ended()` if the device goes. */
export async function openMicrophone(constraints, heard, ended) {
  const context = new AudioContext(); // before any wait, while the tap still counts
  let stream;
  try {
    await context.audioWorklet.addModule("talk/worklet.js");
    stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1, autoGainControl: true, ...constraints } });
  } catch (error) {
    context.close();
    throw error;
  }
  const rates = [SMALL_RATE, FULL_RATE];
  const options = { numberOfInputs: 2, channelCount: 1, channelCountMode: "explicit", processorOptions: { rates, seconds: SECONDS } };
  const packets = new AudioWorkletNode(context, "packets", options);
  const source = context.createMediaStreamSource(stream);
  rates.forEach((rate, input) => {
    const frequency = 0.44 * Math.min(rate, context.sampleRate);
    BUTTERWORTH.reduce((node, Q) => node.connect(new BiquadFilterNode(context, { frequency, Q })), source).connect(packets, 0, input);
  });
  packets.connect(context.destination); // it is silent, but Safari runs only what is connected

  let number = Math.round(performance.now() / 1000 / SECONDS);
  let peak = SOFTEST_PEAK;
  packets.port.onmessage = ({ data: [small, full] }) => {
    const rms = Math.hypot(...small) / Math.sqrt(small.length);
    peak = Math.max(peak * PEAK_FADE, rms, SOFTEST_PEAK);
    // Against the speaker's own recent peak, so that soft and loud voices both move the lips.
    heard({ number: number++, level: (Math.max(rms - 2 * QUIET, 0) / peak) ** 0.7, loud: rms > QUIET, small, full });
  };
  const [track] = stream.getAudioTracks();
  track.onended = ended;
  context.onstatechange = () => context.state !== "closed" && context.resume().catch(() => {}); // after a phone call
  return {
    track,
    close() {
      packets.port.onmessage = null;
      track.stop();
      context.close();
    },
  };
}

const coder = { value: 0, index: 0 };

export function pack({ number, level = 0, keep = false, small, full }) {
  const parts = [new Uint8Array(Uint32Array.of(number).buffer), [Math.round(255 * level), keep], small ? encode(small, coder) : [], full ? plain(full) : []];
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}
