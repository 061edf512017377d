// Rewrites the times on a page, which are served in UTC, in the viewer's zone.

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {ParentNode} root */
export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    // A date alone is a day of the daily puzzle, which is the same for every viewer.
    if (time.dateTime.endsWith("Z")) time.textContent = FORMAT.format(new Date(time.dateTime));
  }
}

localiseTimes(document);
