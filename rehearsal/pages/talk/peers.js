// WebRTC within the company. A speaker calls each listener, one way, so two offers never cross.
// Until a call connects, and whenever it fails, the server relays that voice.

const PATIENCE = 12000; // milliseconds before a call that is not through is made again; doubled each time
const BITRATE = 32000;

export class Peers {
  #calls = new Map(); // by the listener's number
  #answers = new Map(); // by the speaker's
  #ice = [];
  #hearing = true;

  constructor(send, changed) {
    this.send = send;
    this.changed = changed;
    setInterval(() => this.#answers.forEach((answer) => this.#check(answer)), 1000);
  }

  get direct() {
    return [...this.#answers].filter(([, { link, stalled }]) => link.connectionState === "connected" && !stalled).map(([number]) => number);
  }

  /** `track` is null while this page may not be heard. */
  follow({ peers, speakers, ice }, track) {
    this.#ice = ice;
    for (const number of this.#answers.keys()) if (!peers.includes(number) || !speakers.includes(number)) this.#end(this.#answers, number);
    for (const [number, call] of this.#calls) if (!peers.includes(number) || call.track !== track) this.#end(this.#calls, number);
    for (const number of track ? peers : []) if (!this.#calls.has(number)) this.#call(number, track, PATIENCE);
  }

  hear(hearing) {
    this.#hearing = hearing;
    for (const { audio } of this.#answers.values()) {
      audio.muted = !hearing;
      audio.play().catch(() => {}); // refused until the page is touched, which brings us here again
    }
  }

  /** A call that goes wrong is left to its patience. */
  async signal({ from, caller, description, candidate }) {
    if (caller && description) this.#answer(from);
    const { link } = (caller ? this.#answers : this.#calls).get(from) ?? {};
    try {
      await (description ? link.setRemoteDescription(description) : link.addIceCandidate(candidate));
      if (caller && description) await this.#describe(link, from, false);
    } catch {}
  }

  /** A browser takes seven seconds to notice that nothing comes. */
  async #check(answer) {
    const stats = await answer.link.getStats().catch(() => new Map());
    const packets = [...stats.values()].find(({ type }) => type === "inbound-rtp")?.packetsReceived;
    const was = answer.stalled;
    Object.assign(answer, { packets, stalled: Boolean(packets) && packets === answer.packets });
    if (answer.stalled !== was) this.changed();
  }

  #link(number, caller) {
    const link = new RTCPeerConnection({ iceServers: this.#ice });
    link.onicecandidate = ({ candidate }) => candidate && this.send({ type: "signal", to: number, caller, candidate });
    return link;
  }

  async #describe(link, to, caller) {
    await link.setLocalDescription();
    this.send({ type: "signal", to, caller, description: link.localDescription });
  }

  #call(number, track, patience) {
    this.#end(this.#calls, number);
    const link = this.#link(number, true);
    link.addTransceiver(track, { direction: "sendonly", sendEncodings: [{ maxBitrate: BITRATE }] });
    const call = { link, track, timer: setTimeout(() => this.#call(number, track, 2 * patience), patience) };
    link.onconnectionstatechange = () => {
      if (!["connected", "disconnected"].includes(link.connectionState)) return;
      clearTimeout(call.timer);
      if (link.connectionState === "disconnected") call.timer = setTimeout(() => this.#call(number, track, PATIENCE), PATIENCE / 4);
    };
    this.#calls.set(number, call);
    this.#describe(link, number, true).catch(() => {});
  }

  #answer(number) {
    this.#end(this.#answers, number);
    const link = this.#link(number, false);
    const audio = document.body.appendChild(new Audio());
    link.ontrack = ({ track }) => {
      audio.srcObject = new MediaStream([track]);
      this.hear(this.#hearing);
    };
    link.onconnectionstatechange = this.changed;
    this.#answers.set(number, { link, audio });
  }

  #end(table, number) {
    const ended = table.get(number);
    if (!table.delete(number)) return;
    clearTimeout(ended.timer);
    ended.link.close();
    ended.audio?.remove();
    this.changed();
  }
}
