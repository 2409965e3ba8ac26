// Starts the page, and analyses again whenever the table, a column or an option changes.
/** @import {Source} from "./types.js" */
import { analyse, fitTable } from "./analysis.js";
import { Problem, setToken } from "./client.js";
import { find } from "./dom.js";
import {
  chosenOptions,
  describeOptions,
  resetOptions,
  suitOptions,
  watchOptions,
} from "./options.js";
import { askForColumn, showReading } from "./reading.js";
import { forgetChoices, showResults } from "./results.js";
import { chosenRoles, forgetRoles, showRoles, watchRoles } from "./roles.js";
import { firstLines, sampleOf } from "./sample.js";
import { scaleOf } from "./scale.js";
import { watchSources } from "./sources.js";
import { showBusy, showProblem, showProgress } from "./status.js";
import { offerTakeaways } from "./takeaway.js";

let running = new AbortController();
/** @type {Source} */
let source;
/** @type {Source | undefined} the last one that the choices were suited to */
let adopted;
/** @type {string[]} those for which the columns were chosen */
let headers = [];
/** @type {string[]} the top of the table */
let lines = [];

const sample = () => sampleOf(lines, headers) ?? { headers, rows: [] };

/** @param {string[]} names */
function showReset(names) {
  const note = find("p", "reset-note");
  note.hidden = names.length === 0;
  note.textContent = `No longer set, since it may not apply: ${names.join("; ")}.`;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function analyseAndShow(signal) {
  const request = { source, options: chosenOptions(), roles: chosenRoles() };
  const sending = { signal, onUpload: showProgress };
  const read = await firstLines(source.body, request.options.charset);
  signal.throwIfAborted();
  lines = read;
  const fit = await fitTable(request, sending);
  showRoles((headers = fit.headers), fit.input);
  if (suitOptions(fit)) return analyseAndShow(signal);
  const scored = await analyse(request, fit, sending);
  const top = sample();
  const analysis = { ...scored, settings: describeOptions(), scale: scaleOf(fit, top) };
  showReading(fit, top);
  showResults(analysis);
  await offerTakeaways(analysis);
}

/** @param {unknown} error */
function showRefusal(error) {
  showResults(undefined);
  showProblem(error, refresh);
  if (!(error instanceof Problem && error.headers)) return;
  showRoles((headers = error.headers), error.input);
  askForColumn(error, sample());
}

/**
 * Column choices last while the headers stay the same. Options that describe a table end with it.
 * @param {Source} next
 * @param {AbortSignal} signal
 */
async function adopt(next, signal) {
  const sameHeaders = sampleOf(await firstLines(next.body), headers);
  signal.throwIfAborted();
  const sameTable = next.text !== undefined && next.text === adopted?.text;
  adopted = next;
  if (sameTable) return;
  showReset([...resetOptions("table"), ...(sameHeaders ? [] : resetOptions("headers"))]);
  forgetChoices(!sameHeaders);
  if (!sameHeaders) forgetRoles();
}

async function refresh() {
  running.abort();
  const { signal } = (running = new AbortController());
  showBusy(true);
  try {
    if (source !== adopted) await adopt(source, signal);
    await analyseAndShow(signal);
  } catch (error) {
    if (!signal.aborted) showRefusal(error);
  }
  if (!signal.aborted) showBusy(false);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}

find("button", "theme").addEventListener("click", switchTheme);
find("form", "sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(find("input", "token").value.trim());
  refresh();
});
watchOptions((name) => {
  showReset(["scale", "effect"].includes(name) ? resetOptions("units") : []);
  refresh();
});
watchRoles((role) => {
  showReset(["id", "group"].includes(role) ? [] : resetOptions("columns"));
  refresh();
});
watchSources((next) => {
  source = next;
  refresh();
});
