// The line to the house. Postures are shown a moment late, so cues and lines wait here for their own moment.

import { Postures } from "./postures.js";
import { socketAddress, token } from "../state.js";

const SILENCE = 7000; // milliseconds
const TIMED = ["cues", "speech", "sound"];
const FINAL = ["wrong key", "removed", "replaced"]; // refusals that waiting will not mend
const PICTURE = "I".charCodeAt(0);
const ROUNDING = 0.01; // seconds

export class Feed {
  /** `greeting` gives what the server needs to let this page in. */
  constructor(greeting, delay) {
    this.greeting = greeting;
    this.postures = new Postures((message) => this.send(message), delay);
    this.events = new EventTarget();
    this.latest = {}; // each type's newest message whose moment has come
    this.waiting = [];
    this.time = 0; // of the picture, on the stage's clock
    this.tries = 0;
    this.on("scenery", () => this.fetchIndex());
  }

  /** The listener is also told what is already known. */
  on(type, listener) {
    this.events.addEventListener(type, (event) => listener(event.detail));
    if (this.latest[type]) listener(this.latest[type]);
  }

  emit(type, detail) {
    this.events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** One of the scenery's files, by name. */
  fetch(name) {
    return fetch(`scenery/${encodeURIComponent(name)}`, { headers: { Authorization: `Bearer ${token()}` } });
  }

  /** The server says when the scenery changes. Asking for one that is not there has the director's Blender make it. */
  async fetchIndex() {
    const wanted = this.latest.scenery;
    if (wanted.index && wanted.index === this.latest.index?.digest) return;
    const index = await this.fetch("index").then((answer) => (answer.ok ? answer.json() : null)).catch(() => null);
    if (wanted !== this.latest.scenery || !wanted.index) return;
    if (index) this.deliver({ type: "index", digest: wanted.index, index });
    else setTimeout(() => this.inside && this.fetchIndex(), 1000);
  }

  open() {
    this.close();
    const socket = (this.socket = new WebSocket(socketAddress("house")));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.send({ token: token(), ...this.greeting() });
      this.postures.start();
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = () => this.lose("lost");
    this.heard = performance.now();
    // The first look may come straight after a long pause of this page's own, with messages still unread.
    this.watchdog = setInterval(() => {
      this.doubts = performance.now() - this.heard > SILENCE ? this.doubts + 1 : 0;
      if (this.doubts > 1) this.lose("lost");
    }, 1000);
    this.doubts = 0;
  }

  close() {
    clearTimeout(this.retry);
    clearInterval(this.watchdog);
    if (!this.socket) return;
    this.postures.stop();
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    this.waiting = [];
    this.inside = false;
    this.deliver({ type: "speech", lines: [], voices: [] });
    this.deliver({ type: "applause", hands: 0, house: 0 });
    this.emit("closed");
  }

  /** A whole house comes back at once after a new take, so each page picks its own moment. */
  lose(reason) {
    this.close();
    if (!FINAL.includes(reason)) this.retry = setTimeout(() => this.open(), Math.min(300 * 1.5 ** this.tries++, 4000) * (0.7 + Math.random() * 0.6));
    this.emit("outside", reason);
  }

  receive(data) {
    this.heard = performance.now();
    if (typeof data !== "string") {
      if (new Uint8Array(data)[0] === PICTURE) return this.emit("picture", data);
      this.postures.receive(data);
      this.emit("tick", this.now());
      return;
    }
    const message = JSON.parse(data);
    if (message.type === "refused") return this.lose(message.reason);
    if (message.type === "door") return this.lose(this.greeting().backstage ? "lost" : "wrong key"); // from a host whose play is asleep
    if (!this.inside) {
      [this.inside, this.tries] = [true, 0];
      this.emit("inside");
    }
    if (message.type === "call") this.send({ type: "here" });
    if (!TIMED.includes(message.type)) return this.deliver(message);
    this.waiting.push(message);
    this.emit(`coming ${message.type}`, message);
  }

  deliver(message) {
    if (message.type !== "sound") this.latest[message.type] = message;
    this.emit(message.type, message);
  }

  /** While nothing is drawn the server is asked for no one's posture, but still for the time. */
  lookAway() {
    this.postures.look([0, 0, 1000], [0, 0, 1], 0.01);
  }

  /** The postures to show, or null. */
  now() {
    const frame = this.postures.at();
    if (!frame) return null;
    this.time = frame.time;
    const due = this.waiting.filter((message) => message.time <= frame.time + ROUNDING);
    this.waiting = this.waiting.filter((message) => !due.includes(message));
    for (const message of due) this.deliver(message);
    return frame;
  }
}
