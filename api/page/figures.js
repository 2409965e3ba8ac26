// The four figures, kept in step with the view and the chosen row.
/** @import {View} from "./types.js" */
import { find } from "./dom.js";
import { Figure } from "./figure.js";
import { forestContent, forestIsTall } from "./forest.js";
import { growthContent } from "./growth.js";
import { mixtureContent } from "./mixture.js";
import { pi0Content } from "./pi0.js";

const forestFigure = new Figure("forest");
const mixtureFigure = new Figure("mixture");
const pi0Figure = new Figure("pi0");
const growthFigure = new Figure("growth");
let following = new AbortController();

/** @param {View} view */
export function showFitFigures(view) {
  const { pi0 } = view.summary;
  find("div", "figures").classList.toggle("tall", forestIsTall(view));
  mixtureFigure.show(pi0 ? mixtureContent(view) : undefined);
  pi0Figure.show(pi0 ? pi0Content(pi0, Number(view.options.level)) : undefined);
}

/**
 * @param {View} view
 * @param {number | undefined} chosen none if no row has an interval
 * @param {(row: number) => void} choose
 */
export async function showRowFigures(view, chosen, choose) {
  following.abort();
  const { signal } = (following = new AbortController());
  growthFigure.card.ariaBusy = "true";
  forestFigure.show(chosen === undefined ? undefined : forestContent(view, chosen, choose));
  const content = chosen === undefined ? undefined : await growthContent(view, chosen, signal);
  if (signal.aborted) return;
  growthFigure.show(content);
  growthFigure.card.ariaBusy = "false";
}
