// One actor's body on the stage: its bones, its costumes, its face, and how finely it is drawn.

import { CanvasTexture, Group, Mesh, MeshBasicMaterial, PlaneGeometry, Sphere, Vector3 } from "../three/three.module.js";
import { coarsened } from "./meshes.js";

const REACH = 1.5; // metres from the hips, within which the whole body stays
const [GRAIN, FACE_GRAIN] = [0.03, 0.014]; // metres, of the coarse form
const AT_REST = new Float32Array(52);
const HIDDEN = 1e-3; // the scale of a head that the camera is inside

/** A soft patch under the feet grounds an actor even where no lamp throws a shadow. */
const PATCH = (() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  const shade = pen.createRadialGradient(32, 32, 4, 32, 32, 32);
  shade.addColorStop(0, "#00000070");
  shade.addColorStop(1, "#00000000");
  pen.fillStyle = shade;
  pen.fillRect(0, 0, 64, 64);
  const material = new MeshBasicMaterial({ map: new CanvasTexture(canvas), transparent: true, depthWrite: false });
  return new Mesh(new PlaneGeometry(0.85, 0.85), material);
})();

export class Figure extends Group {
  constructor(armature) {
    super();
    this.bones = {}; // by joint
    armature.traverse((bone) => (this.bones[bone.name.slice(armature.name.length + 1)] = bone));
    armature.remove(...armature.children.filter((child) => child !== this.bones.Hips)); // the meshes as they came
    this.meshes = [];
    this.bounds = new Sphere(new Vector3(), REACH);
    this.head = new Vector3();
    this.gaze = new Vector3(); // where the face points
    this.heading = 0;
    this.patch = PATCH.clone();
    this.add(armature, this.patch);
  }

  wear(costume) {
    for (const mesh of costume.children) {
      [mesh.boundingSphere, mesh.userData.fine, mesh.castShadow] = [this.bounds, mesh.geometry, true];
      this.meshes.push(mesh);
    }
    this.add(costume);
  }

  pose(actor, joints) {
    this.visible = Boolean(actor?.shown);
    if (!this.visible) return;
    const turns = actor.rotations;
    joints.forEach((joint, number) => this.bones[joint].quaternion.set(turns[4 * number + 1], turns[4 * number + 2], turns[4 * number + 3], turns[4 * number]));
    this.bones.Hips.position.fromArray(actor.root);
    this.bounds.center.fromArray(actor.root);
    this.patch.position.set(actor.root[0], actor.root[1], actor.position[2] + 0.02);
    this.bones.Head.getWorldPosition(this.head);
    this.gaze.set(0, -1, 0).transformDirection(this.bones.Head.matrixWorld);
    [this.heading, this.weights] = [actor.heading, actor.face];
  }

  finish({ whole, lively, headless }, units) {
    this.bones.Head.scale.setScalar(headless ? HIDDEN : 1);
    for (const mesh of this.meshes.filter((one) => one.parent.visible)) {
      const own = mesh.userData;
      mesh.geometry = whole || !own.fine.userData.parts ? own.fine : (own.coarse ??= coarsened(own.fine, own.face ? FACE_GRAIN : GRAIN));
      own.face?.show(units, lively ? this.weights : AT_REST);
    }
  }
}
