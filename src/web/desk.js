// Ties the panels to one board. The user's own record is the source: Solve and Audit read it, and
// their answer is a second record, so that nothing the user wrote is overwritten.

import { Board } from "../format/picture/page/board.js";
import { enable, listenForKeys, make, makeButton, makeSelect } from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { lineEnd } from "../format/picture/page/view.js";
import { Editor } from "./editor.js";
import { changeRecord } from "./engine.js";
import { OTHER_LANGUAGE, switchLanguage } from "./language.js";
import { LegalMoves } from "./legal_moves.js";
import { Opening } from "./opening.js";
import { makeResult } from "./result.js";
import { showLink, showSaving } from "./saving.js";
import { Searching } from "./searching.js";
import { storeRecord } from "./storage.js";
import { Study } from "./study.js";
import { Tabs } from "./tabs.js";

/**
 * @import {Game, Move} from "../format/picture/page/view.js"
 * @import {Answer, Format, Kifu} from "./engine.js"
 */

export class Desk {
  #announcer = make("div", { class: "spoken", role: "status" });
  #tab = "open";
  /** @type {Study[]} earlier sources, for Undo */
  #history = [];
  /** @type {{study: Study, head: HTMLElement} | undefined} */
  #result;
  #showsResult = false;
  /** @type {Editor | undefined} */
  #editor;
  /** @type {Board | undefined} */
  #board;
  /** @type {Kifu[]} */
  #collection = [];

