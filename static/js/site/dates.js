/** Only the device knows its reader's time zone, until it has told the server. */

import { tellServer } from "./storage.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const SHAPES = {
  day: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "long", year: "numeric" },
};

/** The site's English puts the day first. */
export function dateLanguage() {
  return document.documentElement.lang.replace(/^en$/, "en-GB");
}

export function showLocalDates() {
  const language = dateLanguage();
  for (const time of document.querySelectorAll("time")) {
    const shape = SHAPES[time.dataset.shape ?? ""];
    if (shape) time.textContent = new Date(time.dateTime).toLocaleDateString(language, shape);
  }
  tellServer("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
}
