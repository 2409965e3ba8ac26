// Measuring the text of a chart before it is drawn, since SVG neither wraps nor truncates.

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} text */
export const textWidth = (text) => ruler.measureText(text).width;

/**
 * Cuts from the middle, because ids often differ only at one end.
 * @param {string} text
 * @param {number} width in pixels
 */
export function shorten(text, width) {
  const letters = [...text];
  let short = text;
  for (let kept = Math.min(30, letters.length >> 1); kept > 0 && textWidth(short) > width; kept--) {
    short = [...letters.slice(0, kept), "…", ...letters.slice(-kept)].join("");
  }
  return short;
}
