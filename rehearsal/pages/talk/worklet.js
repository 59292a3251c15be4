// Runs on the audio thread. It brings each input to its own rate, and posts a packet of both at a time.

class Packets extends AudioWorkletProcessor {
  constructor({ processorOptions: { rates, seconds } }) {
    super();
    this.copies = rates.map((rate) => ({ stride: sampleRate / rate, size: Math.round(rate * seconds), at: 0, last: 0, samples: [] }));
  }

  process(inputs) {
    this.copies.forEach((copy, input) => {
      for (const sample of inputs[input][0] ?? new Float32Array(128)) {
        for (; copy.at < 1; copy.at += copy.stride) copy.samples.push(copy.last + (sample - copy.last) * copy.at);
        copy.at -= 1;
        copy.last = sample;
      }
    });
    if (this.copies.every((copy) => copy.samples.length >= copy.size)) {
      this.port.postMessage(this.copies.map((copy) => Float32Array.from(copy.samples.splice(0, copy.size))));
    }
    return true;
  }
}

registerProcessor("packets", Packets);
