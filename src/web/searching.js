// The commands' buttons, with their options, their progress and the way to stop them.

import {
  enable,
  labelled,
  make,
  makeButton,
  makeCheckbox,
  makeSelect,
} from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { listCommands } from "./commands.js";
import { search } from "./engine.js";
import { Message } from "./message.js";

/**
 * @import {Command} from "./commands.js"
 * @import {Answer} from "./engine.js"
 * @typedef {object} SearchHost
 * @property {(whole?: boolean) => Promise<string | undefined>} problem as KIF, if there is one
 * @property {(answer: Answer, isFuller: boolean, more?: () => void) => void} answered `isFuller` if
 *   it is the last answer with its variations, which `more` would look for
 */

// The variations take a second search, which follows unasked if the first was this quick.
const QUICK_SECONDS = 2;
const TREE_MOVES = 3000;

/** @param {{nodes: number, seconds: number}} used */
export function effortText({ nodes, seconds }) {
  return _("{nodes} nodes in {seconds} s", {
    nodes: nodes.toLocaleString(),
    seconds: seconds.toFixed(seconds < 1 ? 2 : 1),
  });
}

export class Searching {
  message = new Message();
  /** @type {AbortController | undefined} */
  #running;

  /** @param {SearchHost} host */
  constructor(host) {
    this.host = host;
    this.commands = listCommands();
    this.buttons = this.commands.map((command) =>
      makeButton(command.label, () => this.#search(command), { id: command.name }),
    );
    this.buttons[0].classList.add("primary");
    this.stop = makeButton(_("Stop"), () => this.#running?.abort(), { id: "stop" });
    this.length = makeSelect(
      "length",
      [
        ["book", _("As books count it")],
        ["shortest", _("As books count it, proved shortest")],
        ["strict", _("Counting futile blocks (無駄合)")],
        ["any", _("The first mate found")],
      ],
      () => {},
    );
    this.classical = makeCheckbox("classical", _("Judge as an Edo work (古典)"));
    this.idle = makeCheckbox("idle", _("Audit: look for idle pieces (飾り駒)"));
    this.exhaustive = makeCheckbox("exhaustive", _("Audit: go on until every check is decided"));
    const options = make(
      "div",
      { class: "options", hidden: true },
      labelled(_("Length"), this.length),
    );
    options.append(this.classical.label, this.idle.label, this.exhaustive.label);
    const toggle = makeButton(
      _("Options"),
      () => (toggle.ariaExpanded = String(!options.toggleAttribute("hidden"))),
      {
        id: "options",
        "aria-expanded": false,
      },
    );
    this.effort = make("span");
    this.progress = make("div", { class: "progress", hidden: true });
    this.progress.append(
      make("progress", { "aria-label": _("Searching") }),
      this.effort,
      this.stop,
    );
    const buttons = make("div", { class: "buttons actions" }, ...this.buttons, toggle);
    this.element = make(
      "div",
      { class: "searching" },
      buttons,
      options,
      this.progress,
      this.message.element,
    );
  }

  /** Ends the search without a word, since its problem is gone. */
  cancel() {
    this.#running?.abort();
    this.#setRunning(undefined);
  }

  /** @param {boolean} isInGame */
  showLabels(isInGame) {
    this.commands.forEach(({ label, labelInGame = label }, i) => {
      this.buttons[i].textContent = isInGame ? labelInGame : label;
    });
  }

  /** @param {Command} command */
  async #search(command) {
    const problem = await this.host.problem(command.readsWholeGame);
    if (!problem) return;
    const choices = {
      length: this.length.value,
      classical: this.classical.box.checked,
      idle: this.idle.box.checked,
      exhaustive: this.exhaustive.box.checked,
    };
    const options = command.options(choices);
    const answer = await this.#run(command.name, problem, options, command.stopped);
    if (!answer) return;
    const more = async () => {
      const tree = { ...options, tree: true, treeMoves: TREE_MOVES };
      const stopped = _("Stopped before the variations were found.");
      const fuller = await this.#run(command.name, problem, tree, stopped);
      if (fuller) this.host.answered(fuller, true);
    };
    const hasMore = command.hasTree?.(choices) && answer.verdict !== "unknown";
    this.host.answered(answer, false, hasMore ? more : undefined);
    if (hasMore && answer.seconds < QUICK_SECONDS) await more();
  }

  /**
   * @param {string} command
   * @param {string} problem
   * @param {Record<string, unknown>} options
   * @param {string} stopped what to say if it is
   */
  async #run(command, problem, options, stopped) {
    this.cancel();
    const running = new AbortController();
    this.#setRunning(running);
    try {
      return await search(command, problem, {
        ...options,
        signal: running.signal,
        onProgress: (progress) => (this.effort.textContent = effortText(progress)),
      });
    } catch (error) {
      if (!running.signal.aborted) this.message.sayError(error);
      else if (this.#running === running) this.message.say(stopped);
      return undefined;
    } finally {
      if (this.#running === running) this.#setRunning(undefined);
    }
  }

  /** @param {AbortController | undefined} running */
  #setRunning(running) {
    this.#running = running;
    if (running) this.message.say("");
    if (!running && document.activeElement === this.stop) this.buttons[0].focus();
    this.effort.textContent = "";
    this.progress.hidden = !running;
    for (const button of this.buttons) enable(button, !running);
  }
}
