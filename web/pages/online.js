// Who is online. The terms are chosen once, above the list, and then a challenge is one press.

import { button, checkbox, field, select } from "../lib/controls.js";
import { h, refill, spoken } from "../lib/dom.js";
import { count, local, t } from "../lib/language.js";
import { every, setQuery } from "../lib/navigation.js";
import { unsettle } from "../lib/steady.js";
import { recall, remember } from "../lib/storage.js";
import { api, isOutage } from "../net/api.js";
import { gallery, gameInfo } from "../net/catalogue.js";
import { openTable } from "../net/seating.js";
import { hasAccount, me } from "../net/session.js";
import { isOffered } from "../net/site.js";
import { clockForm } from "../parts/clock-form.js";
import { gameChoices } from "../parts/match-browser.js";
import { bareName, nameTag } from "../parts/player-name.js";
import { clockText } from "../parts/words.js";

/** @import { Clock, Online, OnlinePlayer, Player, SeatRange } from "#protocol" */

const EVERY_MS = 4000;
const PAGE = 50;

/** @param {SeatRange} seats */
const takesTwo = ({ min, max }) => min <= 2 && max >= 2;

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render({ query, signal }) {
  const games = (await gallery()).filter(({ seats }) => takesTwo(seats)).filter(isOffered);
  /** @type {{game: string, clock?: Clock, rated: boolean, listed: boolean}} */
  const terms = { game: "chess", rated: false, listed: false, ...recall("challenge", {}) };
  const search = h("input", { type: "search", maxlength: 40, autocomplete: "off", value: query.get("find") ?? "" });
  const [list, total, chosen] = [h("div"), h("p", { class: "help" }), h("span")];
  const more = button(t("Show more", "Показать ещё"), () => load(++pages));
  let pages = 1;
  /** Stands for the newest request, which alone is shown. */
  let asking = {};

  const game = () => games.find(({ id }) => id === terms.game) ?? games.at(0);
  /** @param {Player} [rival] A guest has no rating. */
  const isRated = (rival) => terms.rated && hasAccount() && rival?.kind !== "guest";

  /** @param {Partial<typeof terms>} changes */
  function choose(changes) {
    remember("challenge", Object.assign(terms, changes));
    const stakes = isRated() ? t("Rated", "Рейтинговая") : t("Casual", "Товарищеская");
    refill(chosen, [local(game()?.title ?? { en: "", ru: "" }), clockText(terms.clock), stakes].join(" · "));
  }

  /** @param {Player} rival @param {string} id The game's. */
  async function challenge(rival, id) {
    const { default_seats, variants } = await gameInfo(id);
    const options = takesTwo(default_seats) ? {} : variants.find(({ seats }) => takesTwo(seats))?.options;
    const table = { game: id, options, seats: 2, clock: terms.clock, rated: isRated(rival), hints: false };
    await openTable({ ...table, seat: "random", challenge: rival.id, visibility: terms.listed ? "public" : "link" });
  }

  /** @param {OnlinePlayer} online */
  function row({ player, match }) {
    const isMe = player.id === me()?.id;
    const label = [t("Challenge", "Вызвать"), spoken(` ${bareName(player)}`)];
    const invite = () => challenge(player, game()?.id ?? "");
    return h(
      "li",
      { class: "list-row" },
      h(
        "span",
        { class: "grow" },
        h("strong", { class: "clip" }, nameTag(player, { link: true })),
        match && h("a", { class: "help", href: `#/match/${match}` }, t("In a game", "Сейчас играет")),
      ),
      isMe && h("span", { class: "badge" }, t("You", "Вы")),
      !isMe && games.length > 0 && button(label, invite, "small soft", { "data-key": `challenge:${player.id}` }),
    );
  }

  async function load(wanted = pages) {
    const [mine, name] = [{}, search.value.trim()];
    asking = mine;
    /** Someone may come between two pages, and push another onto both. @type {Map<string, OnlinePlayer>} */
    const found = new Map();
    /** @type {Online} */
    let page = { items: [], next: "0", total: 0 };
    for (let read = 0; read < wanted && page.next; read++) {
      page = await api("GET", `online?${new URLSearchParams({ name, cursor: page.next, limit: `${PAGE}` })}`);
      for (const online of page.items) found.set(online.player.id, online);
    }
    if (asking !== mine) return;
    const nobody = name
      ? t("Nobody with that name is online.", "Никого с таким именем в сети нет.")
      : t("Nobody is online just now.", "Сейчас в сети никого нет.");
    const rows = [...found.values()].map(row);
    const wasShown = list.isConnected;
    const isNew = refill(list, rows.length ? h("ul", { class: "list" }, rows) : h("p", { class: "empty" }, nobody));
    if (isNew && wasShown) unsettle(list);
    refill(total, page.total > 0 && count(page.total, "player|players", "игрок|игрока|игроков"));
    more.hidden = !page.next;
  }

  // The header tells of an outage, and the next round tries again.
  const reload = () => void load().catch((error) => isOutage(error) || console.warn(error));
  search.addEventListener("input", () => {
    setQuery({ find: search.value });
    pages = 1;
    reload();
  });
  await load();
  choose({});
  every(EVERY_MS, signal, reload);
  const guests = t("A game with a guest is casual.", "Партия с гостем будет товарищеской.");
  return h(
    "div",
    { class: "page medium stack" },
    h("div", { class: "spread" }, h("h1", {}, t("Online", "Кто в сети")), total),
    games.length > 0 &&
      h(
        "details",
        { class: "panel challenge-terms" },
        h("summary", {}, h("strong", {}, t("Challenge to: ", "Вызов: ")), chosen),
        h(
          "div",
          { class: "stack" },
          select(t("Game", "Игра"), gameChoices(games), game()?.id ?? "", (game) => choose({ game })),
          clockForm(terms.clock, (clock) => choose({ clock })),
          checkbox(t("Show in the public lists", "Показывать в общих списках"), terms.listed, (listed) =>
            choose({ listed }),
          ),
          hasAccount() && checkbox(t("Rated", "На рейтинг"), terms.rated, (rated) => choose({ rated }), guests),
        ),
      ),
    field(t("Find by name", "Найти по имени"), search),
    list,
    more,
  );
}
