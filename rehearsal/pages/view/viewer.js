// Draws the stage on a canvas, and only while that canvas can be seen.

import { OrthographicCamera, PerspectiveCamera, Vector3, WebGLRenderer } from "../three/three.module.js";
import { Budget } from "./budget.js";
import { Glance } from "./glance.js";
import { Pictures } from "./pictures.js";
import * as shots from "./shots.js";
import { Stage } from "./stage.js";

// Pixels to a metre. A figure under the first is drawn coarse; one over the second never is, whatever the budget.
const [FINE_FROM, WHOLE_FROM] = [45, 110];
const MOST_PIXELS = 3.2e6;
const FURTHEST = 150; // metres; those who are off wait beyond it

export class Viewer {
  /** Throws where there is no WebGL. `grade` is the finest that it may use. */
  constructor(canvas, feed, grade) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    Object.assign(this, { canvas, feed, shots, budget: new Budget(grade), glance: new Glance(canvas) });
    this.pictures = new Pictures(feed);
    this.lenses = [new PerspectiveCamera(), new OrthographicCamera()];
    new IntersectionObserver((entries) => {
      this.inSight = entries.at(-1).isIntersecting;
      this.wake();
    }).observe(canvas);
    document.addEventListener("visibilitychange", () => this.wake());
    feed.on("tick", () => this.wake());
  }

  async build(index, model) {
    const stage = await Stage.from(index, model);
    this.stage?.dispose();
    this.stage = stage;
  }

  /** `view` is one of shots.js's. */
  watch(view) {
    this.view = view;
    this.glance.reset();
    this.wake();
  }

  get shouldDraw() {
    return this.inSight && !document.hidden && this.stage && this.view && this.feed.inside;
  }

  wake() {
    if (this.asked) return;
    if (!this.shouldDraw) {
      this.drawn = undefined;
      if (document.hidden || !this.inSight) this.feed.lookAway();
      return;
    }
    this.asked = requestAnimationFrame((now) => {
      this.asked = 0;
      if (this.shouldDraw) this.draw(now / 1000);
      this.wake();
    });
  }

  draw(now) {
    const { stage, feed, renderer } = this;
    const frame = feed.now();
    if (!frame || !feed.latest.cues) return;
    const seconds = now - (this.drawn ?? now);
    if (seconds) this.budget.spend(seconds);
    this.drawn = now;
    stage.show(frame, feed.latest, feed.postures.joints);
    const shot = shots.glanced(this.view(stage, seconds), this.glance);
    for (const figure of shot.unseen ?? []) figure.visible = false;
    const [camera, high] = this.frame(shot);
    const pixels = (figure) => this.canvas.height / (2 * high * (shot.flat ? 1 : figure.head.distanceTo(shot.eye)));
    const forward = camera.getWorldDirection(new Vector3());
    const corner = Math.atan(high * Math.hypot(1, this.canvas.clientWidth / this.canvas.clientHeight));
    const inFront = (figure) => shot.flat || figure === shot.inside || figure.head.clone().sub(shot.eye).angleTo(forward) < corner + 0.3;
    const nearest = stage.cast.filter((figure) => inFront(figure) && pixels(figure) > FINE_FROM);
    const speaker = stage.figures.get(feed.latest.speech?.speaker);
    nearest.sort((a, b) => (b === speaker) - (a === speaker) || pixels(b) - pixels(a));
    const fine = new Set(nearest.slice(0, this.budget.now.fine));
    this.pictures.hang(stage, fine);
    for (const figure of stage.cast) {
      const whole = fine.has(figure) || pixels(figure) > WHOLE_FROM;
      figure.finish({ whole, lively: fine.has(figure), headless: figure === shot.inside }, feed.postures.units);
    }
    // The next cut may be to anyone, so a view that cuts asks for the whole cast.
    if (shot.free) feed.postures.look(shot.eye.toArray(), forward.toArray(), corner);
    else feed.postures.look([0, 0, 1], [0, 1, 0], Math.PI);
    renderer.render(stage, camera);
    feed.emit("drawn");
  }

  /** Returns the camera, and the tangent of half its height. The shot fits whatever shape the canvas has. */
  frame(shot) {
    const { renderer, canvas, stage } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const { sharpness, shadows } = this.budget.now;
    const ratio = Math.min(Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height))) * Math.min(sharpness, 1), sharpness);
    const size = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) renderer.setSize(...size, false);
    if (renderer.shadowMap.enabled !== shadows) {
      renderer.shadowMap.enabled = shadows;
      stage.traverse((object) => object.material && (object.material.needsUpdate = true));
    }
    const high = Math.max(shot.high, (shot.wide * height) / width);
    const wide = (high * width) / height;
    const camera = this.lenses[shot.flat ? 1 : 0];
    const lens = shot.flat ? { left: -wide, right: wide, top: high, bottom: -high } : { fov: (Math.atan(high) * 360) / Math.PI, aspect: width / height };
    Object.assign(camera, lens, { near: shot.flat ? 0.01 : Math.min(shot.near ?? 0.3, 0.3), far: FURTHEST });
    camera.position.copy(shot.eye);
    camera.quaternion.copy(shot.turn);
    camera.updateProjectionMatrix();
    this.glance.radians = (2 * Math.atan(high)) / height;
    return [camera, high];
  }
}
