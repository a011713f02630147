// The board and the hands, for the page and the site alike. It knows no rules: a Mover says what
// may be done on it.

import { make, makeButton } from "./dom.js";
import { Gestures, placeOf } from "./gestures.js";
import { _ } from "./gettext.js";

/**
 * @import {Mover} from "./gestures.js"
 * @import {Game, Move, Piece, Place, Position} from "./view.js"
 */

/** The places that stand for a whole hand, by side. */
export const HAND_PLACES = ["sente", "gote"];

const SLIDE_MILLISECONDS = 160;

export class Board {
  /** @type {Position} */
  position = { board: [], hands: {}, turn: 0 };
  /** @type {Map<Place, HTMLElement>} */
  #places = new Map();
  #cursor = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.hands = HAND_PLACES.map((place, side) => this.#makeHand(place, side));
    const files = Array.from({ length: game.files }, (blank, column) =>
      String(game.files - column),
    );
    /** @type {(name: string, labels: string[]) => HTMLElement} */
    const edge = (name, labels) =>
      make("div", { class: name, "aria-hidden": true }, ...labels.map((l) => make("span", {}, l)));
    const style = `--files:${game.files};--ranks:${game.ranks.length}`;
    this.element = make(
      "div",
      { class: "board", style, "data-size": `${game.files}x${game.ranks.length}` },
      this.hands[1],
      make(
        "div",
        { class: "wood" },
        edge("files", files),
        this.#makeGrid(),
        edge("ranks", game.ranks),
      ),
      this.hands[0],
    );
    this.gestures = new Gestures(this.element, () => this.#markLifted());
  }

  /**
   * @param {Position} position
   * @param {Mover} [mover] without one, the pieces cannot be moved
   * @param {Move} [move] that led here, to be seen being made
   */
  show(position, mover, move) {
    this.position = position;
    this.gestures.mover = mover;
    position.board.forEach((piece, square) => this.#showSquare(square, piece));
    this.hands.forEach((hand, side) => this.#showHand(hand, side));
    this.gestures.lift(undefined);
    if (move) this.#slide(move);
  }

  /**
   * Lets the side to move lift its pieces, and try them on any square that is not its own.
   * @param {(from: Place) => number[]} targets
   * @param {(from: Place, to: number) => void} attempt
   * @returns {Mover}
   */
  turnMover(targets, attempt) {
    /** @param {Place} place */
    const canLift = (place) => {
      const { board, turn } = this.position;
      return this.game.pieces[typeof place === "number" ? board[place] : place]?.side === turn;
    };
    return {
      canLift,
      targets,
      canPut: (from, to) => typeof to === "number" && !canLift(to),
      put: (from, to) => attempt(from, Number(to)),
    };
  }

  /** @param {Piece} piece */
  makePiece(piece) {
    const { kanji, side, base } = this.game.pieces[piece];
    const kind = `piece ${HAND_PLACES[side]}${base === piece ? "" : " promoted"}`;
    return make("span", { class: kind, "aria-hidden": true }, make("span", { lang: "ja" }, kanji));
  }

  /**
   * Asks about promotion (成・不成), if the move has both forms.
   * @template {{piece: Piece}} Form
   * @param {Place} to
   * @param {Form[]} forms
   * @returns {Promise<Form | undefined>}
   */
  async chooseForm(to, forms) {
    if (forms.length < 2) return forms[0];
    /** @param {Form} form */
    const promotes = ({ piece }) => this.game.pieces[piece].base !== piece;
    const ordered = [...forms.filter(promotes), ...forms.filter((form) => !promotes(form))];
    const dialog = make("dialog", { class: "promotion", "aria-label": _("Promote the piece?") });
    ordered.forEach((form, index) => {
      const button = makeButton(this.makePiece(form.piece), () => dialog.close(String(index)));
      button.append(promotes(form) ? _("Promote (成)") : _("Stay (不成)"));
      dialog.append(button);
    });
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    const { x = 0, y = 0, width = 0 } = this.#places.get(to)?.getBoundingClientRect() ?? {};
    dialog.style.cssText = `--x:${x + width / 2}px;--y:${y}px`;
    this.element.after(dialog);
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed));
    dialog.remove();
    return dialog.returnValue ? ordered[Number(dialog.returnValue)] : undefined;
  }

  /** @param {number} square */
  squareName(square) {
    const { files, ranks } = this.game;
    return `${files - (square % files)}${ranks[Math.floor(square / files)]}`;
  }

