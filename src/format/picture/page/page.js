// The page shows either the index or one problem, so the keys act on nothing that is out of sight.

import { Board } from "./board.js";
import { enable, listenForKeys, make, makeButton } from "./dom.js";
import { _, messageLanguage } from "./gettext.js";
import { Index } from "./index.js";
import { Playback } from "./playback.js";
import { GAMES, PROBLEMS } from "./problems.js";
import { Solving } from "./solving.js";
import { printAnswersApart } from "./worksheet.js";

/** @import {Problem} from "./problems.js" */

class ProblemView {
  /**
   * @param {Problem} problem
   * @param {Index | undefined} index
   */
  constructor(problem, index) {
    const { record, quiz } = problem;
    this.problem = problem;
    this.index = index;
    this.board = new Board(GAMES[record.game]);
    this.playback = new Playback(record, (at, move) => this.board.show(at, undefined, move));
    const headers = [...problem.article.querySelectorAll("details>.header")];
    this.playback.element.append(
      make("div", { class: "headers" }, ...headers.map((header) => header.cloneNode(true))),
    );
    this.solving = quiz && new Solving(this.board, record.start, quiz, () => this.#markSolved());
    this.panel = make("div", { class: "panel" });
    this.reveal = makeButton("", () => this.show(!this.isRevealed), { id: "reveal" });
    // What is no problem, such as a game, has nothing to give away.
    this.isRevealed = !quiz && problem.plies === 0 && record.nodes[1]?.move !== undefined;
    this.reveal.hidden = this.isRevealed || !problem.article.querySelector("details");
    this.seal = make("span", { class: "seal" }, _("Solved"));
    this.heading = make("h1", { tabindex: -1 }, record.title || (index ? "" : document.title));
    this.next = this.#makeStep(1, _("Next"), "next");
    const bar = make("header", { class: "bar" }, this.heading);
    bar.append(make("p", { lang: "ja" }, record.details), this.seal);
    if (index) {
      this.heading.prepend(make("b", {}, _("No. {number}", { number: problem.number })));
      const toIndex = makeButton(_("Index"), () => (location.hash = "index"), { id: "to-index" });
      bar.append(
        make("nav", {}, toIndex, this.#makeStep(-1, _("Previous"), "previous"), this.next),
      );
    }
    const frame = make("div", { class: "frame" }, this.board.element);
    const side = make("div", { class: "side" }, this.panel, this.reveal);
    this.element = make(
      "section",
      { id: "problem" },
      bar,
      make("div", { class: "desk" }, frame, side),
    );
    this.element.classList.toggle("solved", problem.isSolved);
  }

  /** @param {boolean} isRevealed */
  show(isRevealed) {
    this.isRevealed = isRevealed;
    this.reveal.textContent = isRevealed ? _("Hide the answer") : _("Show the answer (解答)");
    this.solving?.pause();
    this.panel.replaceChildren(isRevealed ? this.playback.element : (this.solving?.element ?? ""));
    if (isRevealed) this.playback.go(this.playback.nodes[0]);
    else if (this.solving) this.solving.show();
    else this.board.show(this.playback.start);
  }

  keys() {
    const keys = this.isRevealed ? this.playback.keys() : this.solving?.keys();
    return { ...keys, n: () => this.#step(1), p: () => this.#step(-1) };
  }

  /** @param {-1 | 1} direction */
  #step(direction) {
    const neighbour = this.index?.neighbour(this.problem, direction);
    if (neighbour) location.hash = neighbour.article.id;
  }

  /**
   * @param {-1 | 1} direction
   * @param {string} label
   * @param {string} id
   */
  #makeStep(direction, label, id) {
    const button = makeButton(label, () => this.#step(direction), { id });
    enable(button, this.index?.neighbour(this.problem, direction));
    return button;
  }

  #markSolved() {
    this.problem.markSolved();
    this.element.classList.add("solved");
    this.next.classList.add("primary");
  }
}

function startPage() {
  const index = PROBLEMS.length > 1 ? new Index(PROBLEMS) : undefined;
  const main = document.querySelector("main");
  /** @type {ProblemView | undefined} */
  let view;

  function followAddress() {
    const left = view;
    left?.solving?.pause();
    left?.element.remove();
    const problem = index
      ? PROBLEMS.find((p) => `#${p.article.id}` === location.hash)
      : PROBLEMS[0];
    view = problem && new ProblemView(problem, index);
    document.body.dataset.view = view ? "problem" : "index";
    if (view) {
      main?.prepend(view.element);
      view.show(view.isRevealed);
      if (left || index) view.heading.focus({ preventScroll: true });
      scrollTo(0, 0);
    } else {
      index?.refresh();
      left?.problem.article.querySelector("a")?.focus();
    }
  }

  document.documentElement.lang = messageLanguage();
  document.getElementById("problems")?.setAttribute("lang", "ja");
  if (index) main?.prepend(index.element);
  else document.title = PROBLEMS[0]?.record.title || document.title;
  addEventListener("hashchange", followAddress);
  followAddress();
  listenForKeys(() => view?.keys() ?? {});
  printAnswersApart(PROBLEMS);
}

startPage();
