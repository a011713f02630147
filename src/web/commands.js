// The library's commands that the site has a button for. Each row's "view" is shown as it comes.

import { _ } from "../format/picture/page/gettext.js";

/**
 * @typedef {{length: string, classical: boolean, idle: boolean, exhaustive: boolean}} Choices
 * @typedef {object} Command
 * @property {string} name the library's
 * @property {string} label
 * @property {string} [labelInGame] where it starts from the position that is shown
 * @property {boolean} [readsWholeGame] and not only the position that is shown
 * @property {string} stopped what to say if it is
 * @property {(choices: Choices) => Record<string, unknown>} options
 * @property {(choices: Choices) => boolean} [hasTree] whether `tree` adds the variations
 */

/** @returns {Command[]} */
export const listCommands = () => [
  {
    name: "solve",
    label: _("Solve"),
    labelInGame: _("Solve from here"),
    stopped: _("Stopped. Whether there is a mate is unknown."),
    options: ({ length, classical }) =>
      length === "shortest" ? { shortest: true, classical } : { length, classical },
    hasTree: ({ length }) => length !== "any",
  },
  {
    name: "audit",
    label: _("Audit (検討)"),
    stopped: _("Stopped. Whether the problem is sound is unknown."),
    options: ({ classical, idle, exhaustive }) => ({ classical, idle, exhaustive }),
  },
  {
    name: "helpmate",
    label: _("Helpmate (協力詰)"),
    stopped: _("Stopped. It is not known whether there is a helpmate."),
    options: () => ({}),
  },
  {
    name: "brinkmate",
    label: _("Brinkmate (必至)"),
    stopped: _("Stopped. Whether there is a brinkmate is unknown."),
    options: ({ length }) => (length === "shortest" ? { shortest: true } : { length }),
  },
  {
    name: "review",
    label: _("Review the game"),
    stopped: _("Stopped before the end of the review."),
    options: () => ({}),
    readsWholeGame: true,
  },
];
