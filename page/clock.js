// For what depends on the time, such as the date or "5 minutes ago".

/** @type {(react: () => void) => void} Calls `react` twice a minute, and whenever the tab wakes. */
export function asTimePasses(react) {
  setInterval(react, 30_000);
  document.addEventListener("visibilitychange", react);
}
