// A match that has started: the board, and all that is beside it.

import { createBoard } from "../board/index.js";
import { button, toolButton } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { every } from "../lib/navigation.js";
import { copy, shareLink } from "../lib/sharing.js";
import { play } from "../lib/sound.js";
import { unsettle } from "../lib/steady.js";
import { recall } from "../lib/storage.js";
import { unreachable } from "../net/api.js";
import { keepTrying } from "../net/retry.js";
import { storyOf } from "../net/story.js";
import { guestWarning } from "../parts/guest-warning.js";
import { titleOf } from "../parts/options.js";
import { tableOf } from "../parts/words.js";
import { tableVersus } from "../people/versus.js";
import { createAdvice } from "../study/advice.js";
import { createAfterMatch } from "../study/after-match.js";
import { tournamentPanel } from "../tournament/at-table.js";
import { embedButton } from "../watch/embedding.js";
import { aboutTable, showRules } from "./about.js";
import { createAnnouncer } from "./announcements.js";
import { createChat } from "./chat.js";
import { createGift } from "./gift.js";
import { lastOf, takenIn } from "./history.js";
import { tableLayout } from "./layout.js";
import { createMoves } from "./moves.js";
import { prompts } from "./prompts.js";
import { createSeats } from "./seats.js";
import { createSignals } from "./signals.js";
import { standings } from "./standings.js";
import { createStatus, standing } from "./status.js";
import { createStepping } from "./stepping.js";
import { createTaken } from "./taken.js";
import { inPlay, playButtons } from "./tools.js";
import { viewTools } from "./view-tools.js";

/** @import { GameInfo, View } from "#protocol" */
/** @import { Change, LiveMatch } from "./live.js" */

