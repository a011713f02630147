// Getting a record out: as a file or text in any format, or its position as a link.

import { enable, labelled, make, makeButton, makeSelect } from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { writeRecord } from "./engine.js";
import { Message } from "./message.js";

/**
 * @import {Format} from "./engine.js"
 * @import {Study} from "./study.js"
 */

let lastFormat = "kif";

/**
 * @param {string} title
 * @param {HTMLElement[]} parts
 * @param {HTMLElement[]} buttons
 */
function showDialog(title, parts, buttons) {
  const dialog = make(
    "dialog",
    { class: "sheet", "aria-label": title },
    make("h2", {}, title),
    ...parts,
  );
  const close = makeButton(_("Close"), () => dialog.close(), { id: "close" });
  dialog.append(make("div", { class: "buttons" }, ...buttons, close));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/**
 * @param {HTMLTextAreaElement} text
 * @param {Message} message
 */
function makeCopyButton(text, message) {
  return makeButton(_("Copy"), async () => {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      message.say(_("Copied."), "good");
    } catch {
      message.say(_("The browser refused to copy. The text is selected, to be copied by hand."));
    }
  });
}

/** @param {string} name */
function formatLabel(name) {
  /** @type {Record<string, string>} */
  const labels = {
    diagram: _("Diagram (▲▽)"),
    kif: _("KIF (Shift_JIS)"),
    kifu: _("KIF (UTF-8)"),
    ki2: _("KI2 (Shift_JIS)"),
    ki2u: _("KI2 (UTF-8)"),
    sheet: _("Sheet to submit"),
    "sheet-html": _("Sheet to submit (HTML)"),
    svg: _("Picture (SVG)"),
    html: _("Page to solve on (HTML)"),
  };
  return labels[name] ?? name.toUpperCase();
}

/**
 * A format without moves gets the position that is shown.
 * @param {Study} study
 * @param {Format[]} formats
 */
export function showSaving(study, formats) {
  const message = new Message();
  const text = make("textarea", { readonly: "", wrap: "off", "aria-label": _("The file's text") });
  const select = makeSelect(
    "format",
    formats.map(({ name }) => [name, formatLabel(name)]),
    write,
  );
  /** @type {File | undefined} */
  let file;

  async function write() {
    const { name, extension, holds_moves: holdsMoves } = formats[select.selectedIndex];
    lastFormat = name;
    file = undefined;
    text.value = "";
    enable(download, false);
    try {
      const written = await writeRecord(
        holdsMoves ? study.kifu.kifu : (await study.facts).kifu,
        name,
      );
      if (select.value !== name) return;
      const stem = study.kifu.record.title || "tsume";
      file = new File([written.bytes.slice()], `${stem}.${extension}`, {
        type: "application/octet-stream",
      });
      text.value = written.text;
      message.say(written.notes.join("\n"));
      enable(download, true);
    } catch (error) {
      if (select.value === name) message.sayError(error);
    }
  }

  const download = makeButton(
    _("Download"),
    () => file && make("a", { href: URL.createObjectURL(file), download: file.name }).click(),
    { id: "download", class: "primary" },
  );
  select.value = lastFormat;
  showDialog(
    _("Save"),
    [labelled(_("Format"), select), text, message.element],
    [download, makeCopyButton(text, message)],
  );
  write();
}

/**
 * The position is in the fragment, which a browser sends to no server.
 * @param {Study} study
 */
export async function showLink(study) {
  const { sfen, kifu, hasOwnRules } = await study.facts;
  const fields = new URLSearchParams({
    position: hasOwnRules ? kifu : sfen,
    game: study.kifu.record.game,
  });
  const message = new Message();
  const text = make("textarea", { class: "link", readonly: "", "aria-label": _("The link") });
  text.value = new URL(
    `#${String(fields).replaceAll("%2F", "/")}`,
    location.origin + location.pathname,
  ).href;
  showDialog(
    _("A link to this position"),
    [text, message.element],
    [makeCopyButton(text, message)],
  );
}

/** What the page's address asks for, if it is such a link. */
export function linkedPosition() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = fields.get("position");
  return text ? { text, game: fields.get("game") ?? "" } : undefined;
}
