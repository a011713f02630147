// A record's moves as a tree. A record may have thousands of variations, so only these are open:
// the ones that lead to the current move, and its own alternatives.

import { make } from "./dom.js";
import { _ } from "./gettext.js";
import { lineEnd, nodeText, pathTo } from "./view.js";

/**
 * @import {MoveNode} from "./view.js"
 * @typedef {{node: MoveNode, level: number, isFolded: boolean}} TreeRow
 */

/**
 * @param {MoveNode} root
 * @param {MoveNode} current
 */
function openRows(root, current) {
  const path = new Set(pathTo(current));
  /** @type {TreeRow[]} */
  const rows = [];
  /** @type {(first: MoveNode, level: number) => void} */
  const addLine = (first, level) => {
    for (let node = first; node; node = node.children[0]) {
      rows.push({ node, level, isFolded: false });
      const others = node === first ? [] : (node.parent?.children.slice(1) ?? []);
      if (node !== current && !others.some((other) => path.has(other))) continue;
      for (const other of others)
        if (path.has(other)) addLine(other, level + 1);
        else rows.push({ node: other, level: level + 1, isFolded: true });
    }
  };
  addLine(root, 1);
  return rows;
}

/**
 * @param {TreeRow} row
 * @param {TreeRow | undefined} next
 */
function makeTreeRow({ node, level, isFolded }, next) {
  const item = make(
    "div",
    { role: "treeitem", "aria-level": level, style: `--level:${level - 1}` },
    make("span", { class: "ply" }, node.move ? String(node.ply) : ""),
    node.parent ? make("span", { class: "move", lang: "ja" }, nodeText(node)) : _("Start"),
  );
  item.classList.toggle("ending", node.ending !== undefined);
  const others = node.parent?.children[0] === node ? node.parent.children.length - 1 : 0;
  if (others > 0) {
    const words = _("Variations here: {count}", { count: others });
    const mark = { class: "fork", role: "img", "aria-label": words, title: words };
    item.append(make("span", mark, `+${others}`));
    item.ariaExpanded = String(next !== undefined && next.level > level);
  }
  if (node.comment)
    item.append(
      make("span", { class: "noted", role: "img", "aria-label": _("Has a comment") }, "＊"),
    );
  if (isFolded && lineEnd(node) !== node)
    item.append(make("small", {}, _("to move {ply}", { ply: lineEnd(node).ply })));
  return item;
}

export class MoveTree {
  /** @type {TreeRow[]} */
  #rows = [];

  /**
   * @param {MoveNode} root
   * @param {(node: MoveNode) => void} chosen
   */
  constructor(root, chosen) {
    this.root = root;
    this.element = make("div", {
      class: "tree",
      role: "tree",
      tabindex: 0,
      "aria-label": _("Moves: left and right step, up and down choose a variation"),
      "aria-activedescendant": "current-move",
    });
    this.element.addEventListener("click", ({ target }) => {
      const index = [...this.element.children].findIndex((item) =>
        item.contains(/** @type {Node} */ (target)),
      );
      if (index >= 0) chosen(this.#rows[index].node);
    });
  }

  /** @param {MoveNode} current */
  show(current) {
    const { element } = this;
    const rows = openRows(this.root, current);
    if (rows.length !== this.#rows.length || rows.some((row, i) => row.node !== this.#rows[i].node))
      element.replaceChildren(...rows.map((row, i) => makeTreeRow(row, rows[i + 1])));
    this.#rows = rows;
    const old = element.querySelector("[aria-selected]");
    old?.removeAttribute("aria-selected");
    old?.removeAttribute("id");
    const item = element.children[rows.findIndex((row) => row.node === current)];
    item.ariaSelected = "true";
    item.id = "current-move";
    // Not scrollIntoView(), which on a phone would scroll the board out of sight.
    const offset = item.getBoundingClientRect().top - element.getBoundingClientRect().top;
    if (offset < 0 || offset > element.clientHeight * 0.6)
      element.scrollTop += offset - element.clientHeight * 0.35;
  }
}
