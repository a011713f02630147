// A record on the board: stepping through it, and playing moves into it.

import { enable, make, makeButton } from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { Playback } from "../format/picture/page/playback.js";
import { pathTo, startsVariation } from "../format/picture/page/view.js";
import { changeRecord, describePosition } from "./engine.js";

/**
 * @import {Board} from "../format/picture/page/board.js"
 * @import {Move, MoveNode, Place, Position} from "../format/picture/page/view.js"
 * @import {Kifu, PositionFacts} from "./engine.js"
 * @typedef {object} StudyHost
 * @property {(game: string) => Board} boardFor
 * @property {(study: Study, kifu: Kifu, line: Move[]) => void} replace
 * @property {() => void} moved
 * @property {(words: string) => void} refuse
 */

/**
 * By what they do, since the words of a move depend on the one before it.
 * @param {MoveNode} node
 * @param {Move} move
 */
function childWith(node, move) {
  return node.children.find(
    (child) => child.move && `${child.move.slice(1)}` === `${move.slice(1)}`,
  );
}

export class Study {
  /** @type {Promise<PositionFacts> | undefined} */
  #facts;

  /**
   * @param {Kifu} kifu
   * @param {StudyHost} host
   */
  constructor(kifu, host) {
    this.kifu = kifu;
    this.host = host;
    this.playback = new Playback(kifu.record, (position, move) => this.#shown(position, move));
    this.promote = makeButton(
      _("Make this the main line"),
      () => this.#change("main-line", this.line),
      {
        id: "make-main",
      },
    );
    this.remove = makeButton(_("Delete this move"), () => this.#change("remove", this.line), {
      id: "delete-move",
    });
    this.tools = make("div", { class: "buttons tools" }, this.promote, this.remove);
  }

  /** The moves from the start to the position that is shown. */
  get line() {
    return pathTo(this.playback.current).flatMap(({ move }) => (move ? [move] : []));
  }

  /** Of the position that is shown. */
  get facts() {
    return (this.#facts ??= describePosition(this.kifu, this.line));
  }

  /**
   * As far along the line as the record goes.
   * @param {Move[]} line
   */
  nodeAt(line) {
    let node = this.playback.nodes[0];
    for (const move of line) {
      const child = childWith(node, move);
      if (!child) break;
      node = child;
    }
    return node;
  }

  show() {
    this.playback.go(this.playback.current);
  }

  /** @param {Move} move */
  async play(move) {
    const known = childWith(this.playback.current, move);
    if (known) this.playback.go(known);
    else await this.#change("record", [...this.line, move]);
  }

  /**
   * @param {"record" | "main-line" | "remove"} change
   * @param {Move[]} line
   */
  async #change(change, line) {
    const kifu = await changeRecord(change, this.kifu.kifu, line);
    this.host.replace(this, kifu, change === "remove" ? line.slice(0, -1) : line);
  }

  /**
   * @param {Position} position
   * @param {Move} [move]
   */
  #shown(position, move) {
    const board = this.host.boardFor(this.kifu.record.game);
    this.#facts = undefined;
    /** @type {Move[]} */
    let legal = [];
    /** @param {Place} from */
    const targets = (from) => {
      // Asked for only now, so that stepping through a line does not wait on the library.
      if (legal.length === 0) load().then(() => legal.length > 0 && board.gestures.changed());
      return legal.flatMap(([, origin, to = 0]) => (origin === from ? to : []));
    };
    const load = async () => {
      const { checks, quiet } = await this.facts;
      legal = [...checks, ...quiet];
    };
    /** @type {(from: Place, to: number) => Promise<void>} */
    const attempt = async (from, to) => {
      await load();
      const forms = legal.filter((one) => one[1] === from && one[2] === to);
      if (forms.length === 0) this.host.refuse(_("That move is not legal."));
      const form = await board.chooseForm(
        to,
        forms.map((one) => ({ piece: one[3] ?? "", one })),
      );
      if (form) await this.play(form.one);
    };
    board.show(position, board.turnMover(targets, attempt), move);
    const { current } = this.playback;
    enable(this.promote, pathTo(current).some(startsVariation));
    enable(this.remove, current.move);
    this.host.moved();
  }
}
