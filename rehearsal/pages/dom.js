// Building and updating the page. Text is only ever set as text, so a name or a line can never become markup.

export const byId = (id) => document.getElementById(id);
export const titled = (slug) => slug.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function button(label, action, attributes = {}) {
  return onTap(make("button", attributes, ...[label].flat()), action);
}

/** Leaves equal text alone, since a screen reader would read it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const filledWith = new WeakMap();

/** Builds an element's children again only when `facts` change, so that no button vanishes under a finger. */
export function fill(element, facts, build) {
  const key = JSON.stringify(facts);
  if (filledWith.get(element) === key) return;
  filledWith.set(element, key);
  element.replaceChildren(...build());
}

/** A browser sends no click while another finger is down, so a thumb on a pad needs pointer events here. */
function onPointer(element, action, atOnce) {
  let down = null;
  let fired = -Infinity;
  const fire = (event) => {
    if (element.disabled) return;
    fired = event.timeStamp;
    action(event);
  };
  element.addEventListener("pointerdown", (event) => {
    down = event.button === 0 ? event : null;
    if (down && atOnce) fire(event);
  });
  element.addEventListener("pointerup", (event) => {
    if (!down) return;
    if (atOnce) fired = event.timeStamp;
    // A lone finger waits for its click, which would otherwise land on whatever this one opens.
    else if (!event.isPrimary && Math.hypot(event.x - down.x, event.y - down.y) < 12) fire(event);
    if (event.pointerType === "mouse") element.blur(); // so that Space speaks the line, and does not press this again
    down = null;
  });
  element.addEventListener("click", (event) => {
    if (event.timeStamp - fired > 500) action(event);
  });
  return element;
}

export const onTap = (element, action) => onPointer(element, action, false);
/** Fires as the finger lands, for what is timed. */
export const onPress = (element, action) => onPointer(element, action, true);

let toastTimer;

export function toast(text) {
  write(byId("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write(byId("toast"), ""), 2500 + 40 * text.length);
}

export function openSheet(title, ...children) {
  write(byId("sheet-title"), title);
  byId("sheet-body").replaceChildren(...children);
  if (!byId("sheet").open) byId("sheet").showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

/** By their button, or by a tap above them. */
export function makeDialogsClose() {
  for (const close of document.querySelectorAll("dialog .close")) {
    const dialog = close.closest("dialog");
    onTap(close, () => dialog.close());
    dialog.addEventListener("pointerdown", (event) => event.y < dialog.getBoundingClientRect().top && dialog.addEventListener("click", () => dialog.close(), { once: true }));
  }
}

/** A cleared context in CSS pixels, or null while the canvas is not shown. */
export function surface(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  if (!width || !height) return null;
  const scale = Math.min(devicePixelRatio, 3);
  const size = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineCap = pen.lineJoin = "round";
  return { pen, width, height };
}

export function showSignal(element, bars, delay) {
  element.dataset.bars = bars;
  const quality = ["No signal", "Weak signal", "Fair signal", "Good signal"][bars];
  element.setAttribute("aria-label", delay === null ? quality : `${quality}, ${delay} milliseconds`);
}
