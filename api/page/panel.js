// A pair of axes, and marks placed on them in the data's own units.
/** @import {Axis} from "./axis.js" */
import { svg } from "./dom.js";
import { textWidth } from "./text.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/**
 * A dot, or a diamond, at a place in pixels.
 * @param {Point} centre
 * @param {string} style classes of chart.css; "diamond" and "small" choose the outline
 */
export function marker([x, y], style) {
  if (style.includes("diamond")) {
    return svg("path", { class: style, d: `M${x - 5.5} ${y}l5.5 -5.5l5.5 5.5l-5.5 5.5z` });
  }
  return svg("circle", { class: style, cx: x, cy: y, r: style.includes("small") ? 2.25 : 3.25 });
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
    const widest = Math.max(...ticks.map(({ text }) => textWidth(text)));
    const apart =
      ticks.length > 1 ? width * (share(ticks[1].value) - share(ticks[0].value)) : width;
    const stride = Math.ceil((widest + 8) / apart); // long numbers go on every other tick
    for (const [index, { value, text }] of ticks.entries()) {
      const x = left + width * share(value);
      if (this.y.named) this.#rule("grid", `M${x} ${top}V${base}`);
      this.#rule("axis", `M${x} ${base}v4`);
      if (this.x.label && index % stride === 0) this.#text([x, base + 14], text, "middle", "tick");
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
   * @param {Point[]} points
   * @param {string} style
   */
  line(points, style) {
    const placed = points.map((point) => this.place(point)).join(" ");
    this.node.append(svg("polyline", { class: `line ${style}`, points: placed }));
  }

  /**
   * A line at `x` from the top of the panel to its foot.
   * @param {number} x
   * @param {string} style
   */
  upright(x, style) {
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
   */
  overflow(point, style) {
    const side = Math.sign(Math.floor(this.x.share(point[0])));
    if (side)
      this.#rule(`solid ${style}`, `M${this.place(point)}m${3 * side} 0l${-9 * side} -5v10z`);
  }

  /**
   * Draws nothing beyond the x axis, where a dot at the edge would misstate the value.
   * @param {Point} point
   * @param {string} style
   */
  dot(point, style) {
    if (Math.floor(this.x.share(point[0])) === 0)
      this.node.append(marker(this.place(point), style));
  }
}
