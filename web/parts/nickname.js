import { h } from "../lib/dom.js";
import { friendlyName } from "../net/guest.js";
import { me } from "../net/session.js";

/** Where a guest chooses a name. It starts with their own, or with one that is made up for a newcomer. */
export function nicknameInput() {
  const value = me()?.name ?? friendlyName();
  return h("input", { name: "nickname", required: true, maxlength: 40, autocomplete: "nickname", value });
}
