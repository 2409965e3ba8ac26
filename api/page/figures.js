// The figures, kept in step with the view and the chosen row.
/** @import {View} from "./types.js" */
import { find } from "./dom.js";
import { effectsContent } from "./effects.js";
import { Figure } from "./figure.js";
import { forestContent, forestIsTall } from "./forest.js";
import { growthContent } from "./growth.js";
import { mixtureContent } from "./mixture.js";
import { pi0Content } from "./pi0.js";
import { Selection } from "./selection.js";
import { sentence } from "./summary.js";
import { borderlineRow } from "./view.js";

/** @param {View} view */
function subjectOf(view) {
  const { source, settings, fit, summary } = view;
  const group = fit.groups ? [`${fit.input.group}: ${summary.group}`] : [];
  return `${[source.title, ...group, ...settings].join("; ")}. ${sentence(view)}`;
}

export class Figures {
  #selection = new Selection(() => this.#showForest());
  #cards = {
    forest: new Figure("forest", this.#selection.node),
    effects: new Figure("effects"),
    mixture: new Figure("mixture"),
    pi0: new Figure("pi0"),
    growth: new Figure("growth"),
  };
  #growing = new AbortController();
  #view = /** @type {View} */ ({});
  /** @type {number | undefined} */
  #chosen;
  #choose;

  /** @param {(row: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /**
   * @param {View} view
   * @param {number | undefined} chosen
   */
  show(view, chosen) {
    const { pi0, effects } = view.summary;
    const subject = subjectOf(view);
    this.#view = view;
    for (const card of Object.values(this.#cards)) card.subject = subject;
    find("div", "figures").classList.toggle("tall", forestIsTall(view));
    this.#cards.effects.show(effects && effectsContent(view, effects));
    this.#cards.mixture.show(pi0 ? mixtureContent(view) : undefined);
    this.#cards.pi0.show(pi0 ? pi0Content(pi0, Number(view.options.level)) : undefined);
    this.#selection.offer(view);
    this.follow(chosen);
  }

  /** @param {number | undefined} row */
  follow(row) {
    this.#chosen = row;
    if (row !== undefined) this.#selection.include(row);
    this.#showForest();
    this.#showGrowth();
  }

  revealChosen() {
    this.#cards.forest.revealChosen();
  }

  forget() {
    this.#selection.forget();
  }

  #showForest() {
    const view = this.#view;
    const shown = view.hasIntervals && view.ranked.length > 0;
    const picture = { ...this.#selection.page(), chosen: this.#chosen, choose: this.#choose };
    this.#cards.forest.show(shown ? forestContent(view, picture) : undefined);
  }

  async #showGrowth() {
    const { growth } = this.#cards;
    const row = this.#view.hasIntervals ? (this.#chosen ?? borderlineRow(this.#view)) : undefined;
    this.#growing.abort();
    const { signal } = (this.#growing = new AbortController());
    growth.card.ariaBusy = "true";
    const retry = () => this.#showGrowth();
    const content =
      row === undefined ? undefined : await growthContent(this.#view, row, signal, retry);
    if (signal.aborted) return;
    growth.show(content);
    growth.card.ariaBusy = "false";
  }
}
