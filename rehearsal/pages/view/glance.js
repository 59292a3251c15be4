// Looking around: a drag or the arrow keys turn the head, two fingers or the wheel come closer, a double tap undoes it.

const CLOSEST = 5;
const STEP = 24; // pixels that an arrow key stands for

export class Glance {
  constructor(element) {
    this.radians = 0.002; // for each pixel; the viewer keeps it true, so that the stage sticks to the finger
    this.reset();
    const fingers = new Map();
    const spread = () => {
      const [one, other] = fingers.values();
      return other ? Math.hypot(one.x - other.x, one.y - other.y) : 1;
    };
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, event);
    });
    element.addEventListener("pointermove", (event) => {
      const [last, before] = [fingers.get(event.pointerId), spread()];
      if (!last) return;
      fingers.set(event.pointerId, event);
      this.drag((event.x - last.x) / fingers.size, (event.y - last.y) / fingers.size);
      this.closer(spread() / (before || 1));
    });
    element.addEventListener("lostpointercapture", (event) => {
      fingers.delete(event.pointerId);
      if (this.springs) this.reset();
    });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.closer(2 ** (-event.deltaY / 400));
    });
    element.addEventListener("keydown", ({ key }) => {
      this.drag(STEP * ((key === "ArrowLeft") - (key === "ArrowRight")), STEP * ((key === "ArrowUp") - (key === "ArrowDown")));
      this.closer({ "+": 1.25, "=": 1.25, "-": 0.8 }[key] ?? 1);
    });
    element.addEventListener("dblclick", () => this.reset());
  }

  reset() {
    Object.assign(this, { left: 0, up: 0, zoom: 1 });
  }

  drag(x, y) {
    this.left += x * this.radians;
    this.up = Math.min(Math.max(this.up + y * this.radians, -1.2), 1);
  }

  closer(factor) {
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.8), CLOSEST);
  }
}
