// One SVG picture, built from the top down: a legend, then one or more panels.
/** @import {Axis} from "./axis.js" */
/** @import {Point} from "./panel.js" */
import { setAttributes, svg } from "./dom.js";
import { marker, OVERHANG, Panel } from "./panel.js";
import { textWidth } from "./text.js";

/** @typedef {{label: string, line?: string, dot?: string, area?: string}} Key with chart.css classes */

/**
 * A place that has a tooltip.
 * @typedef {{at: Point, lines: string[], chosen?: boolean, choose?: () => void}} Hotspot
 */

const KEY = { swatch: 22, gap: 6, spacing: 16, height: 19 };
const MARGIN = { top: 12, labelledFoot: 42, bareFoot: 10, label: 22 };

/**
 * @param {Key} key
 * @param {Point} start
 */
function drawKey({ label, line, dot, area }, [x, y]) {
  const key = svg("g");
  const patch = { x, y: y - 6, width: KEY.swatch, height: 12 };
  if (area) key.append(svg("rect", { class: `solid ${area}`, ...patch }));
  if (line) key.append(svg("path", { class: `line ${line}`, d: `M${x} ${y}h${KEY.swatch}` }));
  if (dot) key.append(marker([x + KEY.swatch / 2, y], dot));
  key.append(svg("text", { x: x + KEY.swatch + KEY.gap, y, dy: "0.35em" }, label));
  return key;
}

export class Chart {
  /** @type {Hotspot[]} */
  hotspots = [];
  /** Which way the pointer picks among the hotspots: 0 across, 1 down. */
  direction = 0;
  #height = 0;
  #left = 0;

  /** @param {number} width in pixels */
  constructor(width) {
    this.width = width;
    const paper = svg("rect", { class: "paper", width: "100%", height: "100%" });
    this.node = svg("svg", { class: "chart" }, paper);
  }

  /** About how many ticks fit across. */
  get ticks() {
    return Math.max(3, Math.min(8, this.width / 95));
  }

  /** @param {number} pixels */
  #grow(pixels) {
    const [width, height] = [this.width, (this.#height += pixels)];
    setAttributes(this.node, { width, height, viewBox: `0 0 ${width} ${height}` });
  }

  /** @param {Key[]} keys */
  legend(keys) {
    let x = Infinity;
    for (const key of keys) {
      const width = KEY.swatch + KEY.gap + textWidth(key.label);
      if (x + width > this.width) {
        this.#grow(KEY.height);
        x = 0;
      }
      this.node.append(drawKey(key, [x, this.#height - KEY.height / 2]));
      x += width + KEY.spacing;
    }
  }

  /**
   * Widens the left margin, which all panels share, to hold the text of an axis.
   * @param {Axis} y
   */
  makeRoomFor(y) {
    const widest = Math.max(...y.ticks.map(({ text }) => textWidth(text)));
    this.#left = Math.max(this.#left, Math.ceil(widest) + 10 + (y.label ? MARGIN.label : 0));
  }

  /**
   * A panel whose x axis has no label shares that of the next.
   * @param {number} height in pixels
   * @param {Axis} x
   * @param {Axis} y
   */
  panel(height, x, y) {
    this.makeRoomFor(y);
    const width = this.width - this.#left - OVERHANG;
    const box = { left: this.#left, top: this.#height + MARGIN.top, width, height };
    const panel = new Panel(box, x, y);
    this.node.append(panel.node);
    this.#grow(MARGIN.top + height + (x.label ? MARGIN.labelledFoot : MARGIN.bareFoot));
    return panel;
  }
}
