// Numbers as a reader wants them. The CSV download keeps every digit.

/** @param {string} text */
const withMinus = (text) => text.replaceAll("-", "−");

/** @param {number} value */
const magnitude = (value) => Math.floor(Math.log10(Math.abs(value)) + 1e-9);

/**
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return withMinus((Number(value.toFixed(decimals)) + 0).toLocaleString("en", digits));
}

/**
 * @param {number | null} value
 * @param {number} digits significant ones
 */
export function number(value, digits = 3) {
  if (value === null) return "–";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  if (size === 0) return "0";
  if (size < 1e-4 || size >= 1e7) return withMinus(rounded.toExponential().replace("+", ""));
  return withMinus(rounded.toLocaleString("en", { maximumSignificantDigits: digits }));
}

/**
 * A value down to the second digit of its uncertainty, as in 1,004.40 for an error of 0.1.
 * @param {number} value
 * @param {number} error
 */
export function measured(value, error) {
  if (!(error > 0 && Number.isFinite(error))) return number(value);
  const decimals = 1 - magnitude(error);
  if (decimals <= 6 && Math.abs(value) < 1e7) return fixed(value, Math.max(0, decimals));
  return number(value, Math.max(2, Math.min(15, magnitude(value) + 1 + decimals)));
}

/**
 * The ticks of one axis share their decimals, as in 0.78, 0.80, 0.82.
 * @param {number} value
 * @param {number} step between ticks
 */
export function tick(value, step) {
  if (value === 0 || step < 1e-4 || step >= 1e6) return number(value, 12);
  return fixed(value, Math.max(0, -magnitude(step)));
}

/** @param {number} value */
export const count = (value) => value.toLocaleString("en");

/**
 * @param {number} value
 * @param {string} noun
 */
export const counted = (value, noun, plural = `${noun}s`) =>
  `${count(value)} ${value === 1 ? noun : plural}`;

/**
 * Adds decimals near either end, so that 99.97% does not read as all.
 * @param {number} share
 */
export function percent(share) {
  const gap = Math.min(share, 1 - share);
  const decimals = gap > 0 ? Math.min(3, Math.max(0, -2 - Math.floor(Math.log10(gap)))) : 0;
  return `${Number((100 * share).toFixed(decimals))}%`;
}

/** @param {{lower: number, upper: number}} shares */
export const percents = ({ lower, upper }) =>
  [...new Set([percent(lower), percent(upper)])].join(" to ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
