// A position that is being set up by hand, and may not yet be valid.

import { HAND_PLACES } from "../format/picture/page/board.js";

/** @import {Game, Piece, Place, Position} from "../format/picture/page/view.js" */

/** The place of the piece box (駒箱); that of a piece in it goes on with the piece. */
export const BOX = "box";

export class Draft {
  /**
   * @param {Game} game
   * @param {Position} position
   */
  constructor(game, { board, hands, turn, rest }) {
    this.game = game;
    this.board = [...board];
    this.turn = turn;
    /** The side that holds whatever is in the box. */
    this.rest = rest;
    this.hands = { ...hands };
    this.giveRest(rest);
  }

  /** @param {number | undefined} side */
  giveRest(side) {
    this.rest = side;
    for (const piece in this.hands)
      if (this.game.pieces[piece].side === side) delete this.hands[piece];
  }

  /** @returns {Position} */
  get position() {
    const hands = { ...this.hands };
    for (const [piece, { side, set }] of Object.entries(this.game.pieces))
      if (set && side === this.rest) hands[piece] = this.inBox(piece);
    return { board: this.board, hands, turn: this.turn, rest: this.rest };
  }

  get sfen() {
    const { files, ranks } = this.game;
    const rows = ranks.map((name, rank) => this.board.slice(rank * files, (rank + 1) * files));
    const board = rows.map((row) => row.map((piece) => piece || ".").join("")).join("/");
    const hands = Object.entries(this.position.hands).map(([piece, count]) =>
      count ? count + piece : "",
    );
    return `${board.replace(/\.+/g, (empty) => `${empty.length}`)} ${"bw"[this.turn]} ${hands.join("") || "-"} 1`;
  }

  /** @param {Piece} piece unpromoted */
  inBox(piece) {
    const { pieces } = this.game;
    const { set, opposite } = pieces[piece];
    const kinds = set ? [piece, opposite] : [piece];
    const onBoard = this.board.filter((one) => kinds.includes(pieces[one]?.base)).length;
    const held = (this.hands[piece] ?? 0) + (this.hands[opposite] ?? 0);
    return Math.max(0, (set ?? 1) - onBoard - held);
  }

  /**
   * What can be taken from there; "" if nothing.
   * @param {Place} place
   */
  pieceAt(place) {
    if (typeof place === "number") return this.board[place];
    if (!place.startsWith(BOX)) return this.hands[place] ? place : "";
    const piece = place.slice(BOX.length);
    return piece && this.inBox(piece) ? piece : "";
  }

  /**
   * A piece that stood on the square goes back in the box, as does a king that is put in a hand.
   * @param {Place} from
   * @param {Place} to
   */
  move(from, to) {
    const { pieces } = this.game;
    const piece = this.pieceAt(from);
    if (typeof from === "number") this.board[from] = "";
    else if (from === piece) this.hands[piece]--;
    if (typeof to === "number") {
      this.board[to] = piece;
      return;
    }
    const side = pieces[to]?.side ?? HAND_PLACES.indexOf(to);
    const { base } = pieces[piece];
    const held = pieces[base].side === side ? base : pieces[base].opposite;
    if (side >= 0 && side !== this.rest && pieces[held].set)
      this.hands[held] = (this.hands[held] ?? 0) + 1;
  }

  /**
   * Promotes the piece, or if that cannot be, gives it unpromoted to the other side.
   * @param {number} square
   */
  turnOver(square) {
    const { pieces } = this.game;
    const { promoted, base } = pieces[this.board[square]];
    this.board[square] = promoted ?? pieces[base].opposite;
  }
}
