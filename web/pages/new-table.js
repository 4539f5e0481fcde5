// A game's page: choose the variant, the opponent and the clock, and see the start.

import { picture, seatName } from "../board/index.js";
import { checkbox, field, form, segments, select } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { local, t } from "../lib/language.js";
import { setQuery, signInAddress, withQuery } from "../lib/navigation.js";
import { recall, remember } from "../lib/storage.js";
import { explain, isOutage } from "../net/api.js";
import { gallery, gameInfo, preview } from "../net/catalogue.js";
import { myProgress } from "../net/progress.js";
import { keepTrying } from "../net/retry.js";
import { openTable, optionsFor } from "../net/seating.js";
import { hasAccount } from "../net/session.js";
import { isOffered } from "../net/site.js";
import { checkOptions, fitSeats } from "../parts/choices.js";
import { clockForm } from "../parts/clock-form.js";
import { flawsLine, labPanel } from "../parts/lab.js";
import { goalLine, optionsInForce, titleOf } from "../parts/options.js";
import { optionsForm, optionsFromQuery } from "../parts/options-form.js";
import { findOpponent } from "../parts/pairing.js";
import { practiceForm } from "../parts/practice-form.js";
import { termsForm } from "../parts/terms-form.js";
import { clockText, gameFacts, tableOf } from "../parts/words.js";

/** @import { Visit } from "../lib/navigation.js" */
/** @import { Clock, GalleryItem, GameInfo } from "#protocol" */
/** @import { Options } from "../net/types.js" */

/**
 * What a player tends to choose again.
 * @typedef {{against: "bot" | "friend" | "anyone", clock?: Clock, rated: boolean, listed: boolean, hints: boolean}} Habits
 */

