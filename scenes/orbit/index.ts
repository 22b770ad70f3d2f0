import { defineScene, Rotation, radians, TAU, vec } from "motionsim";
import { fade } from "../shared/color.js";
import { drawAt, drawCaption, figure, labelsParam, MARGIN, xParam, yParam } from "../shared/figure.js";
import { label } from "../shared/label.js";
import { fonts, palette } from "../shared/palette.js";
import { dashedLine, disc, halo, line, polygon, ring } from "../shared/shapes.js";
import { drawShip } from "../shared/ship.js";
import { speedParam, turnPeriod } from "../shared/turning.js";
import { drawPlanet, PLANET_REACH } from "./planet.js";

const COLORS = [palette.sky, palette.mint, palette.violet];

/** A ship's wake: radians of its orbit, and the number of pieces that it fades in. */
const WAKE = { angle: 1.5, pieces: 30 };

export default defineScene({
  ...figure,
  description: "Three ships circle a planet by coordinate rotation",
  duration: 12,
  params: {
    speed: speedParam(2),
    centreX: xParam(275, "The planet"),
    centreY: yParam(200, "The planet"),
    planet: { default: 32, min: 4, max: 100, help: "Radius of the planet" },
    x1: xParam(375, "Where the first ship starts"),
    y1: yParam(80, "Where the first ship starts"),
    x2: xParam(310, "Where the second ship starts"),
    y2: yParam(320, "Where the second ship starts"),
    x3: xParam(185, "Where the third ship starts"),
    y3: yParam(175, "Where the third ship starts"),
    labels: labelsParam,
  },
  period: turnPeriod,
  init: ({ params }) => ({
    centre: { x: params.centreX, y: params.centreY },
    rotation: new Rotation(radians(params.speed)),
    ships: [
      { x: params.x1, y: params.y1 },
      { x: params.x2, y: params.y2 },
      { x: params.x3, y: params.y3 },
    ],
  }),
  step(state) {
    state.ships = state.ships.map((ship) => state.rotation.turn(ship, state.centre));
  },
  prepare({ params, paint, random }) {
    const reach = params.planet * PLANET_REACH;
    return paint(2 * reach, 2 * reach, (ctx) =>
      drawAt(ctx, { x: reach, y: reach }, () => drawPlanet(ctx, params.planet, random)),
    );
  },
  backdrop(ctx, { params, random, width, height }) {
    for (let count = 0; count < 220; count++) {
      const star = { x: random() * width, y: random() * height };
      const brightness = random() ** 3;
      const color = random.pick([palette.paper, palette.paper, palette.sky, palette.amber]);
      const underText = params.labels && star.x < 190 && Math.min(star.y, height - star.y) < 68;
      if (underText) continue;
      if (brightness > 0.8) halo(ctx, star, 5, color, 0.4);
      disc(ctx, star, 0.4 + 0.6 * brightness, fade(color, 0.25 + 0.6 * brightness));
    }
    if (!params.labels) return;
    drawCaption(ctx, "Orbit", `θ = ${params.speed}°`);
    label(ctx, "x' = x cos θ − y sin θ", MARGIN, height - 45, { font: fonts.figures(11.5) });
    label(ctx, "y' = y cos θ + x sin θ", MARGIN, height - 28, { font: fonts.figures(11.5) });
  },
  draw(ctx, { ships, centre, rotation }, { alpha, prepared: planet }) {
    const direction = rotation.angle < 0 ? -1 : 1;
    const places = ships.map((ship) => vec.rotate(ship, (alpha - 1) * rotation.angle, centre));
    const wakeStep = new Rotation((direction * WAKE.angle) / WAKE.pieces);

    polygon(ctx, places, fade(palette.sky, 0.06));
    line(ctx, [...places, places[0]], fade(palette.paper, 0.45));
    for (const [index, place] of places.entries()) {
      ring(ctx, centre, vec.distance(place, centre), fade(COLORS[index], 0.2));
      dashedLine(ctx, [place, centre], COLORS[index]);
      let point = place;
      for (let piece = 0; piece < WAKE.pieces; piece++) {
        const freshness = 1 - piece / WAKE.pieces;
        point = wakeStep.turnBack(point, centre);
        disc(ctx, point, 0.6 + 1.5 * freshness, fade(COLORS[index], freshness));
      }
    }
    ctx.drawImage(planet, centre.x - planet.width / 2, centre.y - planet.height / 2);
    for (const [index, place] of places.entries()) {
      const angle = vec.angle(vec.sub(place, centre)) + (direction * TAU) / 4;
      drawShip(ctx, { ...place, angle }, COLORS[index], 18);
    }
  },
});
