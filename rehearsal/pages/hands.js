// Applause, seen: hands rise from the foot of an element, the more the more are clapping.

import { make } from "./dom.js";

const LIFE = 1400; // milliseconds
const MOST = 10; // a second

export function raiseHand(element, across = Math.random()) {
  const hand = make("i", {}, "👏");
  hand.style.left = `${across * 90}%`;
  element.append(hand);
  setTimeout(() => hand.remove(), LIFE);
}

/** Returns what to call with each of the server's counts. */
export function showApplause(element) {
  let [clapping, timer] = [0];
  const next = () => {
    if (clapping) raiseHand(element);
    timer = clapping && setTimeout(next, 1000 / Math.min(1.5 + clapping, MOST));
  };
  return ({ hands }) => {
    clapping = hands;
    if (!timer) next();
  };
}
