// What the page says while it waits for the service, and when the service refuses.
import { Problem } from "./client.js";
import { find } from "./dom.js";
import { notice } from "./summary.js";

const progress = find("div", "progress");
const problem = find("div", "problem");
const signIn = find("form", "sign-in");

/** @param {number} share of the table that has been sent */
export function showProgress(share) {
  const bar = /** @type {HTMLProgressElement} */ (progress.firstElementChild);
  const sending = share < 1;
  if (sending) bar.value = share;
  else bar.removeAttribute("value");
  find("span", "progress-text").textContent = sending
    ? `Sending, ${Math.floor(100 * share)}%`
    : "Analysing";
}

/** @param {boolean} busy */
export function showBusy(busy) {
  document.body.ariaBusy = String(busy);
  progress.hidden = !busy;
  if (!busy) return;
  showProgress(0);
  problem.hidden = signIn.hidden = true;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showProblem(error) {
  const refusal = error instanceof Problem ? error : undefined;
  problem.replaceChildren(...notice(refusal?.code ?? "page_error", messageOf(error)));
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
  signIn.hidden = refusal?.status !== 401;
  if (!signIn.hidden) find("input", "token").focus();
}
