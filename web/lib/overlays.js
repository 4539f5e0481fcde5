// What lies over a page: short notices, and dialogs.

import { h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";

/** @import { Child } from "./dom.js" */

const MOST_TOASTS = 3;

/** @param {() => void} onclick */
function closeButton(onclick) {
  return h("button", { class: "button quiet square", "aria-label": t("Close", "Закрыть"), onclick }, icon("close"));
}

/** A short notice. One with a link stays longer. @param {string} text @param {{href: string, label: string}} [link] */
export function toast(text, link) {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const remove = () => {
    element.remove();
  };
  const element = h(
    "div",
    { class: "toast" },
    h("p", {}, text),
    link && h("a", { class: "button primary", href: link.href, onclick: remove }, link.label),
    closeButton(remove),
  );
  for (const old of [...shelf.children]) if (old.isEqualNode(element)) old.remove();
  if (shelf.children.length >= MOST_TOASTS) shelf.firstElementChild?.remove();
  shelf.append(element);
  setTimeout(remove, link ? 30_000 : 6000);
  if (link) addEventListener("hashchange", () => location.hash === link.href && remove(), { once: true });
}

/** A modal dialog. It closes by Escape, by a press outside it, and with its page. @param {string} title @param {Child} content */
export function openDialog(title, content, look = "") {
  const id = uniqueId();
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { class: look, "aria-labelledby": id },
    h("div", { class: "stack" }, h("div", { class: "spread" }, h("h2", { id }, title), closeButton(close)), content),
  );
  const open = new AbortController();
  for (const event of ["hashchange", "redraw"]) addEventListener(event, close, { signal: open.signal });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target instanceof HTMLAnchorElement) close();
  });
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question @param {string} consequence @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  const dialog = openDialog(question, [
    h("p", {}, consequence),
    h(
      "form",
      { method: "dialog", class: "row" },
      h("button", { class: "button danger", value: "yes" }, yes),
      h("button", { class: "button", autofocus: true }, t("Cancel", "Отмена")),
    ),
  ]);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
