// The controls that a table's chat and a tournament's share.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/language.js";
import { toast } from "../lib/overlays.js";
import { explain } from "../net/api.js";

/** @param {(text: string) => Promise<unknown>} deliver If it rejects, the line goes back into the field. */
export function chatForm(deliver) {
  const input = h("input", {
    name: "chat",
    "data-key": "chat",
    maxlength: 500,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("Message", "Сообщение"),
    placeholder: t("Say something kind", "Напишите что-нибудь доброе"),
  });
  const send = h("button", { class: "button square", "aria-label": t("Send", "Отправить") }, icon("send"));

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    input.value = "";
    try {
      await deliver(text);
    } catch (error) {
      giveBack(text);
      toast(explain(error));
    }
  }

  /** A line that did not go is not lost. @param {string} text */
  function giveBack(text) {
    input.value = `${text} ${input.value}`.trim();
  }

  return { element: h("form", { class: "inline-form", onsubmit }, input, send), giveBack };
}

/** @param {boolean} muted @param {() => void} toggle */
export function muteButton(muted, toggle) {
  const label = muted ? t("Unmute", "Включить") : t("Mute", "Заглушить");
  return button(label, toggle, "quiet small", { "data-key": "mute" });
}
