// The socket for voices. It comes back by itself, so it carries on through a drop and from take to take.

import { socketAddress } from "../state.js";

const HEARTBEAT = 1000; // milliseconds
const SILENCE = 6; // heartbeats, and not seconds, so that a page that was held up does not blame the line
const [SLOW, WARY] = [350, 20000]; // a round trip, and how long it is held against the line
const CAUSES = { 1013: "refused", 4001: "replaced" };

export class TalkLine {
  #socket = null;
  #unanswered = 0;
  #pinged = 0;
  #trip = Infinity; // the last, there and back
  #slowUntil = 0;
  #lostAt = 0;
  #next = Infinity; // when to dial

  /** `page` has `hello()`, `receive(message or ArrayBuffer)` and `lost(cause)`, and is `eager` if it must miss nothing. */
  constructor(page) {
    this.page = page;
    setInterval(() => this.tend(), 200);
  }

  get backlog() {
    return this.#socket?.bufferedAmount ?? 0;
  }

  get slow() {
    return performance.now() < this.#slowUntil;
  }

  open() {
    if (!this.#socket) this.#dial();
  }

  /** It stays closed until it is opened. */
  close() {
    this.#next = Infinity;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
  }

  /** A microphone calls this too, since a hidden page's timers are slowed. */
  tend() {
    const now = performance.now();
    if (!this.#socket) {
      if (now > this.#next) this.#probe();
    } else if (this.#unanswered > SILENCE) this.#lose();
    else if (now - this.#pinged > HEARTBEAT) this.#ping();
  }

  #ping() {
    this.#pinged = performance.now();
    this.#unanswered++;
    this.send({ type: "ping", at: Math.round(this.#pinged) });
  }

  /** One slow trip may be only a busy page. */
  #time(trip) {
    if (Math.min(trip, this.#trip) > SLOW) this.#slowUntil = performance.now() + WARY;
    this.#trip = trip;
  }

  /** Browsers hold back a page whose sockets keep failing, which would lose the first seconds of the next take. */
  #probe() {
    this.#next = Infinity;
    fetch("icon.svg", { signal: AbortSignal.timeout(3000) }).then(
      ({ ok }) => (ok ? this.open() : this.#wait()),
      () => this.#wait(),
    );
  }

  #wait() {
    const now = performance.now();
    this.#lostAt ||= now;
    this.#next = now + (this.page.eager ? 150 : Math.min(300 + (now - this.#lostAt) / 4, 5000));
  }

  #dial() {
    const socket = (this.#socket = new WebSocket(socketAddress("talk")));
    [this.#next, this.#unanswered] = [Infinity, 0];
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.send(this.page.hello());
      this.#ping();
    };
    socket.onmessage = ({ data }) => {
      this.#unanswered = this.#lostAt = 0;
      const message = typeof data === "string" ? JSON.parse(data) : data;
      if (message.type === "pong") this.#time(performance.now() - message.at);
      else this.page.receive(message);
    };
    socket.onclose = ({ code }) => this.#lose(CAUSES[code]);
  }

  #lose(cause) {
    this.close();
    this.#wait();
    this.page.lost(cause);
  }
}
