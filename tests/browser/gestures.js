// Plays actions on the page's board as a person would, through playwright-core.

import { parseAction } from "../../web/board/action.js";

/** @typedef {import("playwright-core").Page} Page */

const BOARD = "[data-board]";

/**
 * The actions that the board offers, or will offer once its animations end.
 * @param {Page} page
 */
export async function legalActions(page) {
  const legal = await page.locator(BOARD).getAttribute("data-legal");
  return legal ? legal.split(" ") : [];
}

/**
 * Waits until the board offers `action`, and makes it. It returns once the board has sent it.
 * @param {Page} page
 * @param {string} action
 * @param {{by?: "click" | "drag" | "keyboard"}} [options] What cannot be dragged is clicked.
 */
export async function playAction(page, action, { by = "click" } = {}) {
  const board = page.locator(BOARD);
  const cell = (name) => board.locator(`[data-cell="${name}"]`);
  const press = (control) => (by === "keyboard" ? control.press("Enter") : control.click());
  const state = () =>
    board.evaluate((root) => ({
      sent: root.dataset.sent,
      busy: "busy" in root.dataset,
      chosen: root.querySelector("[data-chosen]").dataset.chosen,
    }));

  await page.locator(`${BOARD}[data-legal~="${action}"]`).waitFor();
  const start = await state();
  // Escape ends any animation and drops any half-made move.
  if (start.busy || start.chosen) await board.locator('[data-cell][tabindex="0"]').press("Escape");

  const { kind, cells } = parseAction(action);
  const steps = cells.map((name) => () => press(cell(name)));
  if (by === "drag" && kind === "move") steps.splice(0, 2, () => cell(cells[0]).dragTo(cell(cells[1])));
  if (by === "drag" && kind === "place") steps[0] = () => board.locator("[data-hand]").dragTo(cell(cells[0]));
  steps.push(() => press(board.locator(`[data-action="${action}"]`)));

  // The board sends an action as soon as only one can be meant, so the later steps may not be needed.
  for (const step of steps) {
    await step();
    if ((await state()).sent !== start.sent) return;
  }
  throw new Error(`The board did not send ${action}`);
}
