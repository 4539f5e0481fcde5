// The form for a new tournament. The address holds its choices.

import { picture } from "../board/index.js";
import { field, form, select } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { local, t } from "../lib/language.js";
import { go, setQuery, signInAddress, withQuery } from "../lib/navigation.js";
import { api, explain, isOutage } from "../net/api.js";
import { gallery, gameInfo, preview } from "../net/catalogue.js";
import { keepTrying } from "../net/retry.js";
import { hasAccount } from "../net/session.js";
import { isOffered, site } from "../net/site.js";
import { checkOptions, fitSeats } from "../parts/choices.js";
import { gameChoices } from "../parts/match-browser.js";
import { optionsInForce } from "../parts/options.js";
import { optionsForm, optionsFromQuery } from "../parts/options-form.js";
import { tableOf } from "../parts/words.js";
import { planFromQuery, planToQuery, request } from "../tournament/plan.js";
import { termsForm } from "../tournament/terms-form.js";

/** @import { Options } from "../net/types.js" */

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render({ query, signal }) {
  const title = h("h1", {}, t("New tournament", "Новый турнир"));
  if (!hasAccount()) return signInFirst(title);
  const plan = planFromQuery(query);
  if (!isOffered({ id: plan.game })) [plan.game] = site().games;
  let [games, game, start] = await Promise.all([gallery(), gameInfo(plan.game), preview(plan.game, {})]);
  let given = optionsFromQuery(game, new URLSearchParams(query.get("options") ?? ""));
  /** Stands for the newest check, which alone is shown. */
  let checking = {};
  let checked = Promise.resolve();

  const name = h("input", { name: "title", required: true, maxlength: 60, autocomplete: "off" });
  const [board, summary] = [h("div", { class: "preview" }), h("p")];
  const [variant, inForce] = [h("div", { class: "stack" }), h("div")];
  const clash = h("p", { class: "problem", role: "alert" });
  const keep = () => signal.aborted || setQuery({ ...planToQuery(plan), options: withQuery("", given).slice(1) });
  const drawTerms = () => terms.draw(start.seats, Boolean(start.two_legs));
  const terms = termsForm(
    plan,
    (redraws) => {
      if (redraws) drawTerms();
      keep();
    },
    (seats) => {
      plan.seats = seats;
      recheck(given);
    },
  );
  let options = newOptions();

  function newOptions() {
    const fresh = optionsForm(game, recheck);
    variant.replaceChildren(...[fresh.variants, inForce, fresh.houseRules].filter((part) => part !== false));
    summary.textContent = local(game.summary);
    return fresh;
  }

  /** Has the server check the options, and shows what they allow. It rejects only in an outage. */
  async function check() {
    const [mine, id, chosen] = [{}, plan.game, given];
    checking = mine;
    try {
      const info = await gameInfo(id);
      const fresh = await checkOptions(info, chosen, plan.seats);
      if (checking !== mine) return;
      [given, start, plan.seats, clash.textContent] = [fresh.options, fresh.start, fresh.seats, ""];
      if (info !== game) {
        game = info;
        options = newOptions();
      }
    } catch (error) {
      if (checking !== mine) return;
      clash.textContent = explain(error);
      if (isOutage(error)) throw error;
      plan.seats = fitSeats(plan.seats, start.seats);
    }
    const table = tableOf(game, { seats: plan.seats, options: start.options });
    board.replaceChildren(picture(table, start.view, { label: t("A sample start", "Пример начальной позиции") }));
    refill(inForce, !clash.textContent && optionsInForce(game, start.options));
    options.draw(given, start.options);
    drawTerms();
    keep();
  }

  /** @param {Options} chosen */
  function recheck(chosen) {
    given = chosen;
    keep();
    checked = keepTrying(signal, check);
  }

  /** @param {string} id */
  function chooseGame(id) {
    [plan.game, plan.seats] = [id, 0];
    recheck({});
  }

  async function create() {
    await checked;
    const asked = request(plan, {
      name: name.value.trim(),
      options: given,
      allowsLegs: Boolean(start.two_legs),
      now: Date.now(),
    });
    go(`#/tournament/${(await api("POST", "tournaments", asked)).id}`);
  }

  await check();
  const whole = form(
    [
      field(t("Name", "Название"), name),
      select(t("Game", "Игра"), gameChoices(games.filter(isOffered)), plan.game, chooseGame),
      variant,
      terms.fields,
    ],
    t("Make the tournament", "Создать турнир"),
    create,
    "primary large",
  );
  whole.lastElementChild?.prepend(clash);
  return h(
    "div",
    { class: "page setup new-tournament" },
    h("div", { class: "setup-heading stack" }, title, summary),
    board,
    h("div", { class: "panel" }, whole),
  );
}

/** @param {HTMLElement} title */
function signInFirst(title) {
  return h(
    "div",
    { class: "page narrow stack" },
    title,
    h(
      "p",
      {},
      t("An organiser needs an account. The players do not.", "Организатору нужен аккаунт. Игрокам — не обязательно."),
    ),
    h(
      "p",
      { class: "row" },
      h("a", { class: "button primary", href: signInAddress("new") }, t("Make an account", "Создать аккаунт")),
      h("a", { class: "button", href: signInAddress() }, t("Sign in", "Войти")),
    ),
  );
}
