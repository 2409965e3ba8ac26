// A pair of axes, and marks placed on them in the data's own units.
/** @import {Axis} from "./axis.js" */
import { svg } from "./dom.js";
import { textWidth } from "./text.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** The room to the right of a panel, in pixels. */
export const OVERHANG = 18;

/** Outlines by class, so that gains and losses differ without colour. */
const OUTLINES = Object.entries({ gain: "m0 -6l6 10h-12z", loss: "m0 6l6 -10h-12z" });

/**
 * A dot, or a triangle, at a place in pixels.
 * @param {Point} centre
 * @param {string} style classes of chart.css
 */
export function marker([x, y], style) {
  const [, outline] = OUTLINES.find(([name]) => style.includes(name)) ?? [];
  if (outline) return svg("path", { class: style, d: `M${x} ${y}${outline}` });
  return svg("circle", { class: style, cx: x, cy: y, r: style.includes("large") ? 4.25 : 3.25 });
}

export class Panel {
  /**
   * @param {Box} box
   * @param {Axis} x
   * @param {Axis} y
   */
  constructor(box, x, y) {
    this.box = box;
    this.x = x;
    this.y = y;
    this.node = svg("g");
    this.#drawXAxis();
    this.#drawYAxis();
  }

  #drawXAxis() {
    const { left, top, width, height } = this.box;
    const base = top + height;
    const { ticks, share } = this.x;
    let taken = -Infinity; // a number that would touch the last one is left out
    for (const { value, text } of ticks) {
      const [x, half] = [left + width * share(value), textWidth(text) / 2];
      if (this.y.named) this.#rule("grid", `M${x} ${top}V${base}`);
      this.#rule("axis", `M${x} ${base}v4`);
      if (!this.x.label || x - half < taken || x + half > left + width + OVERHANG) continue;
      this.#text([x, base + 14], text, "middle", "tick");
      taken = x + half + 8;
    }
    this.#rule("axis", `M${left} ${base}h${width}`);
    const centre = left + width - Math.max(width, textWidth(this.x.label)) / 2;
    this.#text([centre, base + 33], this.x.label, "middle");
  }

  #drawYAxis() {
    const { left, top, width, height } = this.box;
    for (const { value, text } of this.y.ticks) {
      const share = this.y.share(value);
      const y = top + height * (1 - share);
      if (!this.y.named && share > 0) this.#rule("grid", `M${left} ${y}h${width}`);
      this.#text([left - 8, y], text, "end", this.y.named ? "name" : "tick");
    }
    const label = this.#text([-top - height / 2, 8], this.y.label, "middle");
    label.setAttribute("transform", "rotate(-90)");
  }

  /**
   * @param {string} style
   * @param {string} d
   */
  #rule(style, d) {
    this.node.append(svg("path", { class: style, d }));
  }

  /**
   * @param {Point} pixels
   * @param {string} text
   * @param {string} anchor
   */
  #text([x, y], text, anchor, style = "") {
    const attributes = { class: style, x, y, dy: "0.35em", "text-anchor": anchor };
    return this.node.appendChild(svg("text", attributes, text));
  }

  /**
   * @param {Point} point
   * @returns {Point} in pixels, at the edge if it lies beyond the x axis
   */
  place([x, y]) {
    const { left, top, width, height } = this.box;
    const round = (/** @type {number} */ pixels) => Math.round(pixels * 100) / 100;
    const across = Math.max(0, Math.min(1, this.x.share(x)));
    return [round(left + width * across), round(top + height * (1 - this.y.share(y)))];
  }

  /**
   * -1 before the start of the x axis, 1 past its end, and 0 on it.
   * @param {number} x
   */
  side(x) {
    const share = this.x.share(x);
    return Number(share > 1) - Number(share < 0);
  }

  /**
   * @param {Point[]} points
   * @param {string} style
   */
  line(points, style) {
    const placed = points.map((point) => this.place(point)).join(" ");
    this.node.append(svg("polyline", { class: `line ${style}`, points: placed }));
  }

  /**
   * @param {Point[]} outline
   * @param {string} style
   */
  area(outline, style) {
    const points = outline.map((point) => this.place(point)).join(" ");
    this.node.append(svg("polygon", { class: `solid ${style}`, points }));
  }

  /**
   * A line at `x` from the top of the panel to its foot.
   * @param {number} x
   * @param {string} style
   */
  upright(x, style) {
    if (this.side(x)) return;
    this.#rule(`line ${style}`, `M${this.place([x, 0])[0]} ${this.box.top}v${this.box.height}`);
  }

  /**
   * A band right across one slot of a named axis.
   * @param {number} slot
   * @param {string} style
   */
  stripe(slot, style) {
    const height = Math.min(34, this.box.height / this.y.ticks.length);
    const band = { x: this.box.left, y: this.place([0, slot])[1] - height / 2 };
    const size = { width: this.box.width, height };
    this.node.prepend(svg("rect", { class: `solid ${style}`, ...band, ...size }));
  }

  /**
   * @param {Point} topLeft
   * @param {Point} bottomRight
   * @param {string} style
   */
  rectangle(topLeft, bottomRight, style) {
    const [[x, y], [right, bottom]] = [this.place(topLeft), this.place(bottomRight)];
    const size = { width: right - x, height: bottom - y };
    this.node.append(svg("rect", { class: `solid ${style}`, x, y, ...size }));
  }

  /**
   * An arrowhead at the edge, if the point lies beyond the x axis.
   * @param {Point} point
   * @param {string} style
   * @param {string} [label] written beside it
   */
  overflow(point, style, label) {
    const [side, [x, y]] = [this.side(point[0]), this.place(point)];
    if (!side) return;
    this.#rule(`solid ${style}`, `M${x + 3 * side} ${y}l${-9 * side} -5v10z`);
    if (label) this.#text([x - 10 * side, y], label, side > 0 ? "end" : "start", style);
  }

  /**
   * Draws nothing beyond the x axis, where a dot at the edge would misstate the value.
   * @param {Point} point
   * @param {string} style
   */
  dot(point, style) {
    if (!this.side(point[0])) this.node.append(marker(this.place(point), style));
  }
}
