// The analysis board: moves for every side, with branches and a bot's opinion. For a match it has the review too.

import { createBoard, moveName, whatHappened, withGlyphs } from "../board/index.js";
import { button, checkbox, iconButton, unless } from "../lib/controls.js";
import { h, refill, reveal } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { local, t } from "../lib/language.js";
import { setQuery } from "../lib/navigation.js";
import { toast } from "../lib/overlays.js";
import { copy, shareLink } from "../lib/sharing.js";
import { keepSoundAwake, play } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { showRules } from "../match/about.js";
import { positions } from "../match/frames.js";
import { studyLayout } from "../match/layout.js";
import { onStepKeys } from "../match/stepping.js";
import { viewTools } from "../match/view-tools.js";
import { api, explain, isOutage } from "../net/api.js";
import { keepTrying } from "../net/retry.js";
import { createLines } from "../study/lines.js";
import { offerPlayOn } from "../study/play-on.js";
import { createReview } from "../study/review.js";
import { analyse, openSource } from "../study/source.js";
import { cut, endOf, grow, pathTo } from "../study/tree.js";
import { duration, percent } from "../study/words.js";

/** @import { Analysed, Candidate, ReviewedMove } from "#protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Node } from "../study/tree.js" */

/** A move that is within so much of the best chance is as good an answer. */
const AS_GOOD = 0.03;

