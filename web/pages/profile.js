import { button, form, select } from "../lib/controls.js";
import { h, panel, refill } from "../lib/dom.js";
import { count, date, local, t } from "../lib/language.js";
import { go } from "../lib/navigation.js";
import { openDialog } from "../lib/overlays.js";
import { api } from "../net/api.js";
import { gallery } from "../net/catalogue.js";
import { me } from "../net/session.js";
import { isOffered } from "../net/site.js";
import { gameChoices, matchBrowser } from "../parts/match-browser.js";
import { listHolder } from "../parts/paged-list.js";
import { nameTag } from "../parts/player-name.js";
import { isBanned, ratingText } from "../parts/words.js";
import { block, report, unblock } from "../people/conduct.js";
import { ratingChart } from "../people/rating-chart.js";
import { versus } from "../people/versus.js";

/** @import { Block, Player, Profile, Rating } from "#protocol" */
/** @import { GameSummary } from "../net/types.js" */

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render(visit) {
  const { id } = visit;
  /** @type {[string, string][]} */
  const stages = [
    ["", t("All", "Все")],
    ["waiting,playing", t("Unfinished", "Текущие")],
    ["finished", t("Finished", "Сыграны")],
  ];
  /** @type {[Profile, GameSummary[], HTMLElement]} */
  const [{ player, created_at, ratings }, games, history] = await Promise.all([
    api("GET", `players/${id}`),
    gallery(),
    matchBrowser(`players/${id}/matches`, stages, visit, id),
  ]);
  const reader = me();
  const isMine = player.id === reader?.id;
  const isOther = !isMine && player.kind !== "deleted" && !isBanned(player);
  const [score, chart, conduct] = await Promise.all([
    reader && !isMine && versus(t("Head to head", "Личные встречи"), reader, player),
    ratings.length > 0 && chartPanel(player, ratings, games, visit.signal),
    isOther && conductButtons(player),
  ]);
  const since = t(`Here since ${date(created_at)}`, `Здесь с ${date(created_at)}`);
  const action = isMine
    ? h("a", { class: "button", href: "#/account" }, t("Account", "Аккаунт"))
    : isOther &&
      player.kind !== "guest" &&
      button(t("Challenge", "Вызвать на игру"), () => challenge(player, games), "primary");
  return h(
    "div",
    { class: "page medium stack" },
    h(
      "div",
      { class: "spread" },
      h("div", { class: "grow" }, h("h1", {}, nameTag(player)), h("p", { class: "help" }, since)),
      action,
    ),
    conduct,
    score,
    ratings.length > 0 && [
      h("h2", {}, t("Ratings", "Рейтинги")),
      h(
        "ul",
        { class: "ratings" },
        ratings.map((rating) => ratingCard(rating, games)),
      ),
    ],
    chart,
    h("h2", {}, t("Games", "Партии")),
    history,
  );
}

/** @param {string} game @param {GameSummary[]} games */
function titleOf(game, games) {
  const title = games.find(({ id }) => id === game)?.title;
  return title ? local(title) : game;
}

/** @param {Rating} rating @param {GameSummary[]} games */
function ratingCard(rating, games) {
  return h(
    "li",
    { class: "panel" },
    h("a", { href: `#/leaders/${rating.game}` }, titleOf(rating.game, games)),
    h("span", { class: "rating" }, ratingText(rating)),
    h("span", { class: "help" }, count(rating.matches, "game|games", "партия|партии|партий")),
  );
}

/** @param {Player} player @param {Rating[]} ratings @param {GameSummary[]} games @param {AbortSignal} signal */
async function chartPanel(player, ratings, games, signal) {
  /** @param {string} game */
  const load = async (game) => {
    const { points } = await api("GET", `players/${player.id}/ratings/${game}`);
    return points.length > 0 ? ratingChart(points) : h("div");
  };
  const first = ratings[0].game;
  const chart = listHolder(await load(first), signal);
  /** @type {[string, string][]} */
  const choices = ratings.map(({ game }) => [game, titleOf(game, games)]);
  return panel(
    t("The rating, game by game", "Рейтинг от партии к партии"),
    ratings.length > 1 &&
      select(t("Rating in", "Рейтинг в игре"), choices, first, (game) => chart.show(() => load(game))),
    chart.element,
  );
}

/** @param {Player} player */
async function conductButtons(player) {
  /** @type {Block[]} */
  const blocks = me() ? await api("GET", "me/blocks") : [];
  const element = h("p", { class: "row" });
  /** @param {boolean} isBlocked */
  function draw(isBlocked) {
    const toggle = async () => draw(isBlocked ? await unblock(player).then(() => false) : await block(player));
    const label = isBlocked ? t("Unblock", "Разблокировать") : t("Block", "Заблокировать");
    refill(
      element,
      button(label, toggle, "small", { "data-key": "block" }),
      button(t("Report the name", "Пожаловаться на имя"), () => report(player), "small"),
    );
  }
  draw(blocks.some((other) => other.player.id === player.id));
  return element;
}

/** @param {Player} player @param {GameSummary[]} games */
function challenge(player, games) {
  const offered = games.filter((game) => game.seats.max > 1 && isOffered(game));
  let game = (offered.find(({ id }) => id === "chess") ?? offered.at(0))?.id ?? "";
  const choice = select(t("Game", "Игра"), gameChoices(offered), game, (chosen) => {
    game = chosen;
  });
  const next = () => go(`#/game/${game}?${new URLSearchParams({ challenge: player.name })}`);
  openDialog(t("Challenge", "Вызвать на игру"), form([choice], t("Next", "Дальше"), next));
}
