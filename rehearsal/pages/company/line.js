// The line to the server. It comes back by itself, and says why when it cannot.

import { byId, closeDialogs, onTap, write } from "../dom.js";
import { emit, recall, socketAddress, state, token } from "../state.js";

const HEARTBEAT = 700; // milliseconds
const SILENCE = 5000;
const GRACE = 1500; // a reload or a hiccup shows no alarm
const REPLACED = 4001;
const CAUSES = {
  offline: ["This phone is off the network", "Turn Wi-Fi on, and join the same network as the director's computer."],
  refused: ["The rehearsal has stopped", "Keep this page open. You are back as soon as the director starts again and invites phones."],
  silent: ["The director's computer does not answer", "Is this phone on the same Wi-Fi, and not on mobile data? If so, that computer's firewall may be in the way."],
  busy: ["Waiting to be let in", "The stage door is busy. This page keeps trying."],
  replaced: ["Open in another tab", "Your roles went with it. Try now brings them back here."],
};

let socket = null;
let heard = 0;
let lostAt = 0;
let retryTimer;
let delays = [];
let resting = false; // until the performer asks

/** Nothing is kept for later: a gesture that comes late is worse than none. */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function command(verb, ...values) {
  if (state.role) send({ type: "command", role: state.role, verb, values });
}

function hangUp() {
  clearTimeout(retryTimer);
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
  emit("closed");
}

export function connect() {
  hangUp();
  resting = false;
  heard = performance.now();
  socket = new WebSocket(socketAddress("play"));
  socket.onopen = () =>
    send({ type: "hello", token: token(), name: recall("name", ""), key: recall("key", ""), pass: recall("pass", ""), roles: recall("roles", []) });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    heard = performance.now();
    lostAt = 0;
    byId("lost").hidden = true;
    if (message.type === "pong") delays = [...delays.slice(-2), Math.round(heard - message.at)];
    emit(message.type, message);
  };
  socket.onclose = ({ code }) => (code === REPLACED ? rest("replaced") : lose());
}

export function rest(cause) {
  hangUp();
  resting = true;
  if (cause) explain(cause);
}

async function lose() {
  hangUp();
  lostAt ||= performance.now();
  const lasted = performance.now() - lostAt;
  retryTimer = setTimeout(connect, Math.min(300 + lasted / 4, 3000));
  if (lasted < GRACE) return;
  const cause = await diagnose();
  if (lostAt && !resting) explain(cause);
}

/** A computer that is there refuses at once; a wrong network or a firewall says nothing. */
async function diagnose() {
  if (!navigator.onLine) return "offline";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 3000);
  return fetch("icon.svg", { signal: patience.signal }).then(
    ({ ok }) => (ok ? "busy" : "refused"), // a proxy answers for a server that has stopped
    () => (patience.signal.aborted ? "silent" : "refused"),
  );
}

function explain(cause) {
  closeDialogs();
  write(byId("lost-title"), CAUSES[cause][0]);
  write(byId("lost-advice"), CAUSES[cause][1]);
  byId("lost").hidden = false;
}

setInterval(() => {
  if (socket && performance.now() - heard > SILENCE) lose();
  send({ type: "ping", at: performance.now(), delay: [...delays].sort((a, b) => a - b)[delays.length >> 1] ?? null });
}, HEARTBEAT);

// Hanging up is what stops the actor of a phone that has been locked. One who talks keeps their place, and only lets go.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) state.talking ? emit("closed") : hangUp();
  else if (!resting && !(state.talking && socket)) connect();
});
onTap(byId("retry"), connect);