/** @param {Visit} visit */
export async function render({ id, query, signal }) {
  const [game, games, progress] = await Promise.all([gameInfo(id), gallery(), myProgress()]);
  const listed = games.find((it) => it.id === id);
  if (!isOffered(game)) {
    const why = t("This site does not offer this game.", "На этом сайте в эту игру не играют.");
    return h("div", { class: "page narrow stack" }, heading(game, listed), h("p", { class: "note" }, why));
  }
  /** @type {Habits} */
  const habits = { against: "bot", rated: false, listed: false, hints: false, ...recall("habits", {}) };
  const challenge = h("input", { maxlength: 40, autocomplete: "off", value: query.get("challenge") ?? "" });
  if (challenge.value) habits.against = "friend";
  if (query.has("step")) habits.against = "bot";
  const practice = practiceForm(id, query, progress);
  let given = { ...optionsFor(game, query.get("for")), ...optionsFromQuery(game, query) };
  let start = await preview(id, {});
  let seats = Math.trunc(Number(query.get("seats"))) || (query.get("for") === "party" ? 4 : start.seats.min);
  /** @type {number | "random"} */
  let seat = /^\d$/.test(query.get("side") ?? "") ? Number(query.get("side")) : "random";
  /** Stands for the newest check, which alone is shown. */
  let checking = {};

  const board = h("div", { class: "preview" });
  const inForce = h("div", { class: "stack" });
  const clash = h("p", { class: "problem", role: "alert" });
  const company = h("div", { class: "stack" });
  const label = h("span");
  const analysis = h("a", { class: "button small" }, t("Analysis board", "Доска анализа"));
  const signIn = h("a", { href: signInAddress() }, t("Sign in", "Войдите"));
  const options = optionsForm(game, recheck);
  const table = () => tableOf(game, { seats, options: start.options });
  const against = () => (seats === 1 || (habits.against === "anyone" && seats > 2) ? "bot" : habits.against);
  const isRated = (mode = against()) => mode !== "bot" && habits.rated && hasAccount();
  const sideNames = () => Array.from({ length: seats }, (_, index) => seatName(table(), index));
  const more = termsForm(
    query,
    () => ({
      against: against(),
      sides: sideNames(),
      seat,
      clock: habits.clock,
      rated: isRated(),
      twoLegs: start.two_legs,
    }),
    (redraw) => {
      if (redraw) drawCompany();
      keep();
    },
  );

  /** The address holds this table's choices, so they last through Back, a reload and a change of language. */
  function keep() {
    const challenged = against() === "friend" ? challenge.value.trim() : "";
    const side = seat === "random" ? undefined : seat;
    if (!signal.aborted)
      setQuery({ ...given, seats: seats > start.seats.min ? seats : "", side, challenge: challenged, ...more.query() });
    signIn.setAttribute("href", signInAddress());
  }

  /** Has the server check the options, and shows their start. It rejects only in an outage. @param {Options} chosen */
  async function check(chosen) {
    const mine = {};
    [given, checking] = [chosen, mine];
    try {
      const fresh = await checkOptions(game, chosen, seats);
      if (checking !== mine) return;
      [given, start, seats, clash.textContent] = [fresh.options, fresh.start, fresh.seats, ""];
    } catch (error) {
      if (checking !== mine) return;
      clash.textContent = explain(error);
      if (isOutage(error)) throw error;
      seats = fitSeats(seats, start.seats);
    }
    if (seat !== "random" && seat >= seats) seat = "random";
    board.replaceChildren(picture(table(), start.view, { label: t("A sample start", "Пример начальной позиции") }));
    refill(
      inForce,
      !clash.textContent && [goalLine(start), optionsInForce(game, start.options), flawsLine(start.flaws)],
    );
    analysis.href = withQuery(`#/analysis/${id}`, { ...given, seats });
    options.draw(given, start.options);
    drawCompany();
    keep();
  }

  /** @param {Options} chosen */
  function recheck(chosen) {
    given = chosen;
    keep();
    keepTrying(signal, () => check(given));
  }

  /** @param {Partial<Habits>} changes */
  function choose(changes) {
    remember("habits", Object.assign(habits, changes));
    if ("against" in changes || "rated" in changes) drawCompany();
    else more.draw();
    keep();
  }

  function drawCompany() {
    const { min, max } = start.seats;
    /** @type {[Habits["against"], string][]} */
    const opponents = [
      ["bot", t("Bot", "Бот")],
      ["friend", t("Friend", "Друг")],
      ["anyone", t("Anyone", "Кто угодно")],
    ];
    /** @type {[number, string][]} */
    const counts = Array.from({ length: max - min + 1 }, (_, index) => [min + index, `${min + index}`]);
    /** @type {[number | "random", string][]} */
    const sides = sideNames().map((name, index) => [index, name]);
    const [mode, sits] = [against(), !more.namesPlayers()];
    more.draw();
    refill(
      company,
      min < max &&
        segments(t("Players", "Игроков"), counts, seats, (chosen) => {
          seats = chosen;
          recheck(given);
        }),
      seats > 1 &&
        segments(t("Opponent", "Соперник"), opponents.slice(0, seats > 2 ? 2 : 3), mode, (against) =>
          choose({ against }),
        ),
      mode === "bot" && practice.fields(seats, start),
      seats > 1 &&
        mode !== "anyone" &&
        sits &&
        (seats > 2 ? select : segments)(
          t("Your side", "Ваша сторона"),
          [["random", t("Random", "Жребий")], ...sides],
          seat,
          (chosen) => {
            seat = chosen;
            keep();
          },
        ),
      clockForm(habits.clock, (clock) => choose({ clock })),
      mode === "friend" &&
        sits &&
        field(
          t("Challenge an account", "Вызвать игрока по имени"),
          challenge,
          t("Leave it empty to send a link.", "Оставьте пустым, чтобы отправить ссылку."),
        ),
      mode !== "anyone" &&
        checkbox(t("Show in the public lists", "Показывать в общих списках"), habits.listed, (listed) =>
          choose({ listed }),
        ),
      mode !== "bot" &&
        (hasAccount()
          ? checkbox(t("Rated", "На рейтинг"), habits.rated, (rated) => choose({ rated }))
          : h("p", { class: "help" }, signIn, t(" to play rated games.", ", чтобы играть на рейтинг."))),
      mode !== "bot" && game.board !== "snakes" && hintsField(mode),
    );
    label.textContent = {
      bot: t("Start the game", "Начать игру"),
      friend: t("Make the table", "Создать стол"),
      anyone: t("Find an opponent", "Найти соперника"),
    }[mode];
  }

  /** @param {Habits["against"]} mode */
  function hintsField(mode) {
    if (isRated())
      return h("p", { class: "help" }, t("A rated game has no hints.", "В рейтинговой партии советов нет."));
    const help =
      mode === "anyone"
        ? t("Only if your opponent allows them too.", "Только если их разрешит и соперник.")
        : t(
            "Any player can ask a bot, and all see that they did.",
            "Любой игрок сможет спросить бота, и все это увидят.",
          );
    return checkbox(t("Allow hints", "Разрешить советы"), habits.hints, (hints) => choose({ hints }), help);
  }

  /** @param {Habits["against"]} mode @returns {Promise<void>} */
  function begin(mode) {
    const terms = {
      game: id,
      options: given,
      clock: habits.clock,
      rated: isRated(mode),
      hints: mode === "bot" || habits.hints,
    };
    if (mode === "anyone") {
      return findOpponent(terms, `${titleOf(game, start)} · ${clockText(habits.clock)}`, () => begin("bot"));
    }
    const others =
      mode === "bot"
        ? { seat, ...practice.request(seats, start) }
        : !more.namesPlayers() && { seat, challenge: challenge.value.trim() || undefined };
    return openTable({ ...terms, ...others, ...more.request(), seats, visibility: habits.listed ? "public" : "link" });
  }

  await check(given);
  challenge.addEventListener("input", keep);
  const whole = form(
    [options.variants, inForce, options.houseRules, company, more.element],
    label,
    () => begin(against()),
    "primary large",
  );
  // Beside the button it is in view, wherever the option that caused it is.
  whole.lastElementChild?.prepend(clash);
  const study = h(
    "p",
    { class: "row" },
    Boolean(listed?.puzzles) && h("a", { class: "button small", href: `#/puzzle/${id}` }, t("Puzzles", "Задачи")),
    analysis,
    ["chess", "draughts"].includes(id) &&
      h("a", { class: "button small", href: "#/open" }, t("Open a file", "Открыть файл")),
  );
  return h(
    "div",
    { class: "page setup" },
    heading(game, listed),
    board,
    h("div", { class: "panel stack" }, whole, study, labPanel(game, signal)),
  );
}

/** @param {GameInfo} game @param {GalleryItem} [listed] */
function heading(game, listed) {
  return h(
    "div",
    { class: "setup-heading stack" },
    h("h1", {}, local(game.title)),
    h("p", {}, local(game.summary)),
    h(
      "p",
      { class: "row" },
      h("a", { class: "button small", href: `#/rules/${game.id}` }, icon("book"), t("Rules", "Правила")),
      game.seats.max > 1 && h("a", { class: "button small", href: `#/leaders/${game.id}` }, t("Leaders", "Рейтинг")),
      h("span", { class: "help" }, gameFacts(listed ?? game).join(" · ")),
    ),
  );
}
