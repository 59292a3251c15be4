// Live voices for a spectator, who only listens, and only through the server.

import { TalkLine } from "./line.js";
import { Player } from "./player.js";
import { token } from "../state.js";

const WAIT = 0.35; // seconds, as long as a spectator's picture waits

/** `key()` gives the spectator's key. Returns `hear(on)`, whose first call must come from a tap. */
export function liveVoices(key) {
  const player = new Player(WAIT);
  const line = new TalkLine({
    hello: () => ({ token: token(), key: key(), watching: true }),
    receive: (message) => message instanceof ArrayBuffer && player.play(message),
    lost: (cause) => cause === "replaced" && line.close(),
  });
  return (on) => {
    if (!on) return line.close();
    player.wake();
    line.open();
  };
}
