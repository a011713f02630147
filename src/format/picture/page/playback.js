// Stepping through a record: the buttons, where one is, the comment there, and the tree of moves.

import { enable, make, makeButton } from "./dom.js";
import { _ } from "./gettext.js";
import { MoveTree } from "./move_tree.js";
import { lineEnd, nodesOf, nodeText, pathTo, positionAfter, startsVariation } from "./view.js";

/** @import {Move, MoveNode, Position, RecordView} from "./view.js" */

/** @param {MoveNode} node */
function whereabouts(node) {
  const forks = pathTo(node).filter(startsVariation);
  const ply = node.ply - (node.ending ? 1 : 0);
  const values = { ply, plies: Math.max(ply, node.ending ? 0 : lineEnd(node).ply) };
  if (forks.length === 0) return _("Main line, move {ply} of {plies}", values);
  const path = forks.map((fork) => `${fork.ply} ${nodeText(fork)}`).join(" › ");
  return _("Variation (変化) {path}, move {ply} of {plies}", { ...values, path });
}

export class Playback {
  /**
   * @param {RecordView} record
   * @param {(position: Position, move?: Move) => void} shown `move` if it was one step forward
   */
  constructor(record, shown) {
    this.start = record.start;
    this.shown = shown;
    this.nodes = nodesOf(record);
    this.current = this.nodes[0];
    this.tree = new MoveTree(this.current, (node) => this.go(node));
    this.where = make("p", { class: "where", role: "status" });
    this.comment = make("div", { class: "comment", tabindex: 0, role: "note" });
    this.buttons = Object.entries({
      Home: ["«", _("To the start")],
      ArrowLeft: ["‹", _("Back")],
      ArrowRight: ["›", _("Forward")],
      End: ["»", _("To the end")],
      Escape: [_("Main line"), _("Back to the main line")],
    }).map(([key, [label, title]]) =>
      makeButton(label, () => this.keys()[key](), { title, "aria-label": title, "data-key": key }),
    );
    const steps = make("div", { class: "steps" }, ...this.buttons);
    this.element = make("div", { class: "playback" }, steps, this.where, this.comment);
    this.element.append(this.tree.element);
  }

  /** @param {MoveNode} node */
  go(node) {
    const isStep = node.parent === this.current;
    this.current = node;
    const position = pathTo(node).reduce(
      (before, { move }) => (move ? positionAfter(before, move) : before),
      this.start,
    );
    this.shown(position, isStep ? node.move : undefined);
    this.where.textContent = whereabouts(node);
    this.#showComment();
    const targets = this.#targets();
    for (const button of this.buttons) enable(button, targets[button.dataset.key ?? ""]);
    this.tree.show(node);
  }

  /** @returns {Record<string, () => boolean>} */
  keys() {
    const actions = Object.entries(this.#targets()).map(([key, node]) => [
      key,
      () => {
        if (node) this.go(node);
        return node !== undefined;
      },
    ]);
    return Object.fromEntries(actions);
  }

  /** @returns {Record<string, MoveNode | undefined>} where each key leads */
  #targets() {
    const node = this.current;
    const siblings = node.parent?.children ?? [];
    const next = node.children[0];
    return {
      Home: node.parent && this.nodes[0],
      ArrowLeft: node.parent,
      ArrowRight: next?.move || node.children.length > 1 ? next : node.same?.children[0],
      End: next?.move && lineEnd(node),
      ArrowUp: siblings[siblings.indexOf(node) - 1],
      ArrowDown: siblings[siblings.indexOf(node) + 1],
      Escape: pathTo(node).find(startsVariation)?.parent?.children[0],
    };
  }

  #showComment() {
    const { comment, children, same } = this.current;
    const ending = children[0]?.ending ? children[0] : undefined;
    const parts = [comment, ending?.ending, ending?.comment];
    if (same)
      parts.push(
        _("Forward goes on from the same position at: {place}.", { place: whereabouts(same) }),
      );
    this.comment.replaceChildren(...parts.flatMap((text) => (text ? make("p", {}, text) : [])));
    this.comment.scrollTop = 0;
  }
}
