// What the house hears: spoken lines in time with the lips, sound cues, the props' music, and applause.

const KEPT = 12; // sounds, once decoded
const STALE = 2; // seconds after which a cue that is still loading is let go
const MUSIC = 0.5;
const CLAPS = 4.5; // a second, from one pair of hands
const MOST_CLAPS = 80;
const UNDER_SPEECH = 0.35; // applause never drowns a line

export class Sound {
  constructor(feed) {
    this.feed = feed;
    [this.fetched, this.decoded] = [new Map(), new Map()]; // promises, by file
    this.playing = new Map(); // what stops each, by what it is
    this.clapped = 0; // until when claps are scheduled
    this.on = false;
    feed.on("coming speech", ({ voices }) => this.on && voices.forEach(({ file }) => file && this.buffer(file)));
    feed.on("index", () => this.review());
    for (const type of ["speech", "cues", "closed"]) feed.on(type, () => this.follow());
    feed.on("sound", (cue) => this.cue(cue));
    feed.on("tick", () => this.applaud());
  }

  /** A browser allows this only during a tap or a key press. */
  turn(on) {
    this.on = on;
    if (on && navigator.audioSession?.type === "auto") navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
    if (on && !this.context) {
      this.context = new AudioContext();
      this.out = new DynamicsCompressorNode(this.context, { threshold: -6, knee: 6 });
      this.out.connect(this.context.destination);
      this.clap = clapOf(this.context);
    }
    this.context?.[on ? "resume" : "suspend"]();
    this.review();
  }

  get files() {
    return this.feed.latest.index?.index.sounds ?? {};
  }

  /** Cues must not be late, so they are fetched ahead. */
  review() {
    for (const file of this.on ? Object.values(this.files) : []) this.bytes(file);
    this.follow();
  }

  bytes(file) {
    return kept(this.fetched, file, 10 * KEPT, () => this.feed.fetch(file).then((answer) => (answer.ok ? answer.arrayBuffer() : Promise.reject())));
  }

  buffer(file) {
    return kept(this.decoded, file, KEPT, () => this.bytes(file).then((bytes) => this.context.decodeAudioData(bytes.slice())));
  }

  play(buffer, { at = 0, offset = 0, gain = 1, ...options } = {}) {
    const source = new AudioBufferSourceNode(this.context, { buffer, ...options });
    source.connect(new GainNode(this.context, { gain })).connect(this.out);
    source.start(at, offset);
    return source;
  }

  /** Starts and stops lines and music. A line whose sound comes late starts where the lips have got to. */
  follow() {
    const { feed } = this;
    const wanted = new Map();
    for (const { role, file, time, offset } of feed.latest.speech?.voices ?? []) {
      if (file) wanted.set(`${role} ${file} ${time}`, [file, () => ({ offset: Math.max(feed.time - time + offset + (this.context.outputLatency || 0), 0) })]);
    }
    for (const name of feed.latest.cues?.music ?? []) if (this.files[name]) wanted.set(this.files[name], [this.files[name], () => ({ loop: true, gain: MUSIC })]);
    if (!this.on || !feed.inside) wanted.clear();
    for (const [key, sound] of this.playing) if (!wanted.has(key) && this.playing.delete(key)) sound.source?.stop();
    for (const [key, [file, options]] of wanted) {
      if (this.playing.has(key)) continue;
      const sound = {};
      this.playing.set(key, sound);
      this.buffer(file).then((buffer) => (sound.source = buffer && this.playing.get(key) === sound ? this.play(buffer, options()) : undefined));
    }
  }

  async cue({ text: name, time: due }) {
    const buffer = this.on && this.files[name] && (await this.buffer(this.files[name]));
    if (buffer && this.feed.time - due < STALE) this.play(buffer);
  }

  clapOnce(at = 0, gain = 0.5) {
    if (this.on) this.play(this.clap, { at, gain: gain * (0.5 + Math.random() / 2), playbackRate: 0.7 + Math.random() * 0.7 });
  }

  /** One pair of hands in a full house is faint. The listener's own are heard as they clap. */
  applaud() {
    const { hands = 0, house = 0 } = this.feed.latest.applause ?? {};
    const others = hands - (performance.now() < this.ownUntil);
    if (!this.on || others <= 0) return;
    const now = this.context.currentTime;
    const gain = (0.12 + 0.3 * Math.sqrt(hands / Math.max(house, hands))) * (this.feed.latest.speech?.lines.length ? UNDER_SPEECH : 1);
    for (this.clapped = Math.max(this.clapped, now); this.clapped < now + 0.15; this.clapped += (0.4 + Math.random() * 1.2) / Math.min(others * CLAPS, MOST_CLAPS)) {
      this.clapOnce(this.clapped, gain);
    }
  }
}

/** What fails gives nothing, and is tried afresh the next time. */
function kept(shelf, file, most, make) {
  if (!shelf.has(file)) shelf.set(file, make().catch(() => void shelf.delete(file)));
  if (shelf.size > most) shelf.delete(shelf.keys().next().value);
  return shelf.get(file);
}

/** A burst of noise that rings in the cupped hands, and dies away in the room. */
function clapOf({ sampleRate }) {
  const buffer = new AudioBuffer({ length: Math.round(sampleRate * 0.3), sampleRate });
  const tuning = 2 * Math.sin((Math.PI * 1300) / sampleRate);
  let [low, band] = [0, 0];
  buffer.getChannelData(0).forEach((_, at, samples) => {
    const seconds = at / sampleRate;
    band += tuning * ((Math.random() * 2 - 1) * (Math.exp(-seconds / 0.007) + 0.06 * Math.exp(-seconds / 0.07)) - low - 0.6 * band);
    low += tuning * band;
    samples[at] = 2 * band;
  });
  return buffer;
}
