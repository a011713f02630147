// The legal moves of the position that is shown, each a button that plays it.

import { enable, make, makeButton } from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";

/**
 * @import {Move} from "../format/picture/page/view.js"
 * @import {Study} from "./study.js"
 */

export class LegalMoves {
  element = make("div", { class: "legal scrolling" });
  /** @type {unknown} */
  #latest;

  /** @param {(kifu: string) => void} startFrom */
  constructor(startFrom) {
    this.startFrom = startFrom;
  }

  /** @param {Study} study */
  async show(study) {
    const asked = (this.#latest = study.facts);
    this.element.ariaBusy = "true";
    const { checks, quiet, checkmate, kifu } = await asked;
    if (asked !== this.#latest) return;
    this.element.ariaBusy = "false";
    /** @type {(name: string, heading: string, moves: Move[]) => (HTMLElement)[]} */
    const group = (name, heading, moves) => [
      make("h2", {}, heading),
      make(
        "div",
        { class: `buttons ${name}`, lang: "ja" },
        ...moves.map((move) =>
          makeButton(move[0], () => asked === this.#latest && study.play(move)),
        ),
      ),
    ];
    const back = makeButton(_("Take back"), () => study.playback.keys().ArrowLeft());
    const restart = makeButton(_("Make this position the problem"), () => this.startFrom(kifu), {
      id: "start-here",
    });
    for (const button of [back, restart]) enable(button, study.line.length > 0);
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(
      make("div", { class: "buttons tools" }, back, restart),
      ...(checkmate
        ? [make("h2", {}, _("Checkmate (詰み): there is no legal move."))]
        : [
            ...group("checks", _("Checks (王手): {count}", { count: checks.length }), checks),
            ...group("quiet", _("Other moves: {count}", { count: quiet.length }), quiet),
          ]),
    );
    if (hadFocus) back.focus({ preventScroll: true });
  }
}
