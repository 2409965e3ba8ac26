// How effects are written and spaced: as they are, as ratios, or as lifts or rates in per cent.
/** @import {Axis, Spacing} from "./axis.js" */
/** @import {Sample} from "./sample.js" */
/** @import {Columns, Fit} from "./types.js" */
import { linearAxis, percentAxis, ratioAxis, withPerCent } from "./axis.js";
import { measured } from "./format.js";

/**
 * @typedef {object} Scale
 * @property {string} noun
 * @property {boolean} compounds whether effects multiply
 * @property {(value: number) => number} toAdditive to the scale on which the service analyses
 * @property {(value: number) => number} fromAdditive
 * @property {(value: number) => number} slope of `fromAdditive` where it gives this value
 * @property {(value: number, error: number) => string} text
 * @property {(value: number, error: number) => string} [spreadText] for an sd, if not as `text`
 * @property {(label: string, values: number[], spacing: Spacing) => Axis} axis
 */

/** @type {Scale["text"]} */
const inPerCent = (value, error) => `${measured(100 * value, 100 * error)}%`;

/** @type {Scale} */
const PLAIN = {
  noun: "Effect",
  compounds: false,
  toAdditive: (value) => value,
  fromAdditive: (value) => value,
  slope: () => 1,
  text: measured,
  axis: linearAxis,
};

/** @type {Record<string, Scale>} */
const NAMED = {
  log: { ...PLAIN, noun: "Log ratio" },
  ratio: {
    noun: "Ratio",
    compounds: true,
    toAdditive: Math.log,
    fromAdditive: Math.exp,
    slope: (value) => value,
    text: (value, error) => measured(value, Math.min(error, value)),
    spreadText: measured,
    axis: ratioAxis,
  },
  lift: {
    noun: "Lift",
    compounds: true,
    toAdditive: Math.log1p,
    fromAdditive: Math.expm1,
    slope: (value) => 1 + value,
    text: (value, error) => inPerCent(value, error).replace(/^(?=.*[1-9])\d/, "+$&"),
    spreadText: inPerCent,
    axis: percentAxis,
  },
  rate: {
    noun: "Rate",
    compounds: false,
    toAdditive: (value) => Math.log(value / (1 - value)),
    fromAdditive: (value) => 1 / (1 + Math.exp(-value)),
    slope: (value) => value * (1 - value),
    text: inPerCent,
    axis: percentAxis,
  },
};

/**
 * For a column of percentages, whose results come back as they were typed.
 * @type {Scale}
 */
const PERCENTAGES = {
  ...PLAIN,
  text: (value, error) => `${measured(value, error)}%`,
  axis: (...settings) => withPerCent(linearAxis(...settings)),
};

/**
 * @param {Fit} fit
 * @param {Sample} sample
 */
export function scaleOf({ scale, input }, { headers, rows }) {
  if (scale) return NAMED[scale];
  const column = headers.indexOf(input.estimate);
  return rows.some((cells) => cells[column]?.endsWith("%")) ? PERCENTAGES : PLAIN;
}

/**
 * Writes values, and intervals, to the digits that an interval of this width warrants. A limit
 * that is too large for a number arrives as null.
 * @param {Scale} scale
 * @param {number} width
 */
export function writer(scale, width) {
  /** @param {(number | null)[]} values */
  return (...values) =>
    values
      .map((value, at) => (value === null ? ["–", "∞"][at] : scale.text(value, width / 4)))
      .join(" to ");
}

/**
 * All of a row's values get the same digits. Its narrower interval sets them, within reason.
 * @param {{scale: Scale, columns: Columns}} analysis
 * @param {number} row
 */
export function rowWriter({ scale, columns }, row) {
  const ordinary = Number(columns.ci_upper[row]) - Number(columns.ci_lower[row]);
  const own = Number(columns.upper[row]) - Number(columns.lower[row]);
  return writer(scale, Math.max(ordinary / 10, Math.min(ordinary, own || ordinary)));
}

/**
 * @param {Scale} scale
 * @param {{estimate: number, lower: number, upper: number}} value
 */
export function withLimits(scale, { estimate, lower, upper }) {
  const write = writer(scale, upper - lower);
  return `${write(estimate)} (${write(lower, upper)})`;
}
