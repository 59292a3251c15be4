// What is being said. A long speech is shown a few words at a time, as they are spoken.

import { fill, make } from "../dom.js";

const LETTERS = 110; // at once
const LINES_AT_ONCE = 3;

/** The number of each part's first word. Parts end at a sentence or a clause where they can. */
function starts(words) {
  const firsts = [0];
  let letters = 0;
  words.forEach((word, number) => {
    const before = words[number - 1] ?? "";
    const room = /[.!?…]["'”’)]?$/.test(before) ? LETTERS * 0.45 : /[,;:—]$/.test(before) ? LETTERS * 0.7 : LETTERS;
    if (letters > room && words.length - number > 3) {
      firsts.push(number);
      letters = 0;
    }
    letters += word.length + 1;
  });
  return firsts;
}

function part(line, now) {
  const words = line.text.split(/\s+/);
  const firsts = starts(words);
  const number = Math.max(firsts.findLastIndex((first) => (line.words[first] ?? 0) <= now - line.time + 0.1), 0);
  return words.slice(firsts[number], firsts[number + 1]).join(" ");
}

export function subtitle(feed, element) {
  const show = () => {
    const said = new Map(); // those who speak the same words share a subtitle
    for (const line of feed.latest.speech?.lines ?? []) {
      const text = part(line, feed.time);
      said.set(text, [...(said.get(text) ?? []), feed.latest.bill?.names[line.role] ?? line.role]);
    }
    const rows = [...said].slice(-LINES_AT_ONCE).map(([text, names]) => [names.length > 3 ? "All" : names.join(" and "), text]);
    fill(element, rows, () => rows.map(([who, text]) => make("p", {}, make("b", {}, who), " ", text)));
  };
  feed.on("tick", show);
  feed.on("speech", show);
}
