// Getting records in: typed, pasted anywhere, chosen as a file or dropped as one.

import {
  labelled,
  make,
  makeButton,
  makeCheckbox,
  makeSelect,
} from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { MAX_RECORDS, readRecords } from "./engine.js";
import { Message } from "./message.js";

/**
 * @import {Game} from "../format/picture/page/view.js"
 * @import {Kifu, ReadRow} from "./engine.js"
 */

export class Opening {
  message = new Message();
  #lastRead = "";

  /**
   * @param {Record<string, Game>} games
   * @param {(records: Kifu[]) => void} opened
   * @param {() => void} reveal brings this panel into sight
   */
  constructor(games, opened, reveal) {
    this.opened = opened;
    this.reveal = reveal;
    const prompt = _("Paste a diagram, SFEN, KIF, KI2, CSA or JKF. Nothing leaves this browser.");
    this.text = make("textarea", {
      "aria-label": prompt,
      placeholder: prompt,
      wrap: "off",
      spellcheck: false,
      autocapitalize: "off",
    });
    this.game = makeSelect(
      "read-game",
      [
        ["", _("By the board's size")],
        ...Object.entries(games).map(
          ([name, { japanese }]) => /** @type {[string, string]} */ ([name, japanese]),
        ),
      ],
      () => {},
    );
    const rest = makeCheckbox("read-rest", _("Give the defender every unused piece (残り全部)"));
    this.rest = rest.box;
    const file = make("input", { type: "file", hidden: true });
    const buttons = make("div", { class: "buttons" });
    buttons.append(
      makeButton(_("Read the text"), () => this.#read(this.text.value), {
        id: "read",
        class: "primary",
      }),
      makeButton(_("Choose a file"), () => file.click()),
      file,
    );
    const options = make("div", { class: "buttons" }, labelled(_("Game"), this.game), rest.label);
    this.element = make(
      "div",
      { class: "opening scrolling" },
      this.text,
      this.message.element,
      buttons,
      options,
    );

    file.addEventListener("change", () =>
      this.#readFile(file.files?.[0]).then(() => (file.value = "")),
    );
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#readFile(event.dataTransfer.files[0]);
    });
    addEventListener("paste", ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text");
      if (text && !(target instanceof Element && target.closest("textarea,input,dialog")))
        this.readText(text);
    });
  }

  /**
   * @param {string} text
   * @param {string} [game]
   */
  readText(text, game = this.game.value) {
    this.text.value = text;
    return this.#read(this.text.value, "", game);
  }

  /** Reads what was typed since the last reading. False if that fails. */
  async readNewText() {
    const { value } = this.text;
    if (value.trim() && value !== this.#lastRead) await this.#read(value);
    return !value.trim() || value === this.#lastRead;
  }

  /** @param {File | undefined} file */
  async #readFile(file) {
    if (file) await this.#read(await file.arrayBuffer(), file.name);
  }

  /**
   * @param {string | ArrayBuffer} input
   * @param {string} [file]
   * @param {string} [game]
   */
  async #read(input, file = "", game = this.game.value) {
    /** @type {ReadRow[]} */
    const rows = await readRecords(input, {
      game: game || undefined,
      rest: this.rest.checked,
    }).catch(({ message }) => [{ message }]);
    const records = rows.slice(0, MAX_RECORDS).flatMap(({ view }) => view ?? []);
    const faults = rows.filter(({ view }) => !view);
    const words = faults.map(({ message = "", file_line: line }) => {
      if (!line) return message;
      const values = { file, line, message };
      return file
        ? _("{file}, line {line}: {message}", values)
        : _("Line {line}: {message}", values);
    });
    if (rows.length > MAX_RECORDS)
      words.unshift(_("Only the first {count} records were read.", { count: MAX_RECORDS }));
    this.message.say(words.join("\n"), "bad");
    this.text.ariaInvalid = String(!file && faults.length > 0);
    if (records.length > 0) {
      this.#lastRead = this.text.value;
      this.opened(records);
    }
    if (words.length > 0) this.reveal();
    if (!file && faults[0]?.file_line) this.#selectLine(faults[0].file_line);
  }

  /** @param {number} number from 1 */
  #selectLine(number) {
    const { text } = this;
    const lines = text.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    text.scrollTop = (text.scrollHeight * (number - 0.5)) / lines.length - text.clientHeight / 2;
  }
}
