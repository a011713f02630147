// The record in hand and the choice of language outlast a reload, where the browser lets a site
// keep anything.

const RECORD = "tsume/record/1";
const LANGUAGE = "tsume/language/1";

/** @type {(key: string, value: string) => void} */
function store(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // There is no room, or no leave; Save still works.
  }
}

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} kifu */
export const storeRecord = (kifu) => store(RECORD, kifu);
export const storedRecord = () => stored(RECORD);

/** @param {string} tag */
export const storeLanguage = (tag) => store(LANGUAGE, tag);
export const storedLanguage = () => stored(LANGUAGE);
