// Axes: where the ticks go, what they say, and how far along a value lies.
import { count, number, tick } from "./format.js";

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {{value: number, text: string}[]} ticks
 * @property {(value: number) => number} share 0 at the axis's start and 1 at its end
 * @property {boolean} [named] its ticks name rows, and so need no grid lines
 */

/**
 * About how many ticks, the room beyond the values as a share of their range, and whether ticks are
 * whole numbers.
 * @typedef {{ticks?: number, padding?: number, whole?: boolean}} Spacing
 */

/**
 * The nearest of 1, 2 and 5 times a power of ten.
 * @param {number} rough
 */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  const leading = rough / power;
  return power * (leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7 ? 5 : 10);
}

/**
 * @param {string} label
 * @param {number[]} values that the axis must span
 * @param {Spacing} spacing
 * @returns {Axis}
 */
export function linearAxis(label, values, { ticks = 5, padding = 0, whole = false } = {}) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = most > least ? padding * (most - least) : Math.abs(most) / 2 || 1;
  const [start, end] = [least - room, most + room];
  const step = Math.max(whole ? 1 : 0, roundStep((end - start) / ticks));
  const first = Math.ceil(start / step - 1e-9);
  const length = Math.floor(end / step + 1e-9) - first + 1;
  const marks = Array.from({ length }, (_, index) => (first + index) * step);
  return {
    label,
    ticks: marks.map((value) => ({ value, text: tick(value, step) })),
    share: (value) => (value - start) / (end - start),
  };
}

/** @param {Axis} axis */
export const withPerCent = (axis) => ({
  ...axis,
  ticks: axis.ticks.map(({ value, text }) => ({ value, text: `${text}%` })),
});

/**
 * @param {string} label
 * @param {number[]} values as shares of 1
 * @param {Spacing} spacing
 * @returns {Axis}
 */
export function percentAxis(label, values, spacing) {
  const hundredths = values.map((value) => 100 * value);
  const { ticks, share } = withPerCent(linearAxis(label, hundredths, spacing));
  return {
    label,
    ticks: ticks.map(({ value, text }) => ({ value: value / 100, text })),
    share: (value) => share(100 * value),
  };
}

/**
 * Ticks at 1, 2 and 5 in each decade, or at even powers of ten if there are many decades.
 * @param {Axis} logs
 * @param {number} least
 * @param {number} most
 */
function ratioTicks(logs, least, most) {
  const decades = [0, 1, 2, 3].map((step) => 10 ** (Math.floor(least) + step));
  const values =
    most - least < 3
      ? decades.flatMap((decade) => [decade, 2 * decade, 5 * decade])
      : logs.ticks
          .map(({ value }) => value)
          .filter(Number.isInteger)
          .map((power) => 10 ** power);
  return values.map((value) => ({ value, text: number(value) }));
}

/**
 * Logarithmic, so that a halving is as long as a doubling. A short range has evenly spaced numbers.
 * @param {string} label
 * @param {number[]} values
 * @param {Spacing} spacing
 * @returns {Axis}
 */
export function ratioAxis(label, values, spacing) {
  const logs = values.map(Math.log10).filter(Number.isFinite);
  const [least, most] = [Math.min(...logs), Math.max(...logs)];
  const axis = linearAxis(label, logs, spacing);
  const share = (/** @type {number} */ value) => axis.share(Math.log10(value));
  const ticks =
    most - least < 0.7 ? linearAxis(label, values, spacing).ticks : ratioTicks(axis, least, most);
  return { label, share, ticks: ticks.filter(({ value }) => Math.floor(share(value)) === 0) };
}

/**
 * From 0, by square roots, so that low tails show beside a tall peak.
 * @param {string} label
 * @param {number} end
 * @returns {Axis}
 */
export function rootAxis(label, end) {
  const marks = [0, ...[0.02, 0.15, 0.6].map((part) => roundStep(part * end))];
  return {
    label,
    ticks: marks.map((value) => ({ value, text: number(value) })),
    share: (value) => Math.sqrt(value / end),
  };
}

/**
 * From 1 to `end`, with a tick at each power of ten, and at 3 and 30 if it is short.
 * @param {string} label
 * @param {number} end
 * @returns {Axis}
 */
export function logAxis(label, end) {
  const powers = Array.from({ length: Math.log10(end) + 1 }, (_, power) => 10 ** power);
  const marks = end < 1000 ? powers.flatMap((power) => [power, 3 * power]) : powers;
  const { share } = linearAxis(label, [0, Math.log(end)], { padding: 0.03 });
  return {
    label,
    ticks: marks.filter((value) => value <= end).map((value) => ({ value, text: count(value) })),
    share: (value) => share(Math.log(value)),
  };
}

/**
 * One slot for each name, the first at the top.
 * @param {string[]} names
 * @returns {Axis}
 */
export function namedAxis(names) {
  return {
    label: "",
    named: true,
    ticks: names.map((text, value) => ({ value, text })),
    share: (value) => 1 - (value + 0.5) / names.length,
  };
}
