// The index of a collection: its diagrams as links, filtered by game, length and being solved.

import { labelled, make, makeButton, makeSelect } from "./dom.js";
import { _ } from "./gettext.js";
import { GAMES } from "./problems.js";

/** @import {Problem} from "./problems.js" */

export class Index {
  /** @param {Problem[]} problems */
  constructor(problems) {
    this.problems = problems;
    const games = [...new Set(problems.map(({ game }) => game))];
    const lengths = [...new Set(problems.map(({ plies }) => plies))].filter(Boolean);
    lengths.sort((a, b) => a - b);
    /** @type {(name: string, choices: [string, string][]) => HTMLSelectElement} */
    const filter = (name, choices) =>
      makeSelect(name, [["", _("All")], ...choices], () => this.refresh());
    this.game = filter(
      "game",
      games.map((game) => [game, GAMES[game].japanese]),
    );
    this.plies = filter(
      "plies",
      lengths.map((plies) => [`${plies}`, _("Mate in {plies}", { plies })]),
    );
    this.solved = filter("solved", [
      ["false", _("Unsolved")],
      ["true", _("Solved")],
    ]);
    this.count = make("p", { role: "status" });
    this.element = make(
      "header",
      { id: "filters", class: "bar" },
      make("h1", {}, _("Mate problems (詰将棋)")),
      games.length > 1 ? labelled(_("Game"), this.game) : "",
      lengths.length > 1 ? labelled(_("Length"), this.plies) : "",
      labelled(_("Show"), this.solved),
      this.count,
      makeButton(_("Print"), () => print()),
    );
    for (const { article } of problems) {
      const heading = article.querySelector("h2");
      heading?.append(make("a", { href: `#${article.id}` }, ...heading.childNodes));
      article.append(make("span", { class: "seal" }, _("Solved")));
      article.querySelector("svg")?.setAttribute("aria-hidden", "true");
    }
  }

  refresh() {
    for (const problem of this.problems) {
      problem.article.hidden = !this.#passes(problem);
      problem.article.classList.toggle("solved", problem.isSolved);
    }
    this.count.textContent = _("{shown} of {total} shown, {solved} solved", {
      shown: this.problems.filter(({ article }) => !article.hidden).length,
      total: this.problems.length,
      solved: this.problems.filter(({ isSolved }) => isSolved).length,
    });
  }

  /**
   * The nearest problem before or after this one that passes the filters.
   * @param {Problem} problem
   * @param {-1 | 1} direction
   */
  neighbour(problem, direction) {
    let index = problem.number - 1 + direction;
    while (this.problems[index] && !this.#passes(this.problems[index])) index += direction;
    return /** @type {Problem | undefined} */ (this.problems[index]);
  }

  /** @param {Problem} problem */
  #passes({ game, plies, isSolved }) {
    /** @type {(select: HTMLSelectElement, fact: unknown) => boolean} */
    const fits = ({ value }, fact) => !value || value === String(fact);
    return fits(this.game, game) && fits(this.plies, plies) && fits(this.solved, isSolved);
  }
}
