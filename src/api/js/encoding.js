// Text encodings and Unicode's tables for the WebAssembly, from the engine's own.

const utf8 = new TextEncoder();

/** @param {number} code */
export function decompose(code) {
  const [first, second] = String.fromCodePoint(code).normalize("NFKD");
  return second === undefined ? /** @type {number} */ (first.codePointAt(0)) : -1;
}

/** @param {string} name iconv's or the web's. Throws if it is unknown. */
export function openDecoder(name) {
  return new TextDecoder(/^cp932$/i.test(name) ? "shift_jis" : name, { ignoreBOM: true });
}

/**
 * The text as UTF-8 with 0xFF for what has no meaning, and how many bytes it used: all, unless
 * they end within a character.
 * @param {TextDecoder} decoder
 * @param {Uint8Array} bytes
 */
export function decode(decoder, bytes) {
  let used = bytes.length;
  let text = decoder.decode(bytes, { stream: used > 0 });
  // Flushing shows a broken last character, but would lose the shift state of ISO-2022-JP.
  while (decoder.encoding !== "iso-2022-jp" && decoder.decode() !== "") {
    text = decoder.decode(bytes.subarray(0, --used), { stream: true });
  }
  const marked = utf8.encode(text.replaceAll("\uFFFD", "\uFFFF"));
  return { used, bytes: text.includes("\uFFFD") ? markFaults(marked) : marked };
}

/** @param {Uint8Array} bytes where U+FFFF stands for a fault */
function markFaults(bytes) {
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const isFault = bytes[at] === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbf;
    bytes[length++] = isFault ? 0xff : bytes[at];
    if (isFault) at += 2;
  }
  return bytes.subarray(0, length);
}

/** @type {Map<number, number> | undefined} */
let cp932Codes;

// Engines encode only to UTF-8, so the decoder is turned round.
function invertCp932() {
  const decoder = openDecoder("cp932");
  // What JIS X 0208 and other systems call the same characters: ¥ ‾ — 〜 ‖ − ¢ £ ¬.
  const codes = new Map([
    [0xa5, 0x5c],
    [0x203e, 0x7e],
    [0x2014, 0x815c],
    [0x301c, 0x8160],
    [0x2016, 0x8161],
    [0x2212, 0x817c],
    [0xa2, 0x8191],
    [0xa3, 0x8192],
    [0xac, 0x81ca],
  ]);
  /** @param {number[]} bytes */
  const add = (...bytes) => {
    const text = decoder.decode(Uint8Array.from(bytes));
    const code = text.charCodeAt(0);
    if (text.length === 1 && code !== 0xfffd && !codes.has(code)) {
      codes.set(
        code,
        bytes.reduce((high, low) => (high << 8) | low),
      );
    }
  };
  for (let lead = 0x81; lead <= 0xfc; lead++) {
    if (lead >= 0xa0 && lead < 0xe0) add(lead);
    // Rows ED and EE repeat FA to FC, which Windows prefers.
    else if (lead !== 0xed && lead !== 0xee)
      for (let trail = 0x40; trail <= 0xfc; trail++) add(lead, trail);
  }
  return codes;
}

/** @param {number} code */
export function cp932Code(code) {
  cp932Codes ??= invertCp932();
  return cp932Codes.get(code) ?? -1;
}