/** @param {import("../lib/navigation.js").Visit} visit */
export async function render({ id, query, signal }) {
  const source = await openSource(id, query);
  signal.throwIfAborted();
  const { game, match, start, table, root, nameOf } = source;
  /** @type {WeakMap<Node, Analysed>} */
  const known = new WeakMap([[root, start]]);
  let current = source.first;
  /** The turning point whose better move is being looked for, from the current position. @type {ReviewedMove | undefined} */
  let sought;

  const holder = h("div");
  const board = createBoard(holder, { ...table, onAction, onCue: play });
  const lines = createLines(table, go);
  const words = h("div", { class: "now", role: "status" });
  const [advice, tools] = [h("div", { class: "prompts" }), h("div", { class: "tools" })];
  const review = match && createReview(source, { goBefore: (move) => go(before(move)), practise, made }, signal);
  const rich = (/** @type {string} */ text) => withGlyphs(text, table.language);
  const say = (/** @type {string} */ headline, /** @type {Child} */ text) =>
    refill(words, h("h2", {}, headline), " ", h("p", {}, text));

  /** @param {ReviewedMove} move */
  function before({ seq }) {
    return pathTo(endOf(root)).find((node) => node.seq === seq)?.parent ?? root;
  }

  /** @param {Node} node */
  async function load(node, evaluate = false) {
    const had = known.get(node);
    if (had && (had.best || !evaluate || had.legal.length === 0)) return had;
    const answer = await analyse(source.positionOf(node), evaluate);
    const own = pathTo(node).filter(({ seq }) => seq === undefined);
    for (const [index, played] of answer.played.entries()) Object.assign(own[index], played);
    known.set(node, answer);
    return answer;
  }

  /** Shows a position. What was meant for an earlier one is dropped. @param {Node} node */
  function go(node) {
    const animate = node.parent === current;
    [current, sought] = [node, undefined];
    const isStale = () => node !== current || sought || signal.aborted;
    drawList();
    refill(advice);
    const show = async () => {
      const shown = await load(node);
      if (isStale()) return;
      const last = node.parent && { action: node.action, seat: node.by ?? 0 };
      board.update({ view: shown.view, legal: shown.legal, last, animate });
      tell(shown, whatHappened(table, { last, before: known.get(node.parent ?? root)?.view, after: shown.view }));
      drawList();
      if (!recall("evaluate", true)) return;
      const { best = [] } = await load(node, true);
      if (isStale()) return;
      refill(advice, best.length > 0 && h("ul", { class: "candidates" }, best.map(candidate)));
      board.hint(best[0]?.action);
    };
    keepTrying(signal, show, (error) => {
      if (isStale()) return;
      toast(explain(error));
      // A link may have been cut short or mistyped.
      if (!isOutage(error) && node.parent && node.seq === undefined) go(cut(node));
    });
  }

  /** @param {Analysed} shown @param {string} story */
  function tell({ view, ending }, story) {
    const left =
      current.clock_ms !== undefined &&
      t(` Clock: ${duration(current.clock_ms)}.`, ` На часах ${duration(current.clock_ms)}.`);
    if (view.turn !== undefined) {
      const name = nameOf(view.turn);
      return say(table.seats > 1 ? t(`${name} to move`, `Ходит ${name}`) : t("Your move", "Ваш ход"), [
        rich(story),
        left,
      ]);
    }
    const [winner] = view.result?.winners ?? [];
    const alone = winner === undefined ? t("Not solved", "Не сошёлся") : t("Solved", "Решено");
    const rivals =
      winner === undefined
        ? t("Nobody wins", "Победителя нет")
        : t(`${nameOf(winner)} wins`, `Побеждает ${nameOf(winner)}`);
    say(
      table.seats > 1 ? rivals : alone,
      ending && local(ending).replace(/\{(\d)\}/g, (_, seat) => nameOf(Number(seat))),
    );
  }

  /** @param {Candidate} move @param {number} place */
  function candidate(move, place) {
    const label = [
      table.seats > 1 && h("strong", { class: "chance" }, percent(move.chance)),
      h("span", {}, h("strong", {}, moveName(table, move)), place === 0 && [" ", rich(local(move.why))]),
    ];
    return h(
      "li",
      {},
      button(label, () => go(grow(current, move.action)), "quiet", { "data-key": `best ${place}` }),
    );
  }

  function drawList() {
    const [atStart, atEnd] = [!current.parent, !current.next[0]].map((off) => ({ "aria-disabled": off && "true" }));
    const isOwn = current.parent && current.seq === undefined;
    const notOwn =
      !isOwn && t("Only a move that was added here can be removed.", "Убрать можно только ход, добавленный здесь.");
    refill(
      tools,
      iconButton("first", t("To the start", "В начало"), steps.Home, atStart),
      iconButton("previous", t("Previous move", "Предыдущий ход"), steps.ArrowLeft, atStart),
      iconButton("next", t("Next move", "Следующий ход"), steps.ArrowRight, atEnd),
      iconButton("last", t("To the end", "В конец"), steps.End, atEnd),
      iconButton(
        "close",
        t("Remove this move and all after it", "Убрать этот ход и всё после него"),
        () => go(cut(current)),
        unless(notOwn),
      ),
      iconButton("bot", t("Play on from here", "Играть с этой позиции"), playOn),
    );
    lines.show(root, current);
    review?.mark(current.next[0]?.seq);
    setQuery({ ...source.query(current), review: query.get("review") ?? "" });
  }

  const steps = {
    Home: () => go(root),
    ArrowLeft: () => go(current.parent ?? current),
    ArrowRight: () => go(current.next[0] ?? current),
    End: () => go(endOf(current)),
  };

  async function playOn() {
    const node = current;
    const { turn } = (await load(node)).view;
    if (turn === undefined)
      return toast(t("The game is over here. Go back a move first.", "Здесь партия окончена. Вернитесь на ход назад."));
    const own = match && table.seats === 2 ? table.orientation : turn;
    await offerPlayOn(game.id, table, source.positionOf(node), own);
  }

  /** Sets a turning point as a puzzle, with only the faces that its player saw. @param {ReviewedMove} move */
  async function practise(move, remark = "") {
    const node = before(move);
    const [{ legal }, { frames }] = await Promise.all([load(node), api("GET", `matches/${id}/record`)]);
    [current, sought] = [node, move];
    drawList();
    const last = node.parent && { action: node.action, seat: node.by ?? 0 };
    board.update({ view: positions(frames, `${move.by}`)[move.seq - 1], legal, last });
    board.hint(undefined);
    const played = `${nameOf(move.by)}: ${moveName(table, move)}${move.drawback ? ` ${local(move.drawback)}` : ""}.`;
    say(remark || t("Find a better move", "Найдите ход лучше"), rich(played));
    const show = button(
      t("Show it", "Показать"),
      () => found(move.better, t("The better move", "Лучший ход")),
      "small",
    );
    refill(
      advice,
      h(
        "p",
        { class: "row" },
        show,
        button(t("Leave it", "Оставить"), () => go(node), "small quiet"),
      ),
    );
    reveal(holder);
  }

  /** @param {Candidate | undefined} move @param {string} headline */
  async function found(move, headline) {
    if (!move) return;
    const node = grow(current, move.action);
    const { view, legal } = await load(node);
    [current, sought] = [node, undefined];
    drawList();
    board.update({ view, legal, last: { action: node.action, seat: node.by ?? 0 }, animate: true });
    say(headline, rich(`${moveName(table, move)} ${local(move.why)}.`));
    refill(
      advice,
      h(
        "p",
        { class: "row" },
        button([icon("bot"), t("Play on from here", "Играть с этой позиции")], playOn, "small primary"),
      ),
    );
  }

  /** @param {string} action */
  async function onAction(action) {
    const [move, node] = [sought, current];
    if (!move) return go(grow(node, action));
    try {
      const { best = [] } = action === move.better?.action ? {} : await load(node, true);
      const asGood = best.filter(({ chance }) => best[0].chance - chance <= AS_GOOD && action !== move.action);
      const right = [move.better, ...asGood].find((it) => it?.action === action);
      if (sought !== move) return;
      await (right
        ? found(right, t("Yes!", "Верно!"))
        : practise(move, t("Not that. Try again", "Не то. Попробуйте ещё")));
    } catch (error) {
      toast(explain(error));
      go(node);
    }
  }

  /** One who came for the review is taken to their own worst move. @param {import("#protocol").Review} done */
  function made({ moves }) {
    review?.mark(current.next[0]?.seq);
    const [worst] = moves
      .filter(({ by, better }) => better && by === table.orientation)
      .sort((a, b) => b.loss - a.loss);
    if (!query.has("review") || query.has("at") || current !== root) return;
    if (worst) practise(worst).catch((error) => toast(explain(error)));
    else if (review) reveal(review.element);
  }

  /** @param {number} orientation */
  function turnTo(orientation) {
    table.orientation = orientation;
    board.configure({ orientation });
  }

  onStepKeys(steps, signal);
  keepSoundAwake(signal);
  signal.addEventListener("abort", board.destroy);
  // The main line's movers and names come with its last position.
  await load(endOf(root)).catch(() => {});
  go(current);
  if (query.has("review")) review?.begin();
  const opinion = checkbox(
    t("Show the best moves", "Показывать лучшие ходы"),
    recall("evaluate", true),
    (on) => {
      remember("evaluate", on);
      board.hint(undefined);
      go(current);
    },
    t(
      "A chance is the mover's expected score, by what they could know.",
      "Шанс — ожидаемый результат того, чей ход, по тому, что ему известно.",
    ),
  );
  const tags = source.tags.filter(
    ({ name, value }) => ["White", "Black", "Event", "Date", "Result"].includes(name) && !value.includes("?"),
  );
  return studyLayout(game, start, {
    caption: [t("Analysis", "Анализ"), ...tags.map(({ value }) => value)].join(" · "),
    board: holder,
    beside: [
      lines.element,
      h("section", { class: "panel status" }, words),
      advice,
      tools,
      viewTools(board, table, turnTo),
    ],
    aside: [
      review?.element,
      h(
        "section",
        { class: "panel stack" },
        opinion,
        h(
          "p",
          { class: "row" },
          button([icon("link"), t("Link to this analysis", "Ссылка на анализ")], () => copy(shareLink()), "small"),
          button([icon("book"), t("Rules", "Правила")], () => showRules(game, start), "small"),
          match && h("a", { class: "button small", href: `#/replay/${id}` }, t("Replay", "Запись")),
        ),
      ),
    ],
  });
}
