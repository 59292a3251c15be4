// The scenery as a scene: the set, the cast, props, cards, doors and the curtain, each put where it is now.

import { Color, Group, MathUtils, Matrix4, Raycaster, Scene, Vector3 } from "../three/three.module.js";
import { GLTFLoader } from "../three/GLTFLoader.js";
import { GATHERED, curtainWidth } from "./cues.js";
import { Figure } from "./figures.js";
import { Lights } from "./lights.js";
import { simplified } from "./meshes.js";

const SHADING = 2.3; // metres; what reaches higher, such as a wall or the arch, throws no shadow
const SWING = [1.65, 1.17, 1.6]; // a door's widest angle, and between which distances from the hips it shuts

function put(object, { position, rotation: [w, x, y, z], scale = [1, 1, 1] }) {
  object.position.fromArray(position);
  object.quaternion.set(x, y, z, w);
  object.scale.fromArray(scale);
}

export class Stage extends Scene {
  static async from(index, model) {
    const { scene } = await new GLTFLoader().parseAsync(model, "");
    const nodes = new Map();
    scene.traverse((node) => nodes.has(node.name) || nodes.set(node.name, node));
    return new Stage(index, nodes);
  }

  constructor(index, nodes) {
    super();
    this.index = index;
    this.background = new Color(...index.background);
    const made = new Map();
    const copy = (node) => {
      const meshes = made.has(node) ? made.get(node).map((mesh) => mesh.clone()) : simplified(nodes.get(node));
      made.set(node, meshes);
      const group = new Group();
      for (const mesh of meshes) group.add(mesh);
      return group;
    };
    this.figures = new Map(Object.entries(index.actors).map(([role, { node }]) => [role, new Figure(nodes.get(node))]));
    this.props = new Map(index.things.filter((thing) => thing.prop).map((thing) => [thing.prop, new Group()]));
    this.things = index.things.map((thing) => ({ ...thing, object: copy(thing.node) }));
    for (const { object, role, prop } of this.things) {
      if (role) this.figures.get(role).wear(object);
      else (this.props.get(prop) ?? this).add(object);
    }
    this.digits = index.cards.map(copy);
    this.cards = new Group();
    this.lights = new Lights(index);
    this.add(this.lights, this.cards, ...this.figures.values(), ...this.props.values());
  }

  /** A setting that the scenery does not have yet leaves the last one standing. */
  set(setting) {
    const known = this.things.some((thing) => Object.hasOwn(thing.places, setting));
    setting = known ? setting : (this.setting ?? Object.keys(this.things[0]?.places ?? {})[0]);
    if (setting === this.setting) return;
    this.setting = setting;
    for (const thing of this.things) {
      thing.place = thing.places[setting] && new Matrix4().set(...thing.places[setting]);
      if (!thing.place || thing.role) continue;
      thing.object.matrixAutoUpdate = false;
      thing.object.matrix.copy(thing.place);
      for (const mesh of thing.object.children) {
        mesh.castShadow = thing.curtain || (!mesh.material.transparent && mesh.geometry.boundingBox.clone().applyMatrix4(thing.place).max.z < SHADING);
      }
    }
  }

  show(frame, { cues, speech }, joints) {
    this.set(cues.setting);
    for (const [role, figure] of this.figures) figure.pose(frame.actors.get(role), joints);
    for (const [slug, object] of this.props) {
      const prop = frame.props.get(slug);
      if ((object.visible = Boolean(prop?.shown))) put(object, prop);
    }
    this.cards.clear();
    for (const card of [...frame.actors.values()].flatMap((actor) => (actor.shown ? actor.cards : []))) {
      if (!this.digits[card?.digit]) continue;
      put(this.cards.add(this.digits[card.digit].clone()).children.at(-1), card);
    }
    const width = curtainWidth(this.index, cues.curtain, frame.time);
    this.isShut = width > GATHERED + 0.1 && this.things.some((thing) => thing.curtain && thing.place);
    for (const { object, place, state_of: prop, states, curtain, door } of this.things) {
      object.visible = Boolean(place) && (!prop || states.includes(cues.props[prop]));
      if (place && curtain) object.matrix.copy(place).scale(new Vector3(width, 1, 1));
      if (place && door.length) object.matrix.makeRotationZ(this.swing(new Vector3(...door).applyMatrix4(place))).premultiply(place);
    }
    const speaker = this.figures.get(speech?.speaker);
    this.lights.show({ ...cues, setting: this.setting }, frame.time, speaker?.visible && speaker);
    this.updateMatrixWorld(true);
  }

  swing(threshold) {
    const distances = this.cast.map((figure) => figure.bounds.center.distanceTo(threshold));
    return SWING[0] * (1 - MathUtils.smoothstep(Math.min(9, ...distances), SWING[1], SWING[2]));
  }

  get cast() {
    return [...this.figures.values()].filter((figure) => figure.visible);
  }

  /** How much of the way between two points is clear of the set, from 0 to 1. */
  clearance(from, to) {
    const length = from.distanceTo(to);
    const solid = this.things.filter((thing) => thing.object.visible && !thing.role && !thing.prop).map((thing) => thing.object);
    const [hit] = new Raycaster(from, to.clone().sub(from).normalize(), 0, length).intersectObjects(solid);
    return hit ? hit.distance / length : 1;
  }

  dispose() {
    this.traverse((object) => {
      for (const held of [object.geometry, object.userData.fine, object.userData.coarse, object.skeleton, object.material?.map, object.shadow]) held?.dispose();
    });
  }
}
