// The JSON of view.c, and the positions and trees that are made from it.

/**
 * @typedef {string} Piece as in SFEN; "" on an empty square
 * @typedef {{kanji: string, name: string, side: number, base: Piece, opposite: Piece,
 *   set?: number, promoted?: Piece}} PieceSpec `set` is how many the game has
 * @typedef {{japanese: string, files: number, ranks: string[],
 *   pieces: Record<Piece, PieceSpec>}} Game
 * @typedef {number | string} Place a square, counted along the top rank first, or a piece in hand
 * @typedef {[text: string, from?: Place, to?: number, piece?: Piece, taken?: Piece]} Move `piece`
 *   as it stands afterwards, `taken` as it is then held; a pass has only its text
 * @typedef {{board: Piece[], hands: Record<Piece, number>, turn: number, last?: number,
 *   rest?: number}} Position `rest` is the side that holds every unused piece
 * @typedef {{move?: Move, ending?: string, comment?: string, parent?: number,
 *   same?: number}} ListedNode follows the one before it, unless it names its parent
 * @typedef {{game: string, title: string, details: string, start: Position,
 *   nodes: ListedNode[]}} RecordView
 * @typedef {{move?: Move, ending?: string, comment?: string, ply: number, parent?: MoveNode,
 *   children: MoveNode[], same?: MoveNode}} MoveNode `same` has this position, and goes on from it
 */

/**
 * @param {Position} before
 * @param {Move} move
 * @returns {Position}
 */
export function positionAfter(before, [, from, to, piece, taken]) {
  const board = [...before.board];
  const hands = { ...before.hands };
  if (typeof from === "number") board[from] = "";
  else if (from) hands[from]--;
  if (to !== undefined && piece) board[to] = piece;
  if (taken) hands[taken] = (hands[taken] ?? 0) + 1;
  return { board, hands, turn: 1 - before.turn, last: to, rest: before.rest };
}

/**
 * @param {RecordView} record
 * @returns {MoveNode[]} in the order of its list, the root first
 */
export function nodesOf(record) {
  /** @type {MoveNode[]} */
  const nodes = [];
  for (const { move, ending, comment, parent: place } of record.nodes) {
    const parent = nodes.at(place ?? -1);
    const node = { move, ending, comment, parent, ply: parent ? parent.ply + 1 : 0, children: [] };
    parent?.children.push(node);
    nodes.push(node);
  }
  record.nodes.forEach(({ same }, i) => (nodes[i].same = nodes[same ?? -1]));
  return nodes;
}

/**
 * From the first move to this one.
 * @param {MoveNode} node
 */
export function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

/**
 * The last move of the node's line.
 * @param {MoveNode} node
 */
export function lineEnd(node) {
  while (node.children[0]?.move) node = node.children[0];
  return node;
}

/** @param {MoveNode} node */
export function startsVariation(node) {
  return node.parent !== undefined && node.parent.children[0] !== node;
}

/** @param {MoveNode} node */
export function nodeText(node) {
  return node.move?.[0] ?? node.ending ?? "";
}
