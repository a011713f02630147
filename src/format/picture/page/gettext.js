// A page that is not in English carries its messages. The site removes them if they are not wanted.
/** @type {Record<string, string>} */
const TRANSLATIONS = JSON.parse(document.getElementById("messages")?.textContent ?? "{}");

/**
 * Every sentence that the page or the site shows comes through here, whole and as a literal, so
 * that xgettext finds it.
 * @param {string} text English, with {placeholders}
 * @param {Record<string, string | number>} [values]
 */
export function _(text, values = {}) {
  const words = TRANSLATIONS[text] ?? text;
  return words.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** The language of those sentences, for screen readers. */
export function messageLanguage() {
  // TRANSLATORS: the tag of your language, as in HTML's lang attribute.
  return _("en");
}
