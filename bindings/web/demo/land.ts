// Three ridges with trees, in the season's tint.

import type { Color } from "sereno-web";

import { css, mix, scatter, type View } from "./paint.ts";

const GRASS: Color = [0.3, 0.42, 0.24];
const SNOW: Color = [0.8, 0.85, 0.92];
const NIGHT: Color = [0.02, 0.035, 0.07];
const TREE_SPACING_PX = 11;

/** From far to near. `top` is a share of the view's height. */
const RIDGES = [
  { top: 0.62, swellPx: 24, haze: 0.62, shade: 0, treePx: 0 },
  { top: 0.69, swellPx: 17, haze: 0.28, shade: 0.15, treePx: 24 },
  { top: 0.765, swellPx: 8, haze: 0.04, shade: 0.55, treePx: 44 },
];

function groundColor({ now }: View): Color {
  // Cubed, since a tint that is meant for a whole game is too faint for one hill.
  const tinted = (channel: 0 | 1 | 2) => GRASS[channel] * now.seasonTint[channel] ** 3;
  const warmth = now.seasonTint[0] - now.seasonTint[1];
  const grass: Color = [tinted(0) + 1.5 * Math.max(0, warmth), tinted(1) + 0.04, tinted(2) + 0.08];
  const ground = mix(grass, SNOW, Math.min(1, 4 * now.snowfall));
  return mix(NIGHT, ground, (0.12 + 0.88 * now.daylight) * (1 - 0.6 * now.cloudDarkness));
}

export function drawLand(view: View): void {
  const { pen, width, height, now, seconds } = view;
  const ground = groundColor(view);
  RIDGES.forEach((ridge, layer) => {
    const topAt = (x: number) =>
      ridge.top * height +
      ridge.swellPx * (Math.sin(x / 190 + 2.4 * layer) + 0.4 * Math.sin(x / 71 + 5 * layer));
    const haze = ridge.haze + (1 - ridge.haze) * now.fog * Math.sqrt(ridge.haze);
    pen.fillStyle = css(mix(mix(ground, NIGHT, ridge.shade), view.haze, haze));
    pen.beginPath();
    pen.moveTo(0, height);
    for (let x = 0; x < width + 8; x += 8) pen.lineTo(x, topAt(x));
    pen.lineTo(width + 8, height);
    for (let tree = 0; ridge.treePx > 0 && tree * TREE_SPACING_PX < width; tree++) {
      const x = (tree + scatter(tree, layer)) * TREE_SPACING_PX;
      const grove = 0.5 + 0.5 * Math.sin(x / 85 + 1.7 * layer);
      if (scatter(tree, layer + 3) > now.foliage * grove * grove * 1.4) continue;
      const tall = ridge.treePx * (0.5 + 0.5 * scatter(tree, layer + 6));
      const sway = tall * 0.1 * now.windStrength * (1 + 0.6 * Math.sin(2.2 * seconds - x / 60));
      pen.moveTo(x - 0.22 * tall, topAt(x) + 4);
      pen.lineTo(x + sway, topAt(x) - tall);
      pen.lineTo(x + 0.22 * tall, topAt(x) + 4);
    }
    pen.fill();
  });
}
