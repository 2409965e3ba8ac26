// How the table was read, above its first rows; or the question that will let it be read.
/** @import {Problem} from "./client.js" */
/** @import {Sample} from "./sample.js" */
/** @import {Fit} from "./types.js" */
import { operate } from "./controls.js";
import { button, find, html } from "./dom.js";
import { ROLES } from "./roles.js";
import { likelyGroup } from "./sample.js";
import { inPageTerms } from "./wording.js";

const ROWS_SHOWN = 5;

/**
 * @param {Sample} sample
 * @param {(header: string) => (Node | string)[]} heading
 */
function firstRows({ headers, rows }, heading) {
  const headings = headers.map((header) => html("th", { scope: "col" }, ...heading(header)));
  const lines = rows
    .slice(0, ROWS_SHOWN)
    .map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell.slice(0, 60)))));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...lines),
  );
  return html(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": "First rows" },
    table,
  );
}

/** @param {string | undefined} header */
function offerGroup(header) {
  const offer = find("p", "group-offer");
  offer.hidden = !header;
  offer.replaceChildren(
    `All rows are analysed together, though “${header ?? ""}” looks like a grouping. `,
    button(`Analyse by ${header ?? ""}`, () => operate("group_column", header)),
  );
}

/**
 * @param {Fit} fit
 * @param {Sample} sample
 */
export function showReading({ input, reading }, sample) {
  /** @param {string} header */
  const roleOf = (header) => ROLES[Object.keys(input).find((role) => input[role] === header) ?? ""];
  find("summary", "reading").replaceChildren(...inPageTerms(reading));
  find("div", "first-rows").replaceChildren(
    firstRows(sample, (header) => [html("small", {}, roleOf(header) ?? ""), header]),
  );
  offerGroup("group" in input ? undefined : likelyGroup(sample, Object.values(input)));
}

/**
 * Asks for the column that is lacking, or else the first that a refusal tells its caller to name.
 * @param {Problem} problem
 * @param {Sample} sample
 */
export function askForColumn(problem, sample) {
  const lacking = problem.lacking ?? problem.message.match(/`(\w+)_column\b/)?.[1] ?? "";
  if (!(lacking in ROLES)) return;
  const options = Object.entries(ROLES).map(
    ([role, name]) => new Option(name, role, role === lacking, role === lacking),
  );
  const role = html("select", { "aria-label": "Role to fill" }, ...options);
  const pick = (/** @type {string} */ header) => operate(`${role.value}_column`, header);
  const question = find("div", "question");
  question.replaceChildren(
    html("h2", {}, "Which column holds the ", role, "?"),
    firstRows(sample, (header) => (header ? [button(header, () => pick(header))] : [])),
  );
  question.hidden = false;
}
