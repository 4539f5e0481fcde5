/**
 * Runs in a page or a service worker, and sets `shown` there, which resolves once the next notification is showing.
 * Asking Chromium for its notifications any sooner can find none, then or later.
 */
export function awaitNotification() {
  const { prototype } = ServiceWorkerRegistration;
  const show = prototype.showNotification;
  globalThis.shown = new Promise((resolve, reject) => {
    prototype.showNotification = function (...what) {
      return show.apply(this, what).then(resolve, reject);
    };
  });
}
