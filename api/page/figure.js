// A card that holds one chart: it redraws to fit its width, and saves the chart as an SVG file.
import { Chart } from "./chart.js";
import { button, find, html, saveFile, setAttributes } from "./dom.js";
import { slideOf } from "./slide.js";
import { hideTooltip, Reader } from "./tooltip.js";

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {string} caption without `draw`, it says why there is no chart
 * @property {string} [hint] on using the chart, which a saved one leaves out
 * @property {(chart: Chart) => void} [draw]
 * @property {() => void} [retry]
 */

export class Figure {
  /** Which table the chart is of, and what was found there, for a saved chart to say. */
  subject = "";
  #title = html("h3");
  #frame = html("div");
  #caption = html("figcaption");
  #save = button("Save SVG", () => this.#saveChart());
  #reader = new Reader();
  /** @type {Content | undefined} */
  #content;

  /**
   * @param {string} id
   * @param {Element[]} controls
   */
  constructor(id, ...controls) {
    this.card = find("figure", id);
    const head = html("div", { class: "card-head" }, this.#title, this.#save);
    this.card.append(head, ...controls, this.#frame, this.#caption);
    new ResizeObserver(() =>
      requestAnimationFrame(
        () => this.#frame.clientWidth !== this.#reader.chart?.width && this.#draw(),
      ),
    ).observe(this.#frame);
  }

  /** @param {Content | undefined} content nothing hides the card */
  show(content) {
    this.#content = content;
    this.card.hidden = !content;
    this.#title.textContent = content?.title ?? "";
    this.#caption.textContent = `${content?.caption ?? ""} ${content?.hint ?? ""}`;
    if (content?.retry) this.#caption.append(button("Try again", content.retry));
    this.#save.hidden = !content?.draw;
    this.#draw();
  }

  /** Takes the user to the chosen row. */
  revealChosen() {
    const { chart } = this.#reader;
    chart?.node.focus({ preventScroll: true });
    this.#reader.reveal(chart?.hotspots.findIndex(({ chosen }) => chosen) ?? 0);
  }

  #draw() {
    const width = this.#frame.clientWidth;
    const focused = this.#frame.contains(document.activeElement);
    const { isReading } = this.#reader;
    if (isReading) hideTooltip();
    if (!this.#content?.draw || width === 0) {
      this.#reader.chart = undefined;
      this.#frame.replaceChildren();
      return;
    }
    const chart = new Chart(width);
    this.#content.draw(chart);
    const label = `${this.#content.title}. The arrow keys read its values.`;
    setAttributes(chart.node, { tabindex: 0, role: "application", "aria-label": label });
    this.#reader.attach(chart);
    this.#frame.replaceChildren(chart.node);
    if (focused) chart.node.focus({ preventScroll: true });
    if (focused && isReading) this.#reader.visit();
  }

  #saveChart() {
    const { chart } = this.#reader;
    if (!chart || !this.#content) return;
    hideTooltip();
    saveFile(
      `${this.card.id}.svg`,
      slideOf(chart.node, { ...this.#content, subject: this.subject }),
    );
  }
}
