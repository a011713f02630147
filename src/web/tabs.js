import { make, makeButton } from "../format/picture/page/dom.js";

/** A row of tabs over one panel. */
export class Tabs {
  panel = make("div", { class: "panel", id: "panel", role: "tabpanel" });

  /**
   * @param {Record<string, string>} labels by the name of each tab
   * @param {(name: string) => void} chosen
   */
  constructor(labels, chosen) {
    this.buttons = Object.entries(labels).map(([name, label]) =>
      makeButton(label, () => chosen(name), {
        id: `tab-${name}`,
        role: "tab",
        "aria-controls": "panel",
      }),
    );
    // Each is a stop for Tab, since the arrow keys step through the moves.
    this.element = make("div", { class: "tabs", role: "tablist" }, ...this.buttons);
  }

  /**
   * @param {string} name
   * @param {HTMLElement[]} parts
   */
  show(name, parts) {
    for (const button of this.buttons) button.ariaSelected = String(button.id === `tab-${name}`);
    this.panel.setAttribute("aria-labelledby", `tab-${name}`);
    const old = [...this.panel.children];
    if (old.length !== parts.length || parts.some((part, i) => part !== old[i]))
      this.panel.replaceChildren(...parts);
  }
}
