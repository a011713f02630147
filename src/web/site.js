import "./language.js"; // first

import { _, messageLanguage } from "../format/picture/page/gettext.js";
import { Desk } from "./desk.js";
import { describeGames, readRecords } from "./engine.js";
import { Message } from "./message.js";
import { linkedPosition } from "./saving.js";
import { storedRecord } from "./storage.js";

async function firstRecord() {
  const stored = storedRecord();
  const kept = stored && (await readRecords(stored))[0].view;
  const first = kept || (await readRecords(await (await fetch("first.txt")).text()))[0].view;
  if (!first) throw new Error(_("The first problem cannot be read."));
  return first;
}

/** @param {Desk} desk */
async function followLink(desk) {
  const link = linkedPosition();
  if (!link) return;
  // Or a reload would put the linked position over whatever is made of it.
  history.replaceState(null, "", location.pathname + location.search);
  await desk.opening.readText(link.text, link.game);
}

async function start() {
  const desk = new Desk(await describeGames(), await firstRecord());
  document.body.replaceChildren(desk.element);
  desk.show();
  addEventListener("unhandledrejection", ({ reason }) => desk.searching.message.sayError(reason));
  addEventListener("hashchange", () => followLink(desk));
  await followLink(desk);
}

document.documentElement.lang = messageLanguage();
const loading = new Message();
loading.say(_("Loading the solver…"));
document.body.append(loading.element);
start().catch(({ message }) =>
  loading.say(_("The solver cannot start: {reason}", { reason: message }), "bad"),
);
// Without HTTPS or in a private window there may be no service worker; the site then needs the network.
navigator.serviceWorker?.register("offline.js").catch(() => {});
