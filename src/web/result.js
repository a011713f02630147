// The head of an answer: its verdict, and an audit's findings, each of which leads to its line.

import { make, makeButton } from "../format/picture/page/dom.js";
import { _ } from "../format/picture/page/gettext.js";
import { effortText } from "./searching.js";

/**
 * @import {Move} from "../format/picture/page/view.js"
 * @import {Answer} from "./engine.js"
 */

/**
 * @param {Answer} answer
 * @param {(line: Move[]) => void} go
 * @param {() => void} [findVariations]
 */
export function makeResult(answer, go, findVariations) {
  const { words, findings = [], report } = answer.view;
  const status = answer.sound === false ? 1 : answer.status; // a helpmate that is unsound
  const tone = answer.grade === "blemished" ? "" : (["good", "bad"][status] ?? "");
  const verdict = make("div", { class: "message verdict", "data-tone": tone, tabindex: -1 });
  verdict.append(make("b", {}, words.trim()), make("small", {}, effortText(answer)));
  const element = make("div", { class: "result" }, verdict);
  if (findVariations)
    element.append(
      makeButton(_("Find the variations (変化)"), findVariations, { id: "variations" }),
    );
  const items = findings.map(({ words: text, grade, path }) => {
    const label =
      path.length > 0 ? _("Move {ply}: {finding}", { ply: path.length, finding: text }) : text;
    return make(
      "li",
      {},
      makeButton(label, () => go(path), { "data-grade": grade }),
    );
  });
  if (items.length > 0)
    element.append(make("ul", { class: "findings", "aria-label": _("Findings") }, ...items));
  if (report)
    element.append(
      make(
        "details",
        {},
        make("summary", {}, _("The whole report")),
        make("pre", { tabindex: 0 }, report),
      ),
    );
  return element;
}
