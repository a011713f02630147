// The visitor attacks, and the page answers from the quiz that quiz_report.c wrote.

import { enable, make, makeButton } from "./dom.js";
import { _ } from "./gettext.js";
import { positionAfter } from "./view.js";

/**
 * @import {Board} from "./board.js"
 * @import {Mover} from "./gestures.js"
 * @import {Move, Piece, Place, Position} from "./view.js"
 * @typedef {"unknown" | "recorded" | "checkmate" | "futile" | "mates" | "later" | "fails"
 *   | "slow"} CheckResult
 * @typedef {[move: Move, result: CheckResult, reply?: Move, number?: number]} Check the number is
 *   the next turn's, or for "slow" the plies within which there is no mate
 * @typedef {{checks: Check[], quiet: number[][], promoting: number[][],
 *   foul?: [Piece, number, string]}} Turn the answer's check is first
 * @typedef {{opening?: Move, turns: Turn[]}} Quiz
 * @typedef {"" | "good" | "bad" | "solved"} Tone
 * @typedef {{position: Position, moves: Move[], turn?: Turn, words: string, tone: Tone}} Step
 */

const REPLY_MILLISECONDS = 450;

/**
 * @param {Check} check
 * @returns {[string, Tone]}
 */
function verdictOn([[move], result, [reply] = [""], plies]) {
  const values = { move, reply, plies: plies ?? "" };
  const isCut = reply && plies === undefined;
  switch (result) {
    case "checkmate":
      return [_("{move} is checkmate (詰み). Solved!", values), "solved"];
    case "futile":
      return [_("{move} mates, as any block is futile (無駄合). Solved!", values), "solved"];
    case "mates":
    case "later":
      if (isCut)
        return [_("{move} mates too. This page lacks the rest of that line.", values), "good"];
      if (result === "mates")
        return [_("{move} is right. The defence is {reply}.", values), "good"];
      return [_("{move} mates too, by a longer line. The defence is {reply}.", values), "good"];
    case "recorded":
      return reply
        ? [_("{move} is the answer's move. The defence is {reply}.", values), "good"]
        : [_("{move} is the answer's last move. Solved!", values), "solved"];
    case "fails":
      return reply
        ? [_("{move} fails: after {reply} there is no mate.", values), "bad"]
        : [_("{move} fails: there is no mate after it.", values), "bad"];
    case "slow":
      return [_("{move} does not mate within {plies} moves against {reply}.", values), "bad"];
    default:
      return [_("This page does not know whether {move} mates. Try another check.", values), ""];
  }
}

export class Solving {
  #timer = 0;

  /**
   * @param {Board} board
   * @param {Position} start
   * @param {Quiz} quiz
   * @param {() => void} solved
   */
  constructor(board, start, { opening, turns }, solved) {
    this.board = board;
    this.turns = turns;
    this.solved = solved;
    const position = opening ? positionAfter(start, opening) : start;
    const words = position.turn
      ? _("You play gote (▽). Give check with every move, and mate.")
      : _("You play sente (▲). Give check with every move, and mate.");
    /** @type {Step[]} */
    this.steps = [{ position, moves: opening ? [opening] : [], turn: turns[0], words, tone: "" }];
    this.message = make("p", { class: "message", role: "status" });
    this.played = make("ol", { class: "played", lang: "ja" });
    this.back = makeButton(_("Take back"), () => this.#keep(-1), { id: "take-back" });
    this.restart = makeButton(_("Start again"), () => this.#keep(1), { id: "restart" });
    this.hint = makeButton(_("Hint"), () => this.#giveHint(), { id: "hint" });
    const buttons = make("div", { class: "buttons" }, this.back, this.restart, this.hint);
    this.element = make("div", { class: "solving" }, this.message, buttons, this.played);
  }

  get #step() {
    return this.steps[this.steps.length - 1];
  }

  get #best() {
    return this.#step.turn?.checks.find((check) =>
      ["good", "solved"].includes(verdictOn(check)[1]),
    );
  }

  keys() {
    return {
      ArrowLeft: () => this.#keep(-1),
      Backspace: () => this.#keep(-1),
      Home: () => this.#keep(1),
    };
  }

