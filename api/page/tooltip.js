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

/** @param {Chart} chart */
export function addTooltips(chart) {
  const { node, hotspots } = chart;
  let current = -1;
  /** @param {number} index */
  const visit = (index) => {
    current = Math.max(0, Math.min(hotspots.length - 1, index));
    showTooltip(chart, hotspots[current]);
  };
  node.addEventListener("pointermove", (event) => visit(nearest(chart, event)));
  node.addEventListener("click", (event) => {
    visit(nearest(chart, event));
    hotspots[current].choose?.();
  });
  node.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step) visit(current + step);
    else if (event.key === "Enter") hotspots[current]?.choose?.();
    else if (event.key === "Escape") hideTooltip();
    else return;
    event.preventDefault();
  });
  for (const type of ["pointerleave", "blur"]) node.addEventListener(type, hideTooltip);
}
