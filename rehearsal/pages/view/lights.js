// The production's own lamps, and the light that the stage throws back.

import { Color, DirectionalLight, Group, HemisphereLight, Matrix4, PointLight, SpotLight, Vector3 } from "../three/three.module.js";
import { glow } from "./cues.js";

const MOST_LAMPS = 12; // the strongest; each costs every pixel
const MOST_SHADOWS = 3;
const BOUNCE = 0.07; // of the light that falls on the middle of the stage
const GLIMMER = 0.012; // in a blackout
const MIDDLE = new Vector3(0, 0, 1);
export const POOL = { value: 1 }; // the radius of the lit stage, for the shaders

/** Blender's watts, as three.js's candelas. */
function lampOf({ kind, cone, blend }) {
  if (kind === "SUN") return [new DirectionalLight(), 1];
  if (kind === "POINT") return [new PointLight(), 1 / (4 * Math.PI)];
  if (kind === "AREA") return [new SpotLight(0xffffff, 1, 0, 1.5, 1), 1 / Math.PI];
  return [new SpotLight(0xffffff, 1, 0, Math.min(cone / 2, 1.5), 1 - Math.sqrt(1 - blend)), 1 / (4 * Math.PI)];
}

export class Lights extends Group {
  constructor(index) {
    super();
    this.index = index;
    const lamps = index.lamps.map((lamp) => {
      const [light, candelas] = lampOf(lamp);
      const place = new Matrix4().set(...lamp.place);
      light.position.setFromMatrixPosition(place);
      light.target?.position.set(0, 0, -1).applyMatrix4(place);
      const full = index.channels[lamp.channel].full * candelas;
      const falls = lamp.kind === "SUN" ? full : full / Math.max(light.position.distanceToSquared(MIDDLE), 9);
      return { ...lamp, light, full, falls };
    });
    this.lamps = lamps.sort((a, b) => b.falls - a.falls).slice(0, MOST_LAMPS);
    for (const { light } of this.lamps) this.add(light, ...(light.target ? [light.target] : []));
    // The follow spot and the front lamps, whose shadows are those that an audience sees.
    for (const { light } of this.lamps.filter((lamp) => lamp.light.isSpotLight).slice(0, MOST_SHADOWS)) {
      light.castShadow = true;
      light.shadow.mapSize.setScalar(1024);
      Object.assign(light.shadow, { bias: -0.0004, normalBias: 0.03, radius: 2.5 });
      Object.assign(light.shadow.camera, { near: 2, far: 60 }).up.set(0, 0, 1);
    }
    const wash = this.lamps.find((lamp) => !lamp.follows);
    POOL.value = wash?.kind === "SPOT" ? Math.max(wash.light.position.distanceTo(MIDDLE) * Math.tan(wash.light.angle), 4) : 1000;
    this.bounce = new HemisphereLight();
    this.bounce.position.set(0, 0, 1);
    this.add(this.bounce);
  }

  show(cues, now, speaker) {
    const fallen = new Color(GLIMMER, GLIMMER, GLIMMER);
    for (const { light, channel, full, falls, follows, settings } of this.lamps) {
      light.color.fromArray(glow(this.index, channel, cues.light, now));
      light.intensity = settings.includes(cues.setting) ? full : 0;
      const lit = light.intensity > 0 && light.color.getHex() > 0;
      if (light.castShadow) light.shadow.autoUpdate = lit || !light.shadow.map;
      if (follows && speaker) light.target.position.copy(speaker.head).z -= 0.6;
      if (lit) fallen.add(light.color.clone().multiplyScalar(falls * BOUNCE * (follows ? 0.05 : 1)));
    }
    this.bounce.color.copy(fallen).multiplyScalar(0.6);
    this.bounce.groundColor.copy(fallen);
  }
}