  /** @param {Move} [move] */
  show(move) {
    this.pause();
    const { position, turn, words, tone } = this.#step;
    this.board.show(position, turn && this.#mover(turn), move);
    this.#say(words, tone);
    const moves = this.steps.flatMap((step) => step.moves);
    this.played.replaceChildren(...moves.map(([text]) => make("li", {}, text)));
    enable(this.back, this.steps.length > 1);
    enable(this.restart, this.steps.length > 1);
    enable(this.hint, this.#best);
    this.back.classList.toggle("primary", !turn && tone !== "solved");
  }

  /** Leaves the board to others. */
  pause() {
    clearTimeout(this.#timer);
  }

  /** @param {number} count of steps; from the end if negative */
  #keep(count) {
    if (this.steps.length > 1) this.steps = this.steps.slice(0, count);
    this.show();
  }

  /**
   * @param {string} words
   * @param {Tone} tone
   */
  #say(words, tone) {
    this.message.textContent = words;
    this.message.dataset.tone = tone;
  }

  #giveHint() {
    const [, from = ""] = this.#best?.[0] ?? [];
    this.board.gestures.lift(from);
    const words =
      typeof from === "number"
        ? _("Move the piece on {square}.", { square: this.board.squareName(from) })
        : _("Drop the {piece}.", { piece: this.board.game.pieces[from].name });
    this.#say(words, "");
  }

  /**
   * The legal moves of a piece on the board, and the checks of one in hand.
   * @param {Turn} turn
   * @param {Place} from
   * @returns {{to: number, piece: Piece, check?: Check}[]}
   */
  #forms({ checks, quiet, promoting }, from) {
    const piece = typeof from === "number" ? this.#step.position.board[from] : from;
    /** @type {(lists: number[][], piece?: Piece) => {to: number, piece: Piece}[]} */
    const listed = (lists, after = "") =>
      (lists.find(([square]) => square === from) ?? [])
        .slice(1)
        .map((to) => ({ to, piece: after }));
    return [
      ...checks.flatMap((check) => {
        const [[, origin, to = 0, after = ""]] = check;
        return origin === from ? { to, piece: after, check } : [];
      }),
      ...listed(quiet, piece),
      ...listed(promoting, this.board.game.pieces[piece].promoted),
    ];
  }

  /**
   * @param {Turn} turn
   * @returns {Mover}
   */
  #mover(turn) {
    return this.board.turnMover(
      (from) => (typeof from === "number" ? this.#forms(turn, from).map(({ to }) => to) : []),
      (from, to) => this.#attempt(turn, from, to),
    );
  }

  /**
   * @param {Turn} turn
   * @param {Place} from
   * @param {number} to
   */
  async #attempt(turn, from, to) {
    const forms = this.#forms(turn, from).filter((form) => form.to === to);
    const form = await this.board.chooseForm(to, forms);
    const [pawn, square, reason = ""] = turn.foul ?? [];
    if (form?.check) this.#play(form.check);
    else if (from === pawn && to === square)
      this.#say(_("That move is illegal: {reason}.", { reason }), "bad");
    else if (forms.length === 0 && typeof from === "number")
      this.#say(_("That move is not legal."), "bad");
    else if (form || forms.length === 0)
      this.#say(
        _("Every attacking move must be a legal check (王手), and that is not one."),
        "bad",
      );
  }

  /** @param {Check} check */
  #play(check) {
    const [move, , reply, next] = check;
    const [words, tone] = verdictOn(check);
    const checked = positionAfter(this.#step.position, move);
    this.steps.push({
      position: reply ? positionAfter(checked, reply) : checked,
      moves: reply ? [move, reply] : [move],
      turn: tone === "good" && next !== undefined ? this.turns[next] : undefined,
      words,
      tone,
    });
    if (reply) {
      this.board.show(checked);
      this.#timer = setTimeout(() => this.show(reply), REPLY_MILLISECONDS);
    } else {
      this.show();
    }
    if (tone === "solved") this.solved();
  }
}
