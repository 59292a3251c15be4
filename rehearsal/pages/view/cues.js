// What the lights and the curtain show at any moment, as addon/playing/stage_cues.py has it for Blender.

export const GATHERED = 0.25; // the width of an open curtain's half

/** A fade starts from wherever the one before has got to. */
function moment(fades, now, stateOf, between) {
  let state = stateOf("");
  fades.forEach(([start, name, seconds], number) => {
    if (start > now) return;
    const elapsed = Math.min(fades[number + 1]?.[0] ?? now, now) - start;
    state = elapsed >= seconds ? stateOf(name) : between(state, stateOf(name), elapsed / seconds);
  });
  return state;
}

/** A channel's red, green and blue, each times its level. */
export function glow(index, channel, fades, now) {
  const { level, color } = index.channels[channel];
  const stateOf = (look) => {
    const [strength, ...tint] = index.looks[look]?.[channel] ?? [level, ...color];
    return tint.map((value) => value * strength);
  };
  return moment(fades, now, stateOf, (from, to, share) => from.map((value, at) => value + (to[at] - value) * share));
}

export function curtainWidth(index, fades, now) {
  const stateOf = (name) => ({ open: GATHERED, close: 1 })[name] ?? index.curtain;
  return moment(fades, now, stateOf, (from, to, share) => from + (to - from) * share ** 2 * (3 - 2 * share));
}