  /**
   * @param {{games: Record<string, Game>, formats: Format[]}} known
   * @param {Kifu} first
   */
  constructor({ games, formats }, first) {
    this.games = games;
    this.source = this.#studyAt(first);
    this.opening = new Opening(
      games,
      (records) => this.#open(records),
      () => this.show("open"),
    );
    this.legalMoves = new LegalMoves(async (kifu) =>
      this.#load(await changeRecord("record", kifu, [])),
    );
    this.searching = new Searching(this);
    this.tabs = new Tabs(
      {
        open: _("Open"),
        edit: _("Edit"),
        record: _("Record"),
        moves: _("Moves"),
        result: _("Result"),
      },
      (name) => this.show(name),
    );
    this.caption = make("p", { lang: "ja" });
    this.chooser = makeSelect("record", [], () =>
      this.#load(this.#collection[this.chooser.selectedIndex]),
    );
    this.chooser.ariaLabel = _("The record to show");
    this.chooser.hidden = true;
    this.undo = makeButton(_("Undo"), () => this.#undo(), { id: "undo" });
    const save = makeButton(
      _("Save"),
      async () => (await this.#isValid()) && showSaving(this.#study, formats),
      { id: "save" },
    );
    const share = makeButton(
      _("Link"),
      async () => (await this.#isValid()) && showLink(this.#study),
      { id: "share" },
    );
    const bar = make(
      "header",
      { class: "bar" },
      make("h1", {}, "tsume"),
      this.chooser,
      this.caption,
    );
    const language = makeButton(OTHER_LANGUAGE.name, switchLanguage, {
      id: "language",
      lang: OTHER_LANGUAGE.tag,
    });
    bar.append(make("nav", {}, this.undo, save, share, language));
    this.frame = make("div", { class: "frame" });
    const side = make(
      "div",
      { class: "side" },
      this.searching.element,
      this.tabs.element,
      this.tabs.panel,
    );
    this.element = make(
      "div",
      {},
      bar,
      make("main", { class: "desk" }, this.frame, side),
      this.#announcer,
    );
    listenForKeys(() => (["open", "edit"].includes(this.#tab) ? {} : this.#study.playback.keys()));
  }

  get #study() {
    return (this.#showsResult && this.#result?.study) || this.source;
  }

  /** @param {string} tab */
  show(tab = this.#tab) {
    const result = this.#result;
    this.#tab = tab = tab === "result" && !result ? "record" : tab;
    if (tab !== "moves") this.#showsResult = tab === "result";
    const study = this.#study;
    if (tab !== "edit") this.#editor = undefined;
    else if (!this.#editor) this.#editor = this.#makeEditor();
    /** @type {Record<string, (HTMLElement | undefined)[]>} */
    const panels = {
      open: [this.opening.element],
      edit: [this.#editor?.element],
      record: [study.playback.element, study.tools],
      moves: [this.legalMoves.element],
      result: [result?.head, study.playback.element],
    };
    this.tabs.show(
      tab,
      panels[tab].flatMap((part) => part ?? []),
    );
    (this.#editor ?? study).show();
    this.#showState();
  }

  /** @param {string} game */
  boardFor(game) {
    if (this.#board?.game === this.games[game]) return this.#board;
    this.#board = new Board(this.games[game]);
    this.frame.replaceChildren(this.#board.element);
    return this.#board;
  }

  moved() {
    if (this.#tab === "moves") this.legalMoves.show(this.#study);
  }

  /** @param {string} words */
  refuse(words) {
    this.searching.message.say(words, "bad");
  }

  /**
   * @param {Study} study
   * @param {Kifu} kifu what it has become
   * @param {Move[]} line
   */
  replace(study, kifu, line) {
    if (study === this.source) this.#setSource(kifu, line);
    else if (study === this.#result?.study) this.#result.study = this.#studyAt(kifu, line);
    this.searching.message.say("");
    this.show(this.#tab === "open" ? "record" : this.#tab);
  }

  /** A game is searched from the position that is shown, and a problem from its start. */
  async problem(whole = false) {
    if (this.#tab === "open" && !(await this.opening.readNewText())) return undefined;
    if (!(await this.#isValid())) return undefined;
    const { source } = this;
    return source.kifu.stands_for_end && !whole ? (await source.facts).kifu : source.kifu.kifu;
  }

  /**
   * @param {Answer} answer
   * @param {boolean} isFuller
   * @param {() => void} [more]
   */
  answered(answer, isFuller, more) {
    const study = this.#studyAt(answer.view, (isFuller && this.#result?.study.line) || []);
    /** @param {Move[]} line */
    const go = (line) => this.#study.playback.go(this.#study.nodeAt(line));
    this.#result = { study, head: makeResult(answer, go, more) };
    this.#announcer.textContent = answer.view.words;
    this.show(isFuller ? this.#tab : "result");
    // On a phone it would be below the fold.
    if (!isFuller) this.#result.head.scrollIntoView();
  }

  /**
   * @param {Kifu} kifu
   * @param {Move[]} [line] by default the one to the position that the record stands for
   */
  #studyAt(kifu, line) {
    const study = new Study(kifu, this);
    const { playback } = study;
    if (line) playback.current = study.nodeAt(line);
    else if (kifu.stands_for_end) playback.current = lineEnd(playback.current);
    return study;
  }

  /**
   * @param {Kifu} kifu
   * @param {Move[]} [line]
   */
  #setSource(kifu, line) {
    this.#history.push(this.source);
    this.#useSource(this.#studyAt(kifu, line));
  }

  /** @param {Study} study */
  #useSource(study) {
    this.source = study;
    this.#result = undefined;
    this.searching.cancel();
    this.searching.message.say("");
    storeRecord(study.kifu.kifu);
  }

  /** @param {Kifu[]} records */
  #open(records) {
    this.#collection = records;
    this.chooser.hidden = records.length < 2;
    this.chooser.replaceChildren(
      ...records.map(({ record }, i) => make("option", {}, `${i + 1}. ${record.title}`)),
    );
    this.#load(records[0]);
  }

  /** @param {Kifu} kifu */
  #load(kifu) {
    this.#setSource(kifu);
    this.searching.message.say(kifu.notes?.join("\n") ?? "");
    this.show("record");
  }

  #makeEditor() {
    const { games, source } = this;
    source.playback.current = source.playback.nodes[0];
    /** @type {Editor} */
    const editor = new Editor(source.kifu, {
      games,
      boardFor: (game) => this.boardFor(game),
      edited: (kifu) => {
        this.#setSource(kifu, []);
        if (this.#editor === editor) this.#showState();
        else this.#refresh();
      },
      restart: (kifu) => {
        this.#setSource(kifu, []);
        this.#refresh();
      },
    });
    return editor;
  }

  /** Shows a new source, in a new editor if one is open. */
  #refresh() {
    const focused = document.activeElement;
    this.#editor = undefined;
    this.show();
    const name = focused?.getAttribute("name");
    const twin = name
      ? document.getElementsByName(name)[0]
      : document.getElementById(focused?.id ?? "");
    twin?.focus({ preventScroll: true });
  }

  /** Undo first withdraws a draft that never became the record. */
  async #undo() {
    const earlier = (await this.#isValid()) && this.#history.pop();
    if (earlier) this.#useSource(earlier);
    this.#refresh();
  }

  async #isValid() {
    const isValid = (await this.#editor?.checked) ?? true;
    if (!isValid) this.#editor?.message.element.scrollIntoView({ block: "nearest" });
    return isValid;
  }

  #showState() {
    const { title, details } = this.#study.kifu.record;
    this.caption.replaceChildren(make("b", {}, this.chooser.hidden ? title : ""), details);
    this.searching.showLabels(Boolean(this.source.kifu.stands_for_end));
    enable(this.undo, this.#history.length > 0 || this.#editor);
    enable(this.tabs.buttons[this.tabs.buttons.length - 1], this.#result);
  }
}
