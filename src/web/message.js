import { make } from "../format/picture/page/dom.js";

/** A sentence or two that a screen reader also speaks. It takes no room while it is empty. */
export class Message {
  element = make("p", { class: "message", role: "status" });

  /**
   * @param {string} words
   * @param {"" | "good" | "bad"} [tone]
   */
  say(words, tone = "") {
    this.element.textContent = words;
    this.element.dataset.tone = tone;
  }

  /** @param {unknown} error */
  sayError(error) {
    this.say(error instanceof Error ? error.message : String(error), "bad");
  }
}
