// Gets the picture going: the drawing code, then the model, and again whenever the director changes the scenery.

const RETRY = 2000; // milliseconds; it doubles, so that a whole house that loads at once takes turns
const NO_WEBGL = "This browser cannot draw in 3D, so there are only the words and the sound. Try another, or turn its graphics acceleration on.";

/** The model says how long it is in its first bytes; the server's own figure is that of its compressed form. */
async function download(answer, progress) {
  if (!answer.ok) throw new Error(answer.statusText);
  const reader = answer.body.getReader();
  const pieces = [];
  let [size, whole] = [0, Infinity];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (!size && piece.value.length >= 12) whole = new DataView(piece.value.buffer, piece.value.byteOffset).getUint32(8, true);
    pieces.push(piece.value);
    progress((size += piece.value.length) / whole);
  }
  return new Blob(pieces).arrayBuffer();
}

/** Resolves to the viewer, or to null if there can be none. `report` is told what to say and how far it is, or "" when all is well. */
export async function openView(canvas, feed, report, grade) {
  report("Setting the stage…");
  const { Viewer } = await import("./viewer.js").catch(() => ({}));
  if (!Viewer) {
    report("The stage has not loaded. Reload this page.", null); // a browser never asks twice for a module
    return null;
  }
  let viewer;
  try {
    viewer = new Viewer(canvas, feed, grade);
  } catch {
    report(NO_WEBGL, null);
    feed.lookAway();
    return null;
  }
  let model = {};
  const load = async (message, wait = RETRY) => {
    const tell = (...news) => viewer.stage || report(...news);
    try {
      const bytes = model.name === message.index.model ? model.bytes : await download(await feed.fetch(message.index.model), (share) => tell("Setting the stage…", share));
      if (message !== feed.latest.index) return;
      model = { name: message.index.model, bytes };
      await viewer.build(message.index, bytes);
    } catch (fault) {
      console.warn(fault);
      tell("The stage has not loaded. Trying again…");
      setTimeout(() => message === feed.latest.index && load(message, Math.min(2 * wait, 30 * RETRY)), wait * (0.5 + Math.random()));
    }
  };
  feed.on("scenery", ({ index }) => index || viewer.stage || report("The stage is being built…"));
  feed.on("index", load);
  feed.on("drawn", () => report(""));
  return viewer;
}
