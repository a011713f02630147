// On paper the answers follow the problems, on sheets of their own.

import { make } from "./dom.js";
import { _ } from "./gettext.js";

/** @param {import("./problems.js").Problem[]} problems */
export function printAnswersApart(problems) {
  const answers = document.body.appendChild(make("section", { id: "answers" }));
  addEventListener("beforeprint", () => {
    const parts = problems
      .filter(({ article }) => !article.hidden && article.querySelector("details"))
      .flatMap(({ article }) => [...article.querySelectorAll("h2,.moves,details>p")]);
    answers.replaceChildren(parts.length > 0 ? make("h1", {}, _("Answers (解答)")) : "");
    for (const part of parts) answers.append(part.cloneNode(true));
  });
}
