// Addresses are `#/page/id?query`, so the client works under any path and needs nothing of the server.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { focusHeading, setTitle } from "../lib/navigation.js";
import { explain, Refusal } from "../net/api.js";

/** @import { Visit } from "../lib/navigation.js" */
/** @typedef {{render: (visit: Visit) => HTMLElement | Promise<HTMLElement>}} Page */

/** Each page's code, and the style sheets that it needs. @type {Map<string, [() => Promise<Page>, ...string[]]>} */
const PAGES = new Map([
  ["", [() => import("../pages/front.js"), "front"]],
  ["game", [() => import("../pages/new-table.js"), "new-table"]],
  ["rules", [() => import("../pages/rules.js"), "reading"]],
  ["learn", [() => import("../pages/lesson.js"), "reading"]],
  ["match", [() => import("../pages/match.js"), "table", "panels", "new-table", "reading"]],
  ["replay", [() => import("../pages/replay.js"), "table", "panels", "reading"]],
  ["tables", [() => import("../pages/tables.js")]],
  ["leaders", [() => import("../pages/leaders.js")]],
  ["player", [() => import("../pages/profile.js")]],
  ["sign-in", [() => import("../pages/sign-in.js")]],
  ["account", [() => import("../pages/account.js")]],
]);

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();
/** How far each entry of the history was scrolled. @type {Map<number, number>} */
const scrolled = new Map();
/** @type {{controller: AbortController, entry: number} | undefined} */
let current;

history.scrollRestoration = "manual";

/** Shows the page that the address names, in place of the one before. */
export async function showPage() {
  const previous = current;
  previous?.controller.abort();
  if (previous) scrolled.set(previous.entry, scrollY);
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  current = { controller: new AbortController(), entry: history.state.entry };
  const { controller, entry } = current;

  main.setAttribute("aria-busy", "true");
  const page = await load(controller.signal).catch(failurePage);
  if (controller.signal.aborted) return;
  main.replaceChildren(page);
  main.removeAttribute("aria-busy");
  if (!page.hasAttribute("data-titled")) setTitle(page.querySelector("h1")?.textContent ?? "");
  scrollTo(0, scrolled.get(entry) ?? 0);
  if (previous && previous.entry !== entry) focusHeading(page);
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, id = ""] = path.split("/");
  const found = PAGES.get(name);
  if (!found || !/^[\w-]*$/.test(id)) return missingPage();
  const [code, ...styles] = found;
  const [page] = await Promise.all([code(), ...styles.map(loadStyle)]);
  signal.throwIfAborted();
  return page.render({ id, query: new URLSearchParams(query), signal });
}

/** @param {string} name */
function loadStyle(name) {
  const loading =
    sheets.get(name) ??
    new Promise((onload, onerror) => {
      document.head.append(h("link", { rel: "stylesheet", href: `styles/${name}.css`, onload, onerror }));
    });
  sheets.set(name, loading);
  return loading;
}

function missingPage() {
  return notice(
    t("Nothing here", "Здесь ничего нет"),
    t("The link may be cut short, or the table cleared away.", "Возможно, ссылка обрезана или стол уже убрали."),
  );
}

/** @param {unknown} error */
function failurePage(error) {
  if (error instanceof Refusal && ["not_found", "unknown_game", "bad_request"].includes(error.code))
    return missingPage();
  // A browser remembers a module that failed to load, so only a reload can fetch it again.
  const again = h("button", { class: "button", onclick: () => location.reload() }, t("Try again", "Повторить"));
  return notice(t("This page did not load", "Страница не загрузилась"), explain(error), again);
}

/** @param {string} title @param {string} text @param {HTMLElement} [action] */
function notice(title, text, action) {
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, title),
    h("p", {}, text),
    h("p", { class: "row" }, h("a", { class: "button primary", href: "#/" }, t("All games", "Все игры")), action),
  );
}
