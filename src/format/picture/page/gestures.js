// Picking a piece up and putting it down, by click, tap, key or drag. Anything with a `data-place`
// can be picked from or put on.

/**
 * @import {Place} from "./view.js"
 * @typedef {object} Mover what may be done on the board, and what comes of it
 * @property {(from: Place) => boolean} canLift
 * @property {(from: Place) => number[]} targets the squares to mark
 * @property {(from: Place, to: Place) => boolean} canPut if not, `to` is lifted instead
 * @property {(from: Place, to: Place) => void} put
 * @property {(place: Place) => void} [again] for a lifted piece that is chosen once more
 */

const DRAG_THRESHOLD = 6;
const RIGHT_BUTTON = 2;

/** @param {EventTarget | null} target */
function placeElement(target) {
  const element = target instanceof Element && target.closest("[data-place]");
  return element instanceof HTMLElement ? element : undefined;
}

/**
 * @param {HTMLElement} element
 * @returns {Place}
 */
export function placeOf({ dataset: { place = "" } }) {
  return /^\d/.test(place) ? Number(place) : place;
}

export class Gestures {
  /** @type {Mover | undefined} */
  mover;
  /** @type {Place | undefined} */
  lifted;
  #isDragging = false;
  #hasJustDragged = false;

  /**
   * @param {HTMLElement} root
   * @param {() => void} changed called when a piece is lifted or let go
   */
  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
    this.watch(root);
  }

  /**
   * Takes in places that lie outside the root.
   * @param {HTMLElement} root
   */
  watch(root) {
    root.addEventListener("contextmenu", (event) => {
      const element = placeElement(event.target);
      if (!element || !this.mover?.again || !this.mover.canLift(placeOf(element))) return;
      event.preventDefault();
      if (event.button === RIGHT_BUTTON) this.mover.again(placeOf(element));
    });
    root.addEventListener("click", (event) => {
      const element = placeElement(event.target);
      if (element && !this.#hasJustDragged) this.#choose(placeOf(element));
    });
    root.addEventListener("pointerdown", (event) => this.#watchForDrag(event));
    // Or Chromium takes a quick drag for a fling, and the next tap for stopping it.
    root.addEventListener("touchmove", (event) => this.#isDragging && event.preventDefault(), {
      passive: false,
    });
    // The arrow keys go on stepping through the moves after a click on the board.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.lifted === undefined) return;
      event.preventDefault();
      this.lift(undefined);
    });
  }

  /** @param {Place | undefined} place */
  lift(place) {
    this.lifted = place;
    this.changed();
  }

  /** @param {Place} place */
  #choose(place) {
    const { mover, lifted } = this;
    if (!mover) return;
    if (lifted === place) {
      this.lift(undefined);
      mover.again?.(place);
    } else if (lifted !== undefined && mover.canPut(lifted, place)) {
      this.lift(undefined);
      mover.put(lifted, place);
    } else {
      this.lift(mover.canLift(place) ? place : undefined);
    }
  }

  /** @param {PointerEvent} start */
  #watchForDrag(start) {
    this.#hasJustDragged = false; // timers wait while a finger is down
    const element = placeElement(start.target);
    const piece = element?.querySelector(".piece");
    if (!element || !piece || start.button !== 0 || !this.mover?.canLift(placeOf(element))) return;
    const from = placeOf(element);
    const watch = new AbortController();
    const ghost = /** @type {HTMLElement} */ (piece.cloneNode(true));
    ghost.classList.add("ghost");

    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      if (!ghost.isConnected) {
        if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_THRESHOLD) return;
        this.#isDragging = true;
        this.root.append(ghost);
        this.lift(from);
      }
      const box = this.root.getBoundingClientRect();
      ghost.style.left = `${clientX - box.left}px`;
      ghost.style.top = `${clientY - box.top}px`;
    };
    /** @param {PointerEvent} event */
    const finish = ({ type, clientX, clientY }) => {
      watch.abort();
      if (!ghost.isConnected) return;
      ghost.remove();
      this.#isDragging = false;
      this.#hasJustDragged = true;
      setTimeout(() => (this.#hasJustDragged = false));
      const target =
        type === "pointerup" && placeElement(document.elementFromPoint(clientX, clientY));
      const to = target ? placeOf(target) : undefined;
      if (to === from) return;
      this.lift(undefined);
      if (to !== undefined && this.mover?.canPut(from, to)) this.mover.put(from, to);
    };
    addEventListener("pointermove", follow, { signal: watch.signal });
    addEventListener("pointerup", finish, { signal: watch.signal });
    addEventListener("pointercancel", finish, { signal: watch.signal });
  }
}
