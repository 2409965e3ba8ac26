// Which rows of a long table the forest plot shows.
/** @import {View} from "./types.js" */
import { html } from "./dom.js";
import { count, counted } from "./format.js";
import { Pager } from "./pager.js";
import { verdict } from "./view.js";

const PAGE_ROWS = 40;
const LISTS = {
  all: "All, strongest first",
  gain: "Gains",
  loss: "Losses",
  sample: "A sample of all",
};

/**
 * Ranks at ever wider steps, so that a long table shows its best rows and its typical ones too.
 * @param {number[]} ranked
 */
function spread(ranked) {
  let rank = 0;
  return Array.from({ length: PAGE_ROWS }, (_, slot) => {
    rank = Math.max(rank + 1, Math.round(ranked.length * (slot / (PAGE_ROWS - 1)) ** 3));
    return ranked[rank - 1];
  });
}

export class Selection {
  #list = html(
    "select",
    { "aria-label": "Rows to plot" },
    ...Object.entries(LISTS).map(([value, text]) => new Option(text, value)),
  );
  /** @type {Record<string, number[]>} */
  #lists = {};
  #pager;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#pager = new Pager("Pages of the plot", PAGE_ROWS, onChange);
    this.node = this.#pager.node;
    this.node.prepend(this.#list);
    this.#list.addEventListener("change", () => {
      this.#pager.first = 0;
      onChange();
    });
  }

  /** @param {View} view */
  offer(view) {
    const { ranked } = view;
    const long = ranked.length > PAGE_ROWS;
    const ofKind = (/** @type {string} */ kind) =>
      long ? ranked.filter((row) => verdict(view, row) === kind) : [];
    this.#lists = {
      all: ranked,
      gain: ofKind("gain"),
      loss: ofKind("loss"),
      sample: long ? spread(ranked) : [],
    };
    for (const option of this.#list.options)
      option.disabled = this.#lists[option.value].length === 0;
    if (this.#list.selectedOptions[0].disabled) this.forget();
    this.node.hidden = !long;
    this.#pager.first = 0;
  }

  forget() {
    this.#list.value = "all";
  }

  /** @param {number} row to turn to */
  include(row) {
    if (!this.#lists[this.#list.value].includes(row)) this.forget();
    this.#pager.openAt(this.#lists[this.#list.value].indexOf(row));
  }

  /** The rows on show, and a sentence on which they are unless they are all. */
  page() {
    const { value } = this.#list;
    const [list, total] = [this.#lists[value], counted(this.#lists.all.length, "row")];
    const rows = this.#pager.page(list);
    const ranks = `Numbers ${count(this.#pager.first + 1)} to ${count(this.#pager.first + rows.length)}, by strength of evidence,`;
    const which = {
      all: `${ranks} of ${total}.`,
      gain: `${ranks} of the ${counted(list.length, "gain")} in ${total}.`,
      loss: `${ranks} of the ${counted(list.length, "loss", "losses")} in ${total}.`,
      sample: `${PAGE_ROWS} of ${total}, sampled mostly from the strongest.`,
    }[value];
    return { rows, which: this.node.hidden ? "" : `${which} ` };
  }
}
