// The seating plan, with the stage at the top.

import { surface } from "../dom.js";

const STAGE = [2.5, 1.2]; // half of the sign that stands for it, in metres

export class Seating {
  /** `choose` is given [row, number], both from 0. */
  constructor(canvas, choose) {
    Object.assign(this, { canvas, rows: [], chosen: null });
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const away = ({ x, y }) => Math.hypot(x - offsetX, y - offsetY);
      choose(this.drawn.reduce((best, seat) => (away(seat) < away(best) ? seat : best)).place, true);
    });
    canvas.addEventListener("keydown", (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      if (!step) return;
      event.preventDefault();
      choose(this.within((this.chosen ?? [1, this.rows[0].length >> 1]).map((value, axis) => value + step[axis])), false);
    });
  }

  /** A stage with no seats still has somewhere to stand. */
  set(rows) {
    this.rows = rows.some((row) => row.length) ? rows.filter((row) => row.length) : [[-3, 0, 3].map((x) => [x, -7, 1.5])];
  }

  within([row, number]) {
    row = Math.min(Math.max(row, 0), this.rows.length - 1);
    return [row, Math.min(Math.max(number, 0), this.rows[row].length - 1)];
  }

  eyes(place) {
    const [row, number] = this.within(place);
    return this.rows[row][number];
  }

  draw() {
    const { pen, width, height } = surface(this.canvas) ?? {};
    if (!pen || !this.rows.length) return;
    const seats = this.rows.flatMap((row, at) => row.map(([x, y], number) => ({ x, y, place: [at, number] })));
    const front = Math.max(...seats.map(({ y }) => y));
    const stage = Math.min(front + STAGE[1] + 0.8, 0);
    const [left, right] = [Math.min(-STAGE[0], ...seats.map(({ x }) => x)), Math.max(STAGE[0], ...seats.map(({ x }) => x))];
    const [back, top] = [Math.min(...seats.map(({ y }) => y)), Math.max(front, stage + STAGE[1])];
    const scale = Math.min(width / (right - left + 1.2), height / (top - back + 1.2));
    const pixels = (x, y) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 - (y - (back + top) / 2) * scale];
    pen.fillStyle = "#54412f";
    pen.fillRect(...pixels(-STAGE[0], stage + STAGE[1]), 2 * STAGE[0] * scale, 2 * STAGE[1] * scale);
    Object.assign(pen, { fillStyle: "#fbf3e4", font: "600 13px sans-serif", textAlign: "center", textBaseline: "middle" });
    pen.fillText("STAGE", ...pixels(0, stage));
    this.drawn = seats.map((seat) => {
      const [x, y] = pixels(seat.x, seat.y);
      const mine = this.chosen && String(this.within(this.chosen)) === String(seat.place);
      pen.fillStyle = mine ? "#f5c65a" : "#a3263c";
      pen.beginPath();
      pen.arc(x, y, Math.max((mine ? 0.34 : 0.23) * scale, 2), 0, 7);
      pen.fill();
      return { x, y, place: seat.place };
    });
  }
}
