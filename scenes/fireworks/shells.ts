import { createParticles, type Particles, type Random, rgb } from "motionsim";
import type { Params } from "./params.js";

export const WHITE = 0xffffff;

const SPARK_FIELDS = ["vx", "vy", "life", "color", "ember", "twinkle"] as const;

/** `life` is in steps left. A spark starts as `color` and burns down to `ember`. `twinkle`, from 0 to 1,
 * sets the pace of its flicker. */
export type Sparks = Particles<(typeof SPARK_FIELDS)[number]>;

export const createSparks = (params: Params): Sparks => createParticles(params.sparks, SPARK_FIELDS);

/** What the sparks of one shell share. */
export interface Design {
  kind: "puff" | "peony" | "pistil" | "ring" | "willow";
  color: number;
  /** Factors of the parameters `speed`, and `lifeMin` and `lifeMax`. */
  power: number;
  endurance: number;
  /** Whether its sparks twinkle as they die. */
  glitters: boolean;
}

/** A main colour, the colour that it burns down to, and one that stands out against it. */
const SCHEMES = [
  [0xff2d55, 0xff7a1a, 0xffd37a],
  [0x2e9bff, 0x7a4dff, 0xffc24b],
  [0xffa726, 0xff4b1f, 0x55b9ff],
  [0xa855ff, 0xff3d9a, 0x4fe0b0],
  [0x19e68c, 0x18b4ff, 0xff6bb5],
  [0xff3dbb, 0x8a4dff, 0x7fe3ff],
  [0x22d3ff, 0x2effb0, 0xff6b5e],
];
const WILLOW_SCHEME = [0xffb648, 0xff6a1a, 0xffe2a8];
/** Shells come in this order; its length shares no factor with that of SCHEMES, so each kind meets each colour. */
const PROGRAMME = ["pistil", "peony", "willow", "pistil", "ring", "pistil", "peony", "pistil", "ring"] as const;

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Fills `sparks` for the show's shell number `serial`. */
export function packShell(sparks: Sparks, serial: number, params: Params, random: Random): Design {
  return params.shells === "classic" ? packPuff(sparks, params, random) : packFestive(sparks, serial, params, random);
}

function addSpark(
  sparks: Sparks,
  design: Design,
  params: Params,
  random: Random,
  vx: number,
  vy: number,
  color: number,
  ember: number,
): void {
  const life = Math.ceil(random.int(params.lifeMin, params.lifeMax) * design.endurance);
  // Exactly the share asked for, spread evenly through the shell.
  const isWhite = Math.floor((sparks.count + 1) * params.white) > Math.floor(sparks.count * params.white);
  sparks.add({
    x: 0,
    y: 0,
    vx,
    vy,
    life,
    color: isWhite ? WHITE : color,
    ember: isWhite ? WHITE : ember,
    twinkle: random(),
  });
}

function packPuff(sparks: Sparks, params: Params, random: Random): Design {
  const color = rgb(random.int(155, 254), random.int(0, 254), random.int(0, 254));
  const design: Design = { kind: "puff", color, power: 1, endurance: 1, glitters: false };
  while (sparks.count < sparks.capacity) {
    const [direction, speed] = [random.range(0, 6.28), random.range(0, params.speed)];
    addSpark(sparks, design, params, random, speed * Math.cos(direction), speed * Math.sin(direction), color, color);
  }
  return design;
}

function packFestive(sparks: Sparks, serial: number, params: Params, random: Random): Design {
  const kind = PROGRAMME[serial % PROGRAMME.length];
  const [color, ember, accent] = kind === "willow" ? WILLOW_SCHEME : SCHEMES[serial % SCHEMES.length];
  const design: Design = {
    kind,
    color,
    power: kind === "peony" ? random.range(0.7, 0.9) : random.range(0.85, 1.05),
    endurance: kind === "willow" ? 1.35 : random.range(0.9, 1.05),
    glitters: kind === "willow" || random.chance(0.4),
  };
  const [roll, pitch] = [random.angle(), random.range(0.9, 1.25)];
  const [cosRoll, sinRoll, cosPitch, sinPitch] = [Math.cos(roll), Math.sin(roll), Math.cos(pitch), Math.sin(pitch)];

  /** Sparks spread evenly over a sphere, or over its equator when `thickness` is 0, and seen from the side. */
  const addLayer = (count: number, reach: number, thickness: number, from: number, to: number) => {
    for (let i = 0; i < count; i++) {
      const z = thickness * ((2 * i + 1) / count - 1);
      const around = i * GOLDEN_ANGLE + random.range(-0.04, 0.04);
      const radius = Math.sqrt(1 - z * z);
      const [x, y] = [radius * Math.cos(around), radius * Math.sin(around) * cosPitch + z * sinPitch];
      const speed = params.speed * design.power * reach * random.range(1 - 0.1 * thickness, 1);
      addSpark(
        sparks,
        design,
        params,
        random,
        speed * (x * cosRoll - y * sinRoll),
        speed * (x * sinRoll + y * cosRoll),
        from,
        to,
      );
    }
  };
  const accented = Math.floor(sparks.capacity * (kind === "pistil" || kind === "ring" ? 0.3 : 0));
  addLayer(sparks.capacity - accented, kind === "ring" ? 0.66 : 1, 1, color, ember);
  if (kind === "ring") addLayer(accented, 1.05, 0, accent, accent);
  else addLayer(accented, 0.5, 1, accent, accent);
  return design;
}
