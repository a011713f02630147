// The site's language: the address's ?lang=, else the last choice here, else the browser's.
// This must be loaded before gettext.js, which takes whatever messages the document still has.

import { storedLanguage, storeLanguage } from "./storage.js";

const wishes = [
  new URLSearchParams(location.search).get("lang"),
  storedLanguage(),
  ...navigator.languages.map((tag) => tag.split("-")[0]),
];
export const LANGUAGE = wishes.find((wish) => wish === "ja" || wish === "en") ?? "en";
if (LANGUAGE === "en") document.getElementById("messages")?.remove();

/** In its own words, for someone who cannot read the present one. */
export const OTHER_LANGUAGE =
  LANGUAGE === "en" ? { tag: "ja", name: "日本語" } : { tag: "en", name: "English" };

/** The address has it too, in case the browser lets the site keep nothing. */
export function switchLanguage() {
  storeLanguage(OTHER_LANGUAGE.tag);
  location.replace(`?lang=${OTHER_LANGUAGE.tag}`);
}
