// Fitting text to a width before it is drawn, since SVG neither wraps nor truncates.

const MOST_REACH = 40; // letters on each side of a place that is kept

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} text */
export const textWidth = (text) => ruler.measureText(text).width;

/** The room for an id in a table, in pixels. */
export const labelWidth = () => Math.min(260, 0.3 * document.documentElement.clientWidth);

/**
 * Keeps as much as fits around some places, and puts an ellipsis for each gap.
 * @param {string[]} letters
 * @param {number[]} places
 * @param {number} width in pixels
 */
function keepAround(letters, places, width) {
  const distances = letters.map((_, at) =>
    Math.min(...places.map((place) => Math.abs(place - at))),
  );
  let short = letters.join("");
  for (let reach = MOST_REACH; reach >= 0 && textWidth(short) > width; reach--) {
    const kept = letters.map((letter, at) => (distances[at] <= reach ? letter : "…"));
    short = kept.join("").replace(/…+/g, "…");
  }
  return short;
}

/**
 * Cuts names to a width. Each keeps its two ends, and the places where it parts from the others.
 * @param {string[]} names
 * @param {number} width in pixels
 */
export function distinctLabels(names, width) {
  const spelt = names.map((name) => [...name]);
  return spelt.map((letters) => {
    const partings = spelt.map((other) => letters.findIndex((letter, at) => letter !== other[at]));
    const places = new Set([0, letters.length - 1, ...partings.filter((at) => at >= 0)]);
    return keepAround(letters, [...places], width);
  });
}

/**
 * Breaks text into lines, between words where it can.
 * @param {string} text
 * @param {number} width in pixels
 */
export function wrap(text, width) {
  const words = text
    .split(/(?<= )/)
    .flatMap((word) => (textWidth(word) > width ? [...word] : [word]));
  const lines = [""];
  for (const word of words) {
    if (textWidth(lines.at(-1) + word) > width) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines;
}
