// A card that holds one chart: it redraws to fit its width, and saves the chart as an SVG file.
import { Chart } from "./chart.js";
import { button, find, html, saveFile, setAttributes } from "./dom.js";
import { addTooltips, hideTooltip } from "./tooltip.js";

/**
 * Without `draw`, the caption says why there is no chart.
 * @typedef {{title: string, caption: string, draw?: (chart: Chart) => void}} Content
 */

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];

/**
 * A copy that carries its colours and type as attributes, for a slide or a paper.
 * @param {SVGSVGElement} chart
 */
function standalone(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((mark, index) => {
    const style = getComputedStyle(mark);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  const { fontFamily, fontSize } = getComputedStyle(chart);
  setAttributes(copy, { "font-family": fontFamily, "font-size": fontSize });
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

export class Figure {
  #title = html("h3");
  #frame = html("div");
  #caption = html("figcaption");
  #save = button("Save SVG", () => this.#saveChart());
  /** @type {Content | undefined} */
  #content;
  /** @type {Chart | undefined} */
  #chart;

  /** @param {string} id */
  constructor(id) {
    this.card = find("figure", id);
    const head = html("div", { class: "card-head" }, this.#title, this.#save);
    this.card.append(head, this.#frame, this.#caption);
    new ResizeObserver(() => {
      if (this.#frame.clientWidth !== this.#chart?.width) requestAnimationFrame(() => this.#draw());
    }).observe(this.#frame);
  }

  /** @param {Content | undefined} content nothing hides the card */
  show(content) {
    this.#content = content;
    this.card.hidden = !content;
    this.#title.textContent = content?.title ?? "";
    this.#caption.textContent = content?.caption ?? "";
    this.#save.hidden = !content?.draw;
    this.#draw();
  }

  #draw() {
    const width = this.#frame.clientWidth;
    const focused = this.#frame.contains(document.activeElement);
    if (!this.#content?.draw || width === 0) {
      this.#chart = undefined;
      this.#frame.replaceChildren();
      return;
    }
    const chart = (this.#chart = new Chart(width));
    this.#content.draw(chart);
    const label = `${this.#content.title}. The arrow keys read its values.`;
    setAttributes(chart.node, { tabindex: 0, role: "application", "aria-label": label });
    addTooltips(chart);
    hideTooltip();
    this.#frame.replaceChildren(chart.node);
    if (focused) chart.node.focus({ preventScroll: true });
  }

  #saveChart() {
    hideTooltip();
    if (this.#chart) saveFile(`${this.card.id}.svg`, standalone(this.#chart.node));
  }
}
