// Programs' pictures: on a screen's rectangle, or cast onto a face from the front. See rehearsal/pictures.py.

import { BufferAttribute, BufferGeometry, DoubleSide, MathUtils, Mesh, MeshBasicMaterial, SRGBColorSpace, SkinnedMesh, Texture, Vector3 } from "../three/three.module.js";

const [LINE_END, OFF_THE_SKIN] = [10, 0.003]; // a byte; metres toward the eye
const SHARED = ["position", "skinIndex", "skinWeight"];
const attribute = (values, size) => new BufferAttribute(Float32Array.from(values), size);

/** From -1 to 1 across and up a rectangle, to a place in its picture, whose first row is the top. */
const spot = (x, y) => [(1 + x) / 2, (1 - y) / 2];

function onScreen(corners, material) {
  const geometry = new BufferGeometry().setIndex([0, 1, 2, 0, 2, 3]);
  geometry.setAttribute("position", attribute(corners.flat(), 3));
  geometry.setAttribute("uv", attribute([spot(-1, -1), spot(1, -1), spot(1, 1), spot(-1, 1)].flat(), 2));
  return new Mesh(geometry, material);
}

/** A second skin, within an oval whose edge fades out. It shares the first one's points, and so its expressions. */
function onFace(corners, material, skin) {
  const { index, attributes } = skin.userData.fine;
  const [[left, front, bottom], , [right, , top]] = corners;
  const [wide, high] = [(right - left) / 2, (top - bottom) / 2];
  const [uv, colour, point] = [[], [], new Vector3()];
  for (let vertex = 0; vertex < attributes.position.count; vertex++) {
    point.fromBufferAttribute(attributes.position, vertex).applyMatrix4(skin.bindMatrix);
    const [x, y, behind] = [(point.x - left) / wide - 1, (point.z - bottom) / high - 1, (point.y - front) / wide];
    const depth = 1.9 + Math.min(y, 0); // to the ears, and short of the throat
    uv.push(...spot(x, y));
    colour.push(1, 1, 1, MathUtils.clamp((1 - Math.hypot(x, y)) * 5, 0, 1) * MathUtils.clamp((depth - behind) * 3, 0, 1) * (behind > -0.6));
  }
  const covered = [];
  for (let at = 0; at < (index?.count ?? 0); at += 3) {
    const triangle = index.array.slice(at, at + 3);
    if (triangle.some((vertex) => colour[4 * vertex + 3])) covered.push(...triangle);
  }
  const geometry = new BufferGeometry().setIndex(covered);
  for (const name of SHARED) geometry.setAttribute(name, attributes[name]);
  geometry.setAttribute("uv", attribute(uv, 2)).setAttribute("color", attribute(colour, 4));
  const mesh = new SkinnedMesh(geometry, material);
  mesh.bind(skin.skeleton, skin.bindMatrix);
  mesh.boundingSphere = skin.boundingSphere;
  return mesh;
}

class Shown {
  constructor(surface, corners, face) {
    Object.assign(this, { surface, corners, face, meshes: [] });
    this.material = new MeshBasicMaterial({ transparent: true, depthWrite: false, vertexColors: face, toneMapped: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 });
    if (!face) return;
    this.material.side = DoubleSide; // as brows and lashes are
    this.material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace("#include <project_vertex>", `$&\ngl_Position = projectionMatrix * vec4(mvPosition.xyz - normalize(mvPosition.xyz) * ${OFF_THE_SKIN}, 1.0);`);
    };
  }

  /** The picture fills the rectangle, and loses what does not fit. */
  paint(bitmap) {
    this.forgetPicture();
    const [first, right, , above] = this.corners.map((corner) => new Vector3(...corner));
    const wider = bitmap.width / bitmap.height / (first.distanceTo(right) / first.distanceTo(above));
    const map = (this.material.map = Object.assign(new Texture(bitmap), { colorSpace: SRGBColorSpace, flipY: false, needsUpdate: true }));
    map.center.set(0.5, 0.5);
    map.repeat.set(Math.min(1 / wider, 1), Math.min(wider, 1));
  }

  hang(stage) {
    if (stage === this.stage) return;
    this.takeDown();
    this.stage = stage;
    if (!this.face) return stage.add((this.meshes[0] = onScreen(this.corners, this.material)));
    // Hair and hats, which have no expressions, stay in front of it.
    const skins = (stage.figures.get(this.surface)?.meshes ?? []).filter((mesh) => mesh.skeleton);
    const faces = skins.filter((mesh) => mesh.userData.face);
    for (const skin of faces.length ? faces : skins) this.meshes.push(skin.add(onFace(this.corners, this.material, skin)).children.at(-1));
  }

  takeDown() {
    for (const mesh of this.meshes.splice(0)) {
      for (const name of this.face ? SHARED : []) mesh.geometry.deleteAttribute(name); // or the skin would lose them too
      mesh.removeFromParent().geometry.dispose();
    }
  }

  forgetPicture() {
    this.material.map?.image.close();
    this.material.map?.dispose();
  }
}

export class Pictures {
  constructor(feed) {
    this.shown = new Map(); // by surface
    // Decoding takes a while, and what arrives meanwhile keeps its order.
    let done = Promise.resolve();
    const inTurn = (work) => (detail) => (done = done.then(() => work(detail)).catch(() => {}));
    feed.on("picture", inTurn((buffer) => this.receive(new Uint8Array(buffer))));
    const ask = inTurn(() => feed.inside && feed.send({ type: "pictures" }));
    for (const moment of ["inside", "pictures"]) feed.on(moment, ask);
    ask();
    feed.on("closed", inTurn(() => [...this.shown.keys()].forEach((surface) => this.remove(surface))));
  }

  async receive(bytes) {
    const end = bytes.indexOf(LINE_END);
    const { surface, corners, face } = JSON.parse(new TextDecoder().decode(bytes.subarray(1, end)));
    if (end + 1 === bytes.length) return this.remove(surface);
    const bitmap = await createImageBitmap(new Blob([bytes.subarray(end + 1)]), { premultiplyAlpha: "none" });
    if (`${this.shown.get(surface)?.corners}` !== `${corners}`) {
      this.remove(surface);
      this.shown.set(surface, new Shown(surface, corners, face));
    }
    this.shown.get(surface).paint(bitmap);
  }

  remove(surface) {
    this.shown.get(surface)?.takeDown();
    this.shown.get(surface)?.forgetPicture();
    this.shown.delete(surface);
  }

  /** Before each drawing. A figure with a picture is always drawn fine, or the picture would sink into it. */
  hang(stage, fine) {
    for (const shown of this.shown.values()) {
      shown.hang(stage);
      if (shown.face) fine.add(stage.figures.get(shown.surface));
    }
  }
}