  /** @param {Place} place */
  #makePlace(place) {
    const button = make("button", { type: "button", "data-place": place });
    this.#places.set(place, button);
    return button;
  }

  #makeGrid() {
    const { files, ranks } = this.game;
    const grid = make("div", { class: "grid", role: "grid", "aria-label": _("Board") });
    for (let rank = 0; rank < ranks.length; rank++) {
      const row = grid.appendChild(make("div", { role: "row" }));
      for (let file = 0; file < files; file++)
        row.append(make("div", { role: "gridcell" }, this.#makePlace(rank * files + file)));
    }
    grid.addEventListener("keydown", (event) => this.#moveCursor(event));
    grid.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.#setCursor(Number(placeOf(target)));
    });
    return grid;
  }

  /**
   * @param {string} place
   * @param {number} side
   */
  #makeHand(place, side) {
    const name = side ? _("Gote's hand (持駒)") : _("Sente's hand (持駒)");
    const mark = this.#makePlace(place);
    mark.className = "mark";
    const hand = make("div", { class: `hand ${place}`, role: "group", "aria-label": name }, mark);
    mark.ariaLabel = name;
    hand.dataset.place = place;
    for (const [piece, spec] of Object.entries(this.game.pieces)) {
      if (spec.side !== side || !spec.set) continue;
      const button = hand.appendChild(this.#makePlace(piece));
      button.append(this.makePiece(piece), make("small", { "aria-hidden": true }));
    }
    hand.append(make("span", { class: "words" }));
    hand.addEventListener("click", ({ detail, target }) => {
      if (hand.classList.contains("folded")) this.#showHand(hand, side, true);
      // After a piece is taken from the hand by key, the next thing to choose is a square.
      if (detail === 0 && target !== mark) this.#places.get(this.#cursor)?.focus();
    });
    return hand;
  }

  /**
   * @param {number} square
   * @param {Piece} piece
   */
  #showSquare(square, piece) {
    const button = this.#places.get(square);
    if (!button) return;
    button.classList.toggle("last", square === this.position.last);
    button.classList.toggle("movable", this.gestures.mover?.canLift(square) ?? false);
    button.tabIndex = square === this.#cursor ? 0 : -1;
    if (button.dataset.piece === piece) return;
    button.dataset.piece = piece;
    button.replaceChildren(piece && this.makePiece(piece));
    const spec = this.game.pieces[piece];
    const values = { square: this.squareName(square), piece: spec?.name };
    if (!spec) button.ariaLabel = _("{square}, empty", values);
    else if (spec.side) button.ariaLabel = _("{square}, gote's {piece}", values);
    else button.ariaLabel = _("{square}, sente's {piece}", values);
  }

  /**
   * 残り全部 stands for the pieces, until the hand is opened to take one of them.
   * @param {HTMLElement} hand
   * @param {number} side
   */
  #showHand(hand, side, isOpened = false) {
    const { hands, rest, turn } = this.position;
    const { mover } = this.gestures;
    const pieces = Object.keys(hands).filter((p) => hands[p] && this.game.pieces[p].side === side);
    const isSummed = rest === side && pieces.length > 0 && !isOpened;
    const isFolded = isSummed && pieces.some((piece) => mover?.canLift(piece));
    hand.classList.toggle("folded", isFolded);
    for (const button of hand.querySelectorAll("button")) {
      const piece = String(placeOf(button));
      const count = button.querySelector("small");
      button.tabIndex = (count ? mover?.canLift(piece) : isFolded || mover?.again) ? 0 : -1;
      if (!count) continue;
      button.hidden = isSummed || !pieces.includes(piece);
      button.classList.toggle("movable", button.tabIndex === 0);
      const values = { piece: this.game.pieces[piece].name, count: hands[piece] ?? 0 };
      button.ariaLabel = _("{piece}, {count} in hand", values);
      count.textContent = values.count > 1 ? String(values.count) : "";
    }
    const words = isSummed ? _("all the rest (残り全部)") : pieces.length ? "" : _("none (なし)");
    hand.lastElementChild?.replaceChildren(words);
    hand.classList.toggle("to-move", turn === side);
  }

  #markLifted() {
    const { lifted, mover } = this.gestures;
    /** @type {Place[]} */
    const targets = (lifted !== undefined && mover?.targets(lifted)) || [];
    for (const button of document.querySelectorAll("button")) {
      if (!button.dataset.place) continue;
      button.ariaPressed = placeOf(button) === lifted ? "true" : null;
      button.classList.toggle("target", targets.includes(placeOf(button)));
    }
  }

  /** @param {number} square */
  #setCursor(square) {
    this.#places.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.#places.get(square)?.setAttribute("tabindex", "0");
  }

  /** @param {KeyboardEvent} event */
  #moveCursor(event) {
    const { files } = this.game;
    const column = this.#cursor % files;
    /** @type {Record<string, number>} */
    const steps = {
      ArrowLeft: column > 0 ? -1 : 0,
      ArrowRight: column < files - 1 ? 1 : 0,
      ArrowUp: -files,
      ArrowDown: files,
      Home: -column,
      End: files - 1 - column,
    };
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#places.get(this.#cursor + steps[event.key])?.focus();
  }

  /** @param {Move} move */
  #slide([, from, to]) {
    if (from === undefined || matchMedia("(prefers-reduced-motion)").matches) return;
    const hand = HAND_PLACES[1 - this.position.turn];
    const start = this.#places.get(typeof from === "number" ? from : hand)?.getBoundingClientRect();
    const piece = this.#places.get(to ?? -1)?.firstElementChild;
    if (!start || !piece) return;
    const end = piece.getBoundingClientRect();
    piece.animate(
      { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"], zIndex: [2, 2] },
      { duration: SLIDE_MILLISECONDS, easing: "ease-out" },
    );
  }
}
