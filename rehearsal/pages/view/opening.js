// Gets the picture going: the drawing code, then the model, and again whenever the director changes the scenery.

const RETRY = 3000; // milliseconds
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

/** Resolves to the viewer, or to null without WebGL. `report` is told what to say and how far it is, or "" when all is well. */
export async function openView(canvas, feed, report, grade) {
  report("Setting the stage…");
  const { Viewer } = await import("./viewer.js");
  let viewer;
  try {
    viewer = new Viewer(canvas, feed, grade);
  } catch {
    report(NO_WEBGL, null);
    feed.lookAway();
    return null;
  }
  let model = {};
  const load = async (message) => {
    const tell = (...news) => viewer.stage || report(...news);
    try {
      const bytes = model.name === message.index.model ? model.bytes : await download(await feed.fetch(message.index.model), (share) => tell("Setting the stage…", share));
      if (message !== feed.latest.index) return;
      model = { name: message.index.model, bytes };
      await viewer.build(message.index, bytes);
    } catch (fault) {
      console.warn(fault);
      tell("The stage has not loaded. Trying again…");
      setTimeout(() => message === feed.latest.index && load(message), RETRY);
    }
  };
  feed.on("scenery", ({ index }) => index || viewer.stage || report("The stage is being built…"));
  feed.on("index", load);
  feed.on("drawn", () => report(""));
  return viewer;
}
