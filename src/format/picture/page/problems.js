// The problems that html.c wrote into the page, and which of them this browser has seen solved.

/**
 * @import {Quiz} from "./solving.js"
 * @import {Game, RecordView} from "./view.js"
 */

const SOLVED_PREFIX = "tsume/solved/1/";

/** @param {Element | null} script */
function embedded(script) {
  return script ? JSON.parse(script.textContent ?? "") : undefined;
}

/** @type {Record<string, Game>} */
export const GAMES = embedded(document.getElementById("games"));

export class Problem {
  #isSolved = false;

  /**
   * @param {HTMLElement} article
   * @param {number} number
   */
  constructor(article, number) {
    this.article = article;
    this.number = number;
    this.game = article.dataset.game ?? "";
    this.plies = Number(article.dataset.plies);
    this.storageKey = `${SOLVED_PREFIX}${this.game} ${article.dataset.sfen}`;
    try {
      this.#isSolved = localStorage.getItem(this.storageKey) !== null;
    } catch {
      // The browser keeps nothing for this page, so the marks last only while it is open.
    }
  }

  /** @returns {RecordView} */
  get record() {
    return embedded(this.article.querySelector("script"));
  }

  /** @returns {Quiz | undefined} */
  get quiz() {
    return embedded(document.getElementById(`quiz${this.number}`));
  }

  get isSolved() {
    return this.#isSolved;
  }

  markSolved() {
    this.#isSolved = true;
    try {
      localStorage.setItem(this.storageKey, "");
    } catch {
      // As above.
    }
  }
}

export const PROBLEMS = [...document.querySelectorAll("article")].map(
  (article, index) => new Problem(article, index + 1),
);
