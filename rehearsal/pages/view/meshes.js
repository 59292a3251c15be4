// Makes the model's meshes cheap to draw: one call for each thing, a coarse form for far off, and faces.

import { BufferAttribute, BufferGeometry, DoubleSide, FrontSide, Mesh, MeshStandardMaterial, SkinnedMesh } from "../three/three.module.js";
import { mergeGeometries } from "../three/BufferGeometryUtils.js";
import { POOL } from "./lights.js";

const SHINIEST = 0.55; // a true metal would be black, with no room to mirror
const STIRRED = 0.004; // a face unit's least change that is worth showing

/** Colour, roughness, metal and glow come with each vertex. Bounced light fades beyond the stage, so the house is dark. */
function plainMaterial(side) {
  const material = new MeshStandardMaterial({ vertexColors: true, side });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.pool = POOL;
    shader.vertexShader = `attribute vec3 finish;\nvarying vec3 vFinish;\n${shader.vertexShader}`.replace("#include <color_vertex>", "$&\nvFinish = finish;");
    shader.fragmentShader = `varying vec3 vFinish;\nuniform float pool;\n${shader.fragmentShader}`
      .replace("#include <emissivemap_fragment>", "roughnessFactor = vFinish.x; metalnessFactor = vFinish.y; totalEmissiveRadiance = diffuseColor.rgb * vFinish.z;")
      .replace("#include <lights_fragment_end>", "irradiance *= 1.0 - 0.88 * smoothstep(0.6, 1.3, length(vViewPosition + (viewMatrix * vec4(0, 0.5, 1, 1)).xyz) / pool);\n$&");
  };
  return material;
}

const PLAIN = new Map([FrontSide, DoubleSide].map((side) => [side, plainMaterial(side)]));
const isPlain = (material) => !(material.map || material.emissiveMap || material.transparent || material.alphaTest);

function filled(count, size, valueOf) {
  const values = new Float32Array(count * size);
  for (let vertex = 0; vertex < count; vertex++) for (let axis = 0; axis < size; axis++) values[vertex * size + axis] = valueOf(vertex, axis);
  return new BufferAttribute(values, size);
}

function painted({ geometry, material }) {
  const { position, normal, color, skinIndex, skinWeight } = geometry.attributes;
  const paint = material.color.toArray();
  const glow = (Math.max(...material.emissive.toArray()) * material.emissiveIntensity) / Math.max(...paint, 0.01);
  const finish = [material.roughness, Math.min(material.metalness, SHINIEST), glow];
  const made = new BufferGeometry().setIndex(geometry.index ?? [...Array(position.count).keys()]);
  for (const [name, source] of Object.entries({ position, normal, skinIndex, skinWeight })) {
    if (source) made.setAttribute(name, filled(position.count, source.itemSize, (vertex, axis) => source.getComponent(vertex, axis)));
  }
  if (!normal) made.computeVertexNormals();
  made.setAttribute("color", filled(position.count, 3, (vertex, axis) => paint[axis] * (color?.getComponent(vertex, axis) ?? 1)));
  return made.setAttribute("finish", filled(position.count, 3, (_, axis) => finish[axis]));
}

/** A face unit moves few vertices, and few units act at once, so this costs less than the graphics card's way. */
class Face {
  constructor(geometry, parts) {
    this.position = geometry.attributes.position;
    this.rest = this.position.array.slice();
    this.units = new Map();
    let first = 0;
    for (const part of parts) {
      for (const [name, number] of Object.entries(part.morphTargetDictionary ?? {})) {
        if (!this.units.has(name)) this.units.set(name, { weight: 0, places: [], shifts: [] });
        const { places, shifts } = this.units.get(name);
        const target = part.geometry.morphAttributes.position[number];
        for (let at = 0; at < 3 * target.count; at++) {
          const shift = target.getComponent(Math.floor(at / 3), at % 3);
          if (Math.abs(shift) < 1e-5) continue;
          places.push(first + at);
          shifts.push(shift);
        }
      }
      first += 3 * part.geometry.attributes.position.count;
    }
  }

  show(names, weights) {
    const units = names.map((name) => this.units.get(name));
    if (!units.some((unit, number) => unit && Math.abs(unit.weight - weights[number]) > STIRRED)) return;
    const values = this.position.array;
    values.set(this.rest);
    units.forEach((unit, number) => {
      if (!unit || (unit.weight = weights[number]) < STIRRED) return;
      const { places, shifts, weight } = unit;
      for (let at = 0; at < places.length; at++) values[places[at]] += shifts[at] * weight;
    });
    this.position.needsUpdate = true;
  }
}

/** Far fewer triangles, between one vertex for each colour in each cell of `grain` metres. */
export function coarsened(geometry, grain) {
  const { position, skinIndex } = geometry.attributes;
  const cells = new Map();
  const cell = (value) => Math.round(value / grain);
  const standIns = Array.from({ length: position.count }, (_, vertex) => {
    const key = `${cell(position.getX(vertex))} ${cell(position.getY(vertex))} ${cell(position.getZ(vertex))} ${geometry.userData.parts[vertex]} ${skinIndex.getX(vertex)}`;
    if (!cells.has(key)) cells.set(key, vertex);
    return cells.get(key);
  });
  const corners = geometry.index.array;
  const kept = [];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [standIns[corners[at]], standIns[corners[at + 1]], standIns[corners[at + 2]]];
    if (a !== b && b !== c && a !== c) kept.push(a, b, c);
  }
  const coarse = new BufferGeometry().setIndex(kept);
  coarse.attributes = geometry.attributes;
  return coarse;
}

/** A node of the model as a few meshes. Each may have a `face` in its userData. */
export function simplified(node) {
  const groups = new Map();
  node.traverse((part) => {
    if (!part.isMesh) return;
    const material = isPlain(part.material) ? PLAIN.get(part.material.side) : part.material;
    groups.set(material, [...(groups.get(material) ?? []), part]);
  });
  return [...groups].flatMap(([material, parts]) => {
    if (isPlain(material)) return [rebuilt(mergeGeometries(parts.map(painted)), material, parts)];
    material.metalness = Math.min(material.metalness, SHINIEST);
    return parts.map((part) => {
      const geometry = part.geometry.clone();
      const { position } = geometry.attributes;
      geometry.morphAttributes = {};
      geometry.setAttribute("position", filled(position.count, 3, (vertex, axis) => position.getComponent(vertex, axis)));
      return rebuilt(geometry, material, [part]);
    });
  });
}

function rebuilt(geometry, material, parts) {
  const [{ skeleton, bindMatrix }] = parts;
  const mesh = new (skeleton ? SkinnedMesh : Mesh)(geometry, material);
  if (skeleton) mesh.bind(skeleton, bindMatrix);
  if (parts.some((part) => part.morphTargetDictionary)) mesh.userData.face = new Face(geometry, parts);
  if (skeleton && isPlain(material)) geometry.userData.parts = parts.flatMap((part, number) => Array(part.geometry.attributes.position.count).fill(number));
  geometry.computeBoundingBox();
  mesh.receiveShadow = true;
  return mesh;
}
