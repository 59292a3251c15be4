// Live voices for a spectator, who only listens, and only through the server.

import { TalkLine } from "./talk-line.js";
import { Player } from "./talk-player.js";
import { token } from "./state.js";

const WAIT = 0.25; // seconds; about as long as a spectator's picture waits

/** `key()` gives the spectator's key. Returns `hear(on)`, whose first call must come from a tap. */
export function liveVoices(key) {
  const player = new Player(WAIT);
  let hearing = false;
  const line = new TalkLine({
    hello: () => ({ token: token(), key: key(), watching: true }),
    receive: (message) => hearing && message instanceof ArrayBuffer && player.play(message),
    lost: () => {},
  });
  return (on) => {
    hearing = on;
    if (!on) return;
    player.wake();
    line.open();
  };
}
