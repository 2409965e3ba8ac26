// A long list, shown a page at a time.
import { button, html } from "./dom.js";
import { count } from "./format.js";

export class Pager {
  /** The index of the first item on show. */
  first = 0;
  #range = html("span", { "aria-live": "polite" });
  #previous = button("Previous", () => this.#turn(-1));
  #next = button("Next", () => this.#turn(1));
  #size;
  #onTurn;

  /**
   * @param {string} label
   * @param {number} size of a page
   * @param {() => void} onTurn
   */
  constructor(label, size, onTurn) {
    this.#size = size;
    this.#onTurn = onTurn;
    this.node = html("nav", { class: "pager", "aria-label": label });
    this.node.append(this.#range, this.#previous, this.#next);
  }

  /** @param {number} pages */
  #turn(pages) {
    this.first += pages * this.#size;
    this.#onTurn();
  }

  /** @param {number} index of an item; the first page is opened for one that is absent, at -1 */
  openAt(index) {
    this.first = Math.max(0, index - (index % this.#size));
  }

  /**
   * @template T
   * @param {T[]} items
   */
  page(items, none = "None") {
    const page = items.slice(this.first, this.first + this.#size);
    const end = this.first + page.length;
    const range = `${count(this.first + 1)} to ${count(end)} of ${count(items.length)}`;
    this.#range.textContent = items.length ? range : none;
    this.#previous.disabled = this.first === 0;
    this.#next.disabled = end === items.length;
    this.#previous.hidden = this.#next.hidden = items.length <= this.#size;
    return page;
  }
}
