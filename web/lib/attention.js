// Calls a player back to a tab that is in the background.

import { go } from "./navigation.js";
import { recall, remember } from "./storage.js";

const MARK = "● ";

export const canNotify = "Notification" in window && isSecureContext;

export function notifying() {
  return canNotify && recall("notify", false) && Notification.permission === "granted";
}

/** Asks the browser's leave if need be, and tells whether notifications are now on. @param {boolean} wanted */
export async function setNotifying(wanted) {
  remember("notify", wanted && (await Notification.requestPermission()) === "granted");
  return notifying();
}

/** Marks the title and, if wanted, shows a notification. @param {string} text @param {string} address */
export function callBack(text, address) {
  if (!document.hidden) return;
  if (!document.title.startsWith(MARK)) document.title = MARK + document.title;
  const notification = notify(text, address);
  const unmark = () => {
    document.title = document.title.replace(MARK, "");
    notification?.close();
  };
  document.addEventListener("visibilitychange", unmark, { once: true });
}

/** @param {string} text @param {string} address */
function notify(text, address) {
  if (!notifying()) return undefined;
  try {
    const notification = new Notification(text, { tag: address, icon: "icon.svg" });
    notification.onclick = () => {
      focus();
      go(address);
    };
    return notification;
  } catch {
    // Chrome on Android shows notifications only from a service worker.
    return undefined;
  }
}
