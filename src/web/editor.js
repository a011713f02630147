// Setting pieces on the board of any game. Each valid draft becomes the record's start.

import { labelled, make, makeButton, makeSelect } from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { lineEnd, nodesOf, pathTo } from "../format/picture/page/view.js";
import { BOX, Draft } from "./draft.js";
import { changeRecord } from "./engine.js";
import { Message } from "./message.js";

/**
 * @import {Board} from "../format/picture/page/board.js"
 * @import {Game, Place} from "../format/picture/page/view.js"
 * @import {Kifu} from "./engine.js"
 * @typedef {object} EditorHost
 * @property {Record<string, Game>} games
 * @property {(game: string) => Board} boardFor
 * @property {(kifu: Kifu) => void} edited by a move of a piece; the editor goes on
 * @property {(kifu: Kifu) => void} restart with another record, and a new editor
 */

export class Editor {
  message = new Message();
  /** Resolves to whether the draft is valid, and so has become the record. */
  checked = Promise.resolve(true);

  /**
   * @param {Kifu} kifu
   * @param {EditorHost} host
   */
  constructor(kifu, host) {
    const { game, start } = kifu.record;
    this.original = this.latest = kifu;
    this.host = host;
    this.board = host.boardFor(game);
    this.draft = new Draft(host.games[game], start);
    this.box = make("div", { class: "box", role: "group", "aria-label": _("Piece box (駒箱)") });
    this.box.dataset.place = BOX;
    this.#fillBox();
    this.board.gestures.watch(this.box);
    const help = _(
      "Move pieces between the box, the board and the hands. Choose a piece twice, or right-click it, to promote it or turn it round.",
    );
    this.element = make("div", { class: "editor scrolling" }, this.box, this.message.element);
    this.element.append(...this.#makeControls(), make("p", { class: "where" }, help));
  }

  show() {
    const { draft } = this;
    for (const button of this.box.querySelectorAll("button")) {
      const piece = button.dataset.place?.slice(BOX.length) ?? "";
      const { name, side } = draft.game.pieces[piece];
      const values = { piece: name, count: draft.inBox(piece) };
      button.ariaLabel = side
        ? _("Gote's {piece}, {count} in the box", values)
        : _("Sente's {piece}, {count} in the box", values);
      button.classList.toggle("movable", values.count > 0);
      button.lastElementChild?.replaceChildren(values.count > 1 ? `${values.count}` : "");
    }
    /** @param {Place} place */
    const isInBox = (place) => String(place).startsWith(BOX);
    this.board.show(draft.position, {
      canLift: (from) => draft.pieceAt(from) !== "",
      targets: () => [],
      canPut: (from, to) => !(isInBox(from) && isInBox(to)),
      put: (from, to) => this.#change(() => draft.move(from, to)),
      again: (place) => typeof place === "number" && this.#change(() => draft.turnOver(place)),
    });
  }

  #fillBox() {
    const rows = [make("div"), make("div")];
    for (const [piece, { base, side }] of Object.entries(this.draft.game.pieces)) {
      if (base !== piece) continue;
      const button = make("button", { type: "button", "data-place": BOX + piece });
      button.append(this.board.makePiece(piece), make("small", { "aria-hidden": true }));
      rows[side].append(button);
    }
    this.box.append(rows[1], rows[0]);
  }

  #makeControls() {
    const { draft, host } = this;
    const games = Object.entries(host.games);
    const game = makeSelect(
      "game",
      games.map(([name, { japanese }]) => [name, japanese]),
      () => this.#clear(game.value),
    );
    const turn = makeSelect(
      "turn",
      [
        ["0", _("Sente (▲)")],
        ["1", _("Gote (▽)")],
      ],
      () => this.#change(() => (draft.turn = Number(turn.value))),
    );
    const rest = makeSelect(
      "rest",
      [
        ["1", _("Gote's (残り全部)")],
        ["0", _("Sente's (残り全部)")],
        ["", _("Out of play")],
      ],
      () => this.#change(() => draft.giveRest(rest.value ? Number(rest.value) : undefined)),
    );
    game.value = this.original.record.game;
    turn.value = String(draft.turn);
    rest.value = String(draft.rest ?? "");
    const labels = [
      labelled(_("Game"), game),
      labelled(_("To move"), turn),
      labelled(_("Unused pieces"), rest),
    ];
    const buttons = [
      makeButton(_("Clear"), () => this.#clear(game.value), { id: "clear" }),
      makeButton(
        _("Starting position"),
        () => this.#restart("position startpos", { game: game.value }),
        { id: "opening" },
      ),
      makeButton(_("Mirror"), () => this.#transform({ mirror: true }), { id: "mirror" }),
      makeButton(_("Swap sides"), () => this.#transform({ swapColours: true }), { id: "swap" }),
    ];
    return [
      make("div", { class: "buttons" }, ...labels),
      make("div", { class: "buttons tools" }, ...buttons),
    ];
  }

  /**
   * Leaves only gote's king, in the corner, with every other piece in its hand.
   * @param {string} name
   */
  #clear(name) {
    const game = this.host.games[name];
    const board = Array(game.files * game.ranks.length).fill("");
    const kings = Object.entries(game.pieces).filter(
      ([piece, { base, set }]) => base === piece && !set,
    );
    board[game.files - 1] = kings[1][0];
    this.#restart(new Draft(game, { board, hands: {}, turn: 0, rest: 1 }).sfen, { game: name });
  }

  /** @param {{mirror?: boolean, swapColours?: boolean}} options */
  async #transform(options) {
    if (await this.checked) await this.#restart(this.latest.kifu, options);
  }

  /**
   * @param {string} text
   * @param {Parameters<typeof changeRecord>[3]} options
   */
  async #restart(text, options) {
    await this.checked;
    this.host.restart(await changeRecord("record", text, [], options));
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    this.show();
    const { sfen } = this.draft;
    this.checked = this.checked.then(() => this.#check(sfen));
  }

  /**
   * The main line (作意) is kept as long as it can still be played.
   * @param {string} from
   */
  async #check(from) {
    const { start, record } = this.original;
    const line = pathTo(lineEnd(nodesOf(record)[0])).flatMap(({ move }) => (move ? [move] : []));
    /** @type {string[]} */
    const notes = [];
    try {
      this.latest = await changeRecord("record", start, [], { from });
    } catch (error) {
      this.message.sayError(error);
      return false;
    }
    try {
      if (line.length > 0) this.latest = await changeRecord("record", this.latest.kifu, line);
    } catch (error) {
      const reason = error instanceof Error ? error.message : "";
      notes.push(
        _("The record's moves are left out, since they no longer fit: {reason}", { reason }),
      );
    }
    this.message.say([...notes, ...(this.latest.notes ?? [])].join("\n"));
    this.host.edited(this.latest);
    return true;
  }
}
