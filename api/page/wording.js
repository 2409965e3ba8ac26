// The service writes its messages for programs' authors. This puts them in the page's own terms.
import { Problem } from "./client.js";
import { controlFor, labelOf, operate, shownAs } from "./controls.js";
import { button, html } from "./dom.js";
import { capitalised } from "./format.js";
import { ROLES } from "./roles.js";

const SENTENCE = /(?:"[^"]*"|`[^`]*`|.)+?(?:\.\s+|$)/gs;
const QUOTED = /("[^"]*"|`[^`]*`)/;
const FOR_PROGRAMS =
  /^The headers are|\bbody\b|curl|pandas|JSON|gzip|Content-|\/v1\/|--[a-z]|shards|ask only for/;
const SHORTEN = "Try a shorter table, or ask whoever runs the service to raise its limit.";

/** @type {Record<string, string | undefined>} */
const HEADINGS = {
  pi0_unresolved: "Share of nulls unresolved",
  unsupported_media_type: "Not a table",
};

/**
 * What to do on the page, where the service's advice is all for programs.
 * @type {Record<string, string | undefined>}
 */
const ADVICE = {
  body_too_large: SHORTEN,
  too_many_rows: SHORTEN,
  memory_exceeded: SHORTEN,
  too_costly: SHORTEN,
  deadline_exceeded: SHORTEN,
};

/**
 * The page's words for a name that the service puts between backticks, if it has any.
 * @param {string} term such as "se", "p_max" or "null_model=empirical"
 * @returns {{text: string, act?: () => void} | undefined}
 */
function meaningOf(term) {
  const [name, value] = /** @type {[string, string?]} */ (term.split(/=(.*)/s));
  const control = controlFor(name);
  if (!control) return Object.hasOwn(ROLES, term) ? { text: ROLES[term] } : undefined;
  const label = labelOf(control) + (name.endsWith("_column") ? " column" : "");
  const act = () => operate(name, value);
  if (value === undefined) return { text: label, act };
  const shown = shownAs(control, value);
  return shown ? { text: `${label}: ${shown}`, act } : undefined;
}

/** @param {string} sentence */
function suitsThePage(sentence) {
  return sentence.split(QUOTED).every((part, index) => {
    if (index % 2 === 0) return !FOR_PROGRAMS.test(part);
    return part.startsWith('"') || meaningOf(part.slice(1, -1));
  });
}

/**
 * @param {string} part of a sentence
 * @param {number} index odd for a part in quotes or backticks
 */
function translate(part, index) {
  if (index % 2 === 0) return part.replace(/(?<=[Tt]he )(body|request(?= has))/g, "input");
  if (part.startsWith('"')) return part;
  const { text, act } = meaningOf(part.slice(1, -1)) ?? { text: part.slice(1, -1) };
  return act ? button(text, act) : text;
}

/**
 * The first sentence gives the cause, and always stays. The rest stay if they can be acted on here.
 * @param {string} detail
 * @param {string} [advice] of the page's own
 */
export function inPageTerms(detail, advice = "") {
  const text = detail
    .replace(/ \(--[\w-]+\)/g, "")
    .replace(/an empty `(\w+_column)`/g, "`$1=`")
    .replace(/, as in Content-Type: \S+ (charset=[\w-]+)/, ", as in `$1`");
  const [cause = "", ...rest] = text.match(SENTENCE) ?? [];
  const kept = rest.filter(suitsThePage);
  return `${cause}${kept.join("")} ${advice}`.trim().split(QUOTED).map(translate);
}

/** @param {string} code such as "rows_skipped", which becomes "Rows skipped" */
export const headingOf = (code) =>
  HEADINGS[code] ?? capitalised(code.replace("body", "table").replaceAll("_", " "));

/** @param {{code: string, detail: string}} warning or a refusal */
export const notice = ({ code, detail }) => [
  html("strong", {}, headingOf(code)),
  ...inPageTerms(detail, ADVICE[code]),
];

/** @param {unknown} error */
export const asWarning = (error) => ({
  code: error instanceof Problem ? error.code : "page_error",
  detail: error instanceof Error ? error.message : String(error),
});

/** @param {unknown} error */
export const messageOf = (error) =>
  html("p", {}, ...inPageTerms(asWarning(error).detail)).textContent ?? "";
