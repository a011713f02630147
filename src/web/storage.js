// The record in hand outlasts a reload, where the browser lets a site keep anything.

const KEY = "tsume/record/1";

/** @param {string} kifu */
export function storeRecord(kifu) {
  try {
    localStorage.setItem(KEY, kifu);
  } catch {
    // There is no room, or no leave; Save still works.
  }
}

export function storedRecord() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
