/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => void} action
 * @param {Record<string, string | number | boolean>} [attributes]
 */
export function makeButton(label, action, attributes = {}) {
  const button = make("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
  return button;
}

/**
 * Unlike `disabled`, this lets the button keep the focus.
 * @param {HTMLElement} button
 * @param {unknown} enabled
 */
export function enable(button, enabled) {
  button.ariaDisabled = String(!enabled);
}

/**
 * @param {string} name
 * @param {[string, string][]} choices each value, and its words
 * @param {() => void} changed
 */
export function makeSelect(name, choices, changed) {
  const options = choices.map(([value, words]) => make("option", { value }, words));
  const select = make("select", { name }, ...options);
  select.addEventListener("change", changed);
  return select;
}

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export function labelled(words, control) {
  return make("label", {}, make("span", {}, words), control);
}

/**
 * @param {string} name
 * @param {string} words
 */
export function makeCheckbox(name, words) {
  const box = make("input", { type: "checkbox", name });
  return { box, label: make("label", {}, box, words) };
}

/**
 * Calls `keys()` for the actions that apply now. An action that returns false leaves the key alone.
 * @param {() => Record<string, () => unknown>} keys
 */
export function listenForKeys(keys) {
  addEventListener("keydown", (event) => {
    const isTaken =
      event.defaultPrevented ||
      (event.target instanceof Element && event.target.closest("input,select,textarea,dialog"));
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const action = keys()[event.key];
    if (action && action() !== false) event.preventDefault();
  });
}
