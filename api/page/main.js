// Starts the page, and analyses again whenever the table, a column or an option changes.
/** @import {Query, Source} from "./types.js" */
import { analyse } from "./analysis.js";
import { Problem, setToken } from "./client.js";
import { find } from "./dom.js";
import { forgetChoices, showResults } from "./results.js";
import { chosenRoles, forgetRoles, showRoles, watchRoles } from "./roles.js";
import { watchSources } from "./sources.js";
import { showBusy, showProblem, showProgress } from "./status.js";
import { offerTakeaways } from "./takeaway.js";

const optionsForm = find("form", "options");
let running = new AbortController();
/** @type {Source} */
let source;

/**
 * Controls carry the API's names, and an empty one leaves the default.
 * @returns {Query}
 */
function chosenOptions() {
  const typed = [...new FormData(optionsForm)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(typed.filter(([, value]) => value !== ""));
}

async function refresh() {
  running.abort();
  const { signal } = (running = new AbortController());
  showBusy(true);
  try {
    const sending = { signal, onUpload: showProgress };
    const analysis = await analyse(source, chosenOptions(), chosenRoles(), sending);
    showRoles(analysis.fit.headers, analysis.fit.input);
    showResults(analysis);
    await offerTakeaways(analysis);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Problem && error.headers) showRoles(error.headers);
    showResults(undefined);
    showProblem(error);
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
optionsForm.addEventListener("change", refresh);
watchRoles(refresh);
watchSources((next) => {
  source = next;
  forgetRoles();
  forgetChoices();
  refresh();
});
