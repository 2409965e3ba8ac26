// What the page says while it waits for the service, and when the service refuses.
import { Problem } from "./client.js";
import { button, find } from "./dom.js";
import { asWarning, notice } from "./wording.js";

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

export function hideProblem() {
  problem.hidden = signIn.hidden = find("div", "question").hidden = true;
}

/** @param {boolean} busy */
export function showBusy(busy) {
  document.body.ariaBusy = String(busy);
  progress.hidden = !busy;
  if (!busy) return;
  showProgress(0);
  hideProblem();
}

/**
 * @param {unknown} error
 * @param {() => void} retry offered unless the table or the options are at fault
 */
export function showProblem(error, retry) {
  const refusal = error instanceof Problem ? error : undefined;
  problem.replaceChildren(...notice(asWarning(error)));
  if (refusal?.isPassing ?? true) problem.append(" ", button("Try again", retry));
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
  signIn.hidden = refusal?.status !== 401;
  if (!signIn.hidden) find("input", "token").select();
}
