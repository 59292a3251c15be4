// The walking and looking pads. A thumb, the keyboard and a gamepad all push the same two.

import { byId } from "../dom.js";
import { command } from "./line.js";
import { on } from "../state.js";

const FASTEST = 33; // milliseconds between messages
const REPEAT = 100; // the server stops an actor whose pad falls silent

class Pad {
  constructor(verb) {
    this.verb = verb;
    this.element = byId(verb);
    this.pushes = new Map(); // by source
    this.sent = [0, 0];
    this.sentAt = 0;
    this.finger = null;
    this.meaning = null; // turns a push into the stage's directions, for a view that is not the audience's
    this.element.addEventListener("pointerdown", (event) => {
      this.finger = event.pointerId;
      this.element.setPointerCapture(event.pointerId);
      this.follow(event);
    });
    this.element.addEventListener("pointermove", (event) => this.follow(event));
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
      this.element.addEventListener(type, (event) => {
        if (event.pointerId !== this.finger) return;
        this.finger = null;
        this.push("thumb", 0, 0);
      });
    }
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get held() {
    return this.pushes.size > 0;
  }

  follow(event) {
    if (event.pointerId !== this.finger) return;
    const box = this.element.getBoundingClientRect();
    const reach = box.width * 0.4;
    this.push("thumb", (event.clientX - box.left - box.width / 2) / reach, (box.top + box.height / 2 - event.clientY) / reach);
  }

  push(source, x, y) {
    if (!x && !y && !this.pushes.has(source)) return;
    const length = Math.max(Math.hypot(x, y), 1);
    if (x || y) this.pushes.set(source, [x / length, y / length]);
    else this.pushes.delete(source);
    this.tell();
  }

  letGo() {
    this.finger = null;
    this.pushes.clear();
    this.tell();
  }

  tell() {
    clearTimeout(this.timer);
    const push = [...this.pushes.values()].at(-1) ?? [0, 0];
    const value = (this.meaning?.(...push) ?? push).map((part) => Math.round(part * 100) / 100);
    this.element.classList.toggle("held", this.held);
    this.element.firstElementChild.style.transform = `translate(${push[0] * 64}%, ${-push[1] * 64}%)`;
    const changed = String(value) !== String(this.sent);
    const wait = this.sentAt + (changed ? FASTEST : REPEAT) - performance.now();
    if (this.held ? wait <= 0 : changed) {
      command(this.verb, ...value);
      [this.sent, this.sentAt] = [value, performance.now()];
    }
    if (this.held) this.timer = setTimeout(() => this.tell(), this.meaning ? FASTEST : wait > 0 ? wait : REPEAT);
  }
}

export const walk = new Pad("walk");
export const gaze = new Pad("gaze");

export function letGo() {
  walk.letGo();
  gaze.letGo();
}

addEventListener("blur", letGo);
on("closed", letGo);
