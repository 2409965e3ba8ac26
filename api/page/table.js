// The table of results. Only one page of it is ever in the document, whatever its length.
/** @import {Column} from "./columns.js" */
/** @import {View} from "./types.js" */
import { columnsOf } from "./columns.js";
import { button, find, html } from "./dom.js";
import { bestMatchesFirst, sortRows } from "./order.js";
import { Pager } from "./pager.js";
import { distinctLabels, labelWidth } from "./text.js";
import { rank, rowName, verdict } from "./view.js";

const PAGE_ROWS = 20;

export class Table {
  #search = find("input", "search");
  #pager = new Pager("Pages of the table", PAGE_ROWS, () => this.#draw());
  #sort = { name: "", sign: 1 };
  /** @type {number | undefined} */
  #chosen;
  /** @type {number[]} */
  #listed = [];
  /** @type {Column[]} */
  #columns = [];
  #view = /** @type {View} */ ({});
  #choose;

  /** @param {(row: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#search.addEventListener("input", () => this.#list());
    this.#search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") find("tbody", "rows").querySelector("button")?.click();
    });
    find("section", "table").append(this.#pager.node);
  }

  /**
   * @param {View} view
   * @param {number | undefined} chosen
   */
  show(view, chosen) {
    this.#view = view;
    this.#chosen = chosen;
    this.#list();
  }

  /** @param {boolean} sortToo or only the search */
  forget(sortToo) {
    this.#search.value = "";
    if (sortToo) this.#sort = { name: "", sign: 1 };
  }

  /**
   * Marks a row and turns to its page, ending a search that hides it.
   * @param {number} row
   */
  reveal(row) {
    this.#chosen = row;
    if (!this.#listed.includes(row)) {
      this.#search.value = "";
      this.#list();
    }
    this.#pager.openAt(this.#listed.indexOf(row));
    this.#draw();
  }

  /**
   * Unless the user has sorted it, a list longer than a page opens with its strongest rows.
   * @param {number[]} rows
   */
  #ordered(rows) {
    const { columns, ranked } = this.#view;
    const column = this.#columns.find(({ name }) => name === this.#sort.name);
    if (column) return sortRows(rows, column.key, this.#sort.sign);
    if (rows.length <= PAGE_ROWS) return rows;
    const skipped = rows.filter((row) => columns.skipped?.[row]);
    return (rows === this.#view.rows ? ranked : rank(columns, rows)).concat(skipped);
  }

  /** A search looks through every group. */
  #list() {
    const { columns, rows } = this.#view;
    const wanted = this.#search.value.trim();
    const matching = (/** @type {number[]} */ some) =>
      bestMatchesFirst(some, (row) => rowName(columns, row), wanted);
    this.#columns = columnsOf(this.#view, Boolean(wanted && columns.group));
    this.#listed = wanted
      ? matching(this.#ordered(matching([...columns.p.keys()])))
      : this.#ordered(rows);
    find("tr", "headings").replaceChildren(...this.#columns.map((each) => this.#heading(each)));
    this.#pager.first = 0;
    this.#draw();
  }

  /** @param {Column} column */
  #heading({ name, heading }) {
    const sign = this.#sort.name === name ? this.#sort.sign : 0;
    const sort = () => {
      this.#sort = { name, sign: sign > 0 ? -1 : 1 };
      this.#list();
      find("tr", "headings").querySelector("[aria-sort]")?.querySelector("button")?.focus();
    };
    const cell = html("th", { scope: "col" }, button(heading, sort));
    if (sign) cell.ariaSort = sign > 0 ? "ascending" : "descending";
    return cell;
  }

  #draw() {
    const rows = this.#pager.page(this.#listed, "No id matches");
    const labels = distinctLabels(rows.map(this.#columns[0].text), labelWidth());
    find("tbody", "rows").replaceChildren(
      ...rows.map((row, index) => this.#line(row, labels[index])),
    );
  }

  /**
   * @param {number} row
   * @param {string} label its name, cut to fit
   */
  #line(row, label) {
    const { columns, hasIntervals } = this.#view;
    const [{ text: name }, ...others] = this.#columns;
    const reason = columns.skipped?.[row];
    const id = hasIntervals && !reason ? button(label, () => this.#choose(row)) : label;
    const shown = others.filter((column) => !reason || column.name === "group");
    const cells = shown.map((column) =>
      html("td", { "data-column": column.name }, column.text(row)),
    );
    if (reason)
      cells.push(
        html(
          "td",
          { class: "skipped", colspan: others.length - shown.length },
          `Skipped: ${reason}`,
        ),
      );
    const state = { class: verdict(this.#view, row), "aria-current": row === this.#chosen };
    return html("tr", state, html("th", { scope: "row", title: name(row) }, id), ...cells);
  }
}
