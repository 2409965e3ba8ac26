// The table of results. Only one page of it is ever in the document, whatever its length.
/** @import {Field, View} from "./types.js" */
import { rowName } from "./analysis.js";
import { button, find, html } from "./dom.js";
import { count, interval, number, percent } from "./format.js";

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {(row: number) => string} text
 * @property {(string | number | boolean | null)[]} keys to sort by
 */

const PAGE_ROWS = 20;
const naturally = new Intl.Collator("en", { numeric: true }).compare;

/**
 * @param {View} view
 * @returns {Column[]}
 */
function columnsOf({ columns, hasIntervals, options }) {
  /** @type {(heading: string, field: Field) => Column} */
  const single = (heading, field) => ({
    heading,
    keys: columns[field],
    text: (row) => number(columns[field][row]),
  });
  /** @type {(heading: string, lower: Field, upper: Field) => Column} */
  const pair = (heading, lower, upper) => ({
    heading,
    keys: columns[lower],
    text: (row) => interval(columns[lower][row], columns[upper][row]),
  });
  const { id = [...columns.p.keys()], discovery } = columns;
  const effects = [
    single("Estimate", "estimate"),
    single("Std. error", "se"),
    pair("Ordinary interval", "ci_lower", "ci_upper"),
    pair(`${percent(Number(options.level))} interval`, "lower", "upper"),
  ];
  return [
    { heading: "Id", keys: id, text: (row) => rowName(columns, row) },
    ...(hasIntervals ? effects : []),
    single("p-value", "p"),
    single("LFDR", "lfdr"),
    single("q-value", "q_value"),
    { heading: "Discovery", keys: discovery, text: (row) => (discovery[row] ? "Yes" : "No") },
  ];
}

/**
 * Rows without a value come last in either direction.
 * @param {number[]} rows
 * @param {Column["keys"]} keys
 * @param {number} sign
 */
function sortRows(rows, keys, sign) {
  return [...rows].sort((first, second) => {
    const [a, b] = [keys[first], keys[second]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const textual = typeof a === "string" || typeof b === "string";
    return sign * (textual ? naturally(String(a), String(b)) : Number(a) - Number(b));
  });
}

export class Table {
  #search = find("input", "search");
  /** @type {number | undefined} */
  #chosen;
  #first = 0;
  #view;
  #columns;
  #sorted;
  #matching;
  #choose;

  /**
   * Takes over the table's elements. A table longer than a page opens with its strongest rows.
   * @param {View} view
   * @param {(row: number) => void} choose
   */
  constructor(view, choose) {
    const skipped = view.rows.filter((row) => view.columns.skipped?.[row]);
    this.#view = view;
    this.#choose = choose;
    this.#columns = columnsOf(view);
    this.#sorted = view.rows.length > PAGE_ROWS ? view.ranked.concat(skipped) : view.rows;
    this.#matching = this.#sorted;
    find("tr", "headings").replaceChildren(...this.#columns.map((each) => this.#heading(each)));
    this.#search.oninput = () => this.#filter();
    find("button", "previous").onclick = () => this.#turnTo(this.#first - PAGE_ROWS);
    find("button", "next").onclick = () => this.#turnTo(this.#first + PAGE_ROWS);
    this.#filter();
  }

  /** @param {number | undefined} row */
  mark(row) {
    this.#chosen = row;
    [...find("tbody", "rows").rows].forEach((line, index) => {
      line.ariaCurrent = String(this.#matching[this.#first + index] === row);
    });
  }

  /** @param {Column} column */
  #heading({ heading, keys }) {
    const cell = html("th", { scope: "col" });
    const sort = () => {
      const ascending = cell.ariaSort !== "ascending";
      for (const other of find("tr", "headings").cells) other.ariaSort = null;
      cell.ariaSort = ascending ? "ascending" : "descending";
      this.#sorted = sortRows(this.#view.rows, keys, ascending ? 1 : -1);
      this.#filter();
    };
    cell.append(button(heading, sort));
    return cell;
  }

  #filter() {
    const wanted = this.#search.value.trim().toLowerCase();
    const matches = (/** @type {number} */ row) =>
      rowName(this.#view.columns, row).toLowerCase().includes(wanted);
    this.#matching = wanted ? this.#sorted.filter(matches) : this.#sorted;
    this.#turnTo(0);
  }

  /** @param {number} first */
  #turnTo(first) {
    const { length } = this.#matching;
    const rows = this.#matching.slice(first, first + PAGE_ROWS);
    this.#first = first;
    find("tbody", "rows").replaceChildren(...rows.map((row) => this.#line(row)));
    find("span", "range").textContent = length
      ? `${count(first + 1)} to ${count(first + rows.length)} of ${count(length)}`
      : "No id matches";
    find("button", "previous").disabled = first === 0;
    find("button", "next").disabled = first + rows.length === length;
    this.mark(this.#chosen);
  }

  /** @param {number} row */
  #line(row) {
    const { columns, hasIntervals } = this.#view;
    const [name, ...values] = this.#columns.map(({ text }) => text(row));
    const reason = columns.skipped?.[row];
    const id = hasIntervals && !reason ? button(name, () => this.#choose(row)) : name;
    const cells = reason
      ? [html("td", { class: "skipped", colspan: values.length }, `Skipped: ${reason}`)]
      : values.map((value) => html("td", {}, value));
    const style = columns.discovery[row] ? "discovery" : "";
    return html("tr", { class: style }, html("th", { scope: "row", title: name }, id), ...cells);
  }
}
