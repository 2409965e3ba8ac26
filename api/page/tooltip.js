// Reading a chart's values, with a pointer or with the arrow keys.
/** @import {Chart, Hotspot} from "./chart.js" */
import { find, setAttributes, svg } from "./dom.js";

const tooltip = find("div", "tooltip");
const cursor = svg("circle", { class: "cursor", r: 7 });

/** @type {Record<string, number | undefined>} */
const STEPS = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  Home: -Infinity,
  End: Infinity,
};

export function hideTooltip() {
  tooltip.hidden = true;
  cursor.remove();
}

/**
 * @param {Chart} chart
 * @param {Hotspot} hotspot
 */
function showTooltip({ node }, { at: [cx, cy], lines }) {
  if (cursor.parentNode !== node) node.append(cursor);
  setAttributes(cursor, { cx, cy });
  tooltip.hidden = false;
  tooltip.textContent = lines.join("\n");
  const { left, top } = node.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - tooltip.offsetWidth - 4;
  tooltip.style.left = `${scrollX + Math.max(4, Math.min(furthest, left + cx + 14))}px`;
  tooltip.style.top = `${scrollY + top + cy + 14}px`;
}

/**
 * @param {Chart} chart
 * @param {MouseEvent} event
 */
function nearest({ node, hotspots, direction }, event) {
  const { left, top } = node.getBoundingClientRect();
  const pointer = [event.clientX - left, event.clientY - top][direction];
  const distances = hotspots.map(({ at }) => Math.abs(at[direction] - pointer));
  return distances.indexOf(Math.min(...distances));
}

/** The place on a chart whose values are shown. It outlasts a redrawing of the chart. */
export class Reader {
  #index = -1;
  /** @type {Chart | undefined} */
  chart;

  /** @param {Chart} chart takes the place of the last */
  attach(chart) {
    const { node, hotspots } = (this.chart = chart);
    node.addEventListener("pointermove", (event) => this.visit(nearest(chart, event)));
    node.addEventListener("click", (event) => {
      this.visit(nearest(chart, event));
      hotspots[this.#index].choose?.();
    });
    node.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (step) this.reveal(this.#index + step);
      else if (event.key === "Enter") hotspots[this.#index]?.choose?.();
      else if (event.key === "Escape") hideTooltip();
      else return;
      event.preventDefault();
    });
    // A finger leaves as soon as it has tapped.
    node.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse" && !node.matches(":focus-visible")) hideTooltip();
    });
    node.addEventListener("blur", hideTooltip);
  }

  /** Whether the tooltip is this chart's. */
  get isReading() {
    return cursor.parentNode === this.chart?.node;
  }

  visit(index = this.#index) {
    if (!this.chart) return;
    this.#index = Math.max(0, Math.min(this.chart.hotspots.length - 1, index));
    showTooltip(this.chart, this.chart.hotspots[this.#index]);
  }

  /** @param {number} index */
  reveal(index) {
    this.visit(index);
    for (const part of [tooltip, cursor]) part.scrollIntoView({ block: "nearest" });
  }
}
