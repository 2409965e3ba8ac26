// Numbers as a reader wants them. The CSV download keeps every digit.

/** @param {string} text */
const withMinus = (text) => text.replaceAll("-", "−");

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
 * The ticks of one axis share their decimals, as in 0.78, 0.80, 0.82.
 * @param {number} value
 * @param {number} step between ticks
 */
export function tick(value, step) {
  if (value === 0 || step < 1e-4 || step >= 1e6) return number(value, 12);
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return withMinus(value.toLocaleString("en", digits));
}

/** @param {number} value */
export const count = (value) => value.toLocaleString("en");

/**
 * @param {number} value
 * @param {string} noun
 */
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/**
 * Adds decimals near either end, so that 99.97% does not read as all.
 * @param {number} share
 */
export function percent(share) {
  const gap = Math.min(share, 1 - share);
  const decimals = gap > 0 ? Math.min(3, Math.max(0, -2 - Math.floor(Math.log10(gap)))) : 0;
  return `${Number((100 * share).toFixed(decimals))}%`;
}

/**
 * The ends share enough digits to tell them apart, as in 1,000.2 to 1,000.6.
 * @param {number | null} lower
 * @param {number | null} upper
 */
export function interval(lower, upper) {
  const spread = lower !== null && upper !== null && upper > lower ? upper / (upper - lower) : 1;
  const digits = Math.min(15, Math.max(3, 2 + Math.ceil(Math.log10(Math.abs(spread)))));
  return `${number(lower, digits)} to ${number(upper, digits)}`;
}