/** @param {LiveMatch} live @param {GameInfo} game @param {AbortSignal} signal */
export function playingTable(live, game, signal) {
  const { id, seat } = live.state;
  const { history } = live;
  const table = { ...tableOf(game, live.state), orientation: seat ?? 0 };
  const holder = h("div");
  const board = createBoard(holder, { ...table, onAction: (action) => void advice.act(action), onCue: play });
  const advice = createAdvice(live, game, table, { board, draw, offerAgain: () => updateBoard() });
  const afterMatch = createAfterMatch(live, signal);
  const seats = createSeats(table.seats);
  const status = createStatus(table);
  const stepping = createStepping(live, table, () => updateBoard(), signal);
  const moves = createMoves(table, stepping.go, stepping.canShow);
  const taken = createTaken(table);
  const signals = createSignals(live, titleOf(game, live.state));
  const chat = createChat(live);
  const gift = createGift(live, table);
  const score = tableVersus(signal);
  const announce = createAnnouncer(live, table);
  const questions = h("div", { class: "prompts", "aria-live": "polite" });
  const notes = h("div", { class: "prompts notes", "aria-live": "polite" });
  const tools = h("div", { class: "tools" });
  const fixture = live.state.tournament ? tournamentPanel(live.state, signal) : undefined;
  const people = live.state.players.filter((sitter) => sitter?.player).length;
  const element = tableLayout(game, live.state, {
    look: "live",
    board: holder,
    seats,
    beside: [
      moves.element,
      status.element,
      questions,
      afterMatch.element,
      notes,
      tools,
      viewTools(board, table, turnTo, gift.element),
    ],
    aside: [
      fixture?.element,
      seat !== undefined && live.state.status === "playing" && guestWarning(),
      taken.element,
      aboutTable(game, live.state),
      score.element,
      (people > 1 || seat === undefined || live.state.visibility === "public") && chat.element,
      h(
        "p",
        { class: "row" },
        button([icon("link"), t("Copy the link", "Скопировать ссылку")], () => copy(shareLink()), "small"),
        embedButton(`match/${live.state.id}`, signal),
      ),
    ],
  });

  /** The present position as the board was last given it, and what it could do there. */
  let given = { seq: -1, powers: "" };
  /** Resolves when the board has played out all that it was given. */
  let settled = Promise.resolve();
  let animating = 0;
  let catchingUp = false;
  /** Fires when the viewer's own game is over. */
  const playing = new AbortController();
  let wasPlaying = inPlay(live);

  const view = () => /** @type {View} */ (live.state.view);
  const lastEntry = () => history.entry(live.state.seq);
  const ownsSeat = () => inPlay(live) && !live.state.players[seat ?? -1]?.bot;
  const powers = () => `${live.legal.length > 0} ${ownsSeat()}`;

  function updateBoard(animate = false) {
    const past = stepping.past();
    given = { seq: live.state.seq, powers: powers() };
    animating++;
    const premover = ownsSeat() && recall("premoves", true) ? seat : undefined;
    const shown = past
      ? { view: past.view, last: lastOf(past.entry) }
      : { view: view(), legal: live.legal, last: lastOf(lastEntry()), animate, premover };
    settled = board.update(shown).then(() => {
      animating--;
      draw();
    });
  }

  /** Fetches the part of the move list that no diff has brought. */
  async function catchUp() {
    catchingUp = true;
    await keepTrying(signal, async () => {
      const { entries, before } = await storyOf(id);
      const untold = !lastEntry();
      history.fill(entries);
      if (signal.aborted) return;
      if (untold && entries.length === live.state.seq) status.retell({ entry: lastEntry(), before, after: view() });
      updateBoard();
      // A state may have jumped further on meanwhile.
      if (!history.entries) throw unreachable();
    });
    catchingUp = false;
  }

  function hint() {
    stepping.go();
    return advice.hint();
  }

  /** @param {number} orientation */
  function turnTo(orientation) {
    table.orientation = orientation;
    board.configure({ orientation });
    draw();
  }

  /** The words wait for the board, so that they never tell of what is not yet shown. */
  function draw() {
    if (animating > 0 || signal.aborted) return;
    const { state } = live;
    const past = stepping.past();
    const words = standing(live, table);
    const present = past && button(t("To the game", "К игре"), () => stepping.go(), "small primary");
    const places = standings(state, table, seat, view().retired);
    status.show(past ? { ...words, reason: past.words } : words, present, places);
    seats.draw(state, table, past?.view ?? view());
    moves.show(stepping.line());
    moves.mark(stepping.marked());
    taken.show(takenIn(stepping.line() ?? [], stepping.marked()));
    const asksAnew = refill(questions, prompts(live, table));
    if (asksAnew && element.dataset.seq) unsettle(questions, tools);
    if (refill(notes, advice.update())) unsettle(notes);
    afterMatch.update();
    refill(
      tools,
      playButtons(live, table, hint, playing.signal),
      toolButton("book", t("Rules", "Правила"), () => showRules(game, state)),
      stepping.buttons(),
    );
    gift.draw();
    element.classList.toggle("past", Boolean(past));
    element.toggleAttribute("data-against-clock", inPlay(live) && "initial_ms" in (state.clock ?? {}));
    fixture?.update(state);
    Object.assign(element.dataset, { seq: state.seq, status: state.status });
    if (wasPlaying && !inPlay(live)) {
      wasPlaying = false;
      playing.abort();
      status.drawAttention();
    }
  }

  function tick() {
    const { clocks, status } = live.state;
    const running = status === "playing" ? clocks?.running : undefined;
    const remaining = clocks?.remaining_ms.map(
      (ms, index) => ms - (index === running ? performance.now() - live.clocksAt : 0),
    );
    seats.showClocks(live.state, remaining, running);
    if (remaining && seat !== undefined && running === seat) signals.ticked(remaining[seat]);
  }

  /** @param {Change} change */
  function update(change) {
    chat.update(change);
    score.update(live.state);
    announce(change);
    if (change.kind === "entry") {
      const told = { entry: change.entry, before: change.before, after: view() };
      settled.then(() => status.tell(told, seat));
      const lookingBack = element.classList.contains("past");
      if (lookingBack) play("move");
      updateBoard(!lookingBack);
    } else if (given.seq !== live.state.seq) {
      // What led here is told once it has been fetched.
      status.retell(live.state.seq === 0 ? { after: view() } : undefined);
      updateBoard();
    } else if (live.pending) given.powers = powers();
    else if (given.powers !== powers()) updateBoard();
    if (!history.entries && !catchingUp) catchUp();
    signals.changed(standing(live, table), settled);
    tick();
    draw();
  }

  signal.addEventListener("abort", board.destroy);
  if (live.state.clock) every(100, signal, tick);
  update({ kind: "state" });
  return { element, update };
}
