// What the sky and the land both draw with.

import type { Color, Conditions } from "sereno-web";

/** One frame of the picture. Sizes are in CSS pixels. */
export interface View {
  readonly pen: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  readonly now: Conditions;
  readonly seconds: number;
  /** The colour of the air at the horizon, which distant things fade into. */
  readonly haze: Color;
}

export const BLACK: Color = [0, 0, 0];
export const WHITE: Color = [1, 1, 1];

export function mix(from: Color, to: Color, share: number): Color {
  const at = (channel: 0 | 1 | 2) => from[channel] + (to[channel] - from[channel]) * share;
  return [at(0), at(1), at(2)];
}

export function css(color: Color, alpha = 1): string {
  return `rgb(${color.map((value) => Math.round(255 * value)).join(" ")} / ${alpha.toFixed(3)})`;
}

/** A fixed number from 0 to 1 for each trait of each star, drop or tree. */
export function scatter(item: number, trait: number): number {
  return wrap(Math.sin(item * 127.1 + trait * 311.7) * 43758.5453);
}

export function wrap(value: number): number {
  return value - Math.floor(value);
}

/** Fills the whole view from top to bottom. */
export function wash({ pen, width, height }: View, stops: [at: number, color: string][]): void {
  const gradient = pen.createLinearGradient(0, 0, 0, height);
  for (const [at, color] of stops) gradient.addColorStop(at, color);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, width, height);
}
