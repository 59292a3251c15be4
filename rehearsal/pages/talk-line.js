// The socket for voices. It comes back by itself, so it carries on through a drop and from take to take.

import { socketAddress } from "./state.js";

const HEARTBEAT = 2000; // milliseconds
const SILENCE = 6000;
const REPLACED = 4001;

export class TalkLine {
  #socket = null;
  #asked = 0; // since when an answer is owed
  #reported = 0;
  #lostAt = 0;
  #next = Infinity; // when to dial

  /** `page` has `hello()`, `state()`, `receive(message or ArrayBuffer)` and `lost(replaced)`. */
  constructor(page) {
    this.page = page;
    setInterval(() => this.tend(), 200);
  }

  get backlog() {
    return this.#socket?.bufferedAmount ?? 0;
  }

  open() {
    if (!this.#socket) this.#dial();
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
  }

  report() {
    this.#reported = performance.now();
    this.#asked ||= this.#reported;
    this.send({ type: "state", microphone: false, role: "", warned: false, direct: [], ...this.page.state() });
  }

  /** A microphone calls this too, since a hidden page's timers are slowed. */
  tend() {
    const now = performance.now();
    if (!this.#socket) {
      if (now > this.#next) this.#probe();
    } else if (this.#asked && now - this.#asked > SILENCE) this.#lose();
    else if (now - this.#reported > HEARTBEAT) this.report();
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
    [this.#next, this.#asked] = [Infinity, performance.now()];
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.send(this.page.hello());
      this.report();
    };
    socket.onmessage = ({ data }) => {
      this.#asked = this.#lostAt = 0;
      this.page.receive(typeof data === "string" ? JSON.parse(data) : data);
    };
    socket.onclose = ({ code }) => this.#lose(code === REPLACED);
  }

  #lose(replaced = false) {
    const socket = this.#socket;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    if (!replaced) this.#wait();
    this.page.lost(replaced);
  }
}
