/** What this device remembers. Blocked or damaged storage reads as empty. */

// Switches are cookies, which the server can set too (tutorial/device.py).
const SWITCH_PREFIX = "mangala1_";
// Set from a pupil's sign-in until a guest's or a member's.
const CLASS_DEVICE = "mangala.1.class device";
const SIGNED_IN = globalThis.document?.cookie.match(/(?:^|; )mangala1_pupil=(\d+)/)?.[1];
/** Offline, a pupil may play on after their sign-in has run out. That work must reach nobody else. */
export const LAPSED = !SIGNED_IN && isKeptPageOnClassDevice();
// A pupil shares the device, so they neither see its records nor add to them. A borrower is 0.
export const PUPIL = LAPSED ? "0" : SIGNED_IN;
const PUPILS_PREFIX = "mangala.1.pupil.";
const RECORD_PREFIX = PUPIL ? `${PUPILS_PREFIX}${PUPIL}.` : "mangala.1.";
const SWITCH_LIFETIME_S = 400 * 24 * 60 * 60;
const DEFAULTS = {
  sound: true,
  preview: true,
  keys: true,
  hints: false,
  warnings: false,
  welcomed: false,
};

/** Keeps what the browser refuses to, for the life of the page. */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(RECORD_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(RECORD_PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return !unsaved.has(key);
}

function isKeptPageOnClassDevice() {
  try {
    return "kept" in document.body.dataset && localStorage.getItem(CLASS_DEVICE) !== null;
  } catch {
    return false;
  }
}

/** @param {boolean} isPupil Of the player who is signed in. */
export function noteDeviceUser(isPupil) {
  try {
    if (isPupil) localStorage.setItem(CLASS_DEVICE, "1");
    else localStorage.removeItem(CLASS_DEVICE);
  } catch {
    // Then no work outlasts the page either.
  }
}

/** Removes what earlier pupils left, but for lessons and shared moves that have yet to reach the server. */
export function forgetOtherPupils() {
  // Someone who borrows a device offline has this number, and its pupil will be back.
  if (SIGNED_IN === "0") return;
  if (SIGNED_IN) noteDeviceUser(true);
  try {
    localStorage.removeItem(`${PUPILS_PREFIX}0.lender`);
    for (const key of Object.keys(localStorage)) {
      const others = key.startsWith(PUPILS_PREFIX) && !(PUPIL && key.startsWith(RECORD_PREFIX));
      const unsent =
        /\.[1-9]\d*\.(lessons|unsent-shared)$/.test(key) && localStorage[key].length > 2;
      if (others && !unsent) localStorage.removeItem(key);
    }
  } catch {
    // Then it holds nothing.
  }
}

/** @param {string} name */
export function readCookie(name) {
  const pair = document.cookie.split("; ").find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1);
}

/**
 * @param {keyof typeof DEFAULTS} name
 * @returns {boolean}
 */
export function isOn(name) {
  const value = unsaved.get(name) ?? readCookie(SWITCH_PREFIX + name);
  return value === "1" || (value !== "0" && DEFAULTS[name]);
}

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {boolean} on
 */
export function setSwitch(name, on) {
  const value = on ? "1" : "0";
  tellServer(name, value);
  if (readCookie(SWITCH_PREFIX + name) !== value) unsaved.set(name, value);
}

/**
 * Keeps a value in a cookie, which every request carries.
 * @param {string} name
 * @param {string} value
 */
export function tellServer(name, value) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${SWITCH_PREFIX}${name}=${value}; path=/; max-age=${SWITCH_LIFETIME_S}; samesite=lax${secure}`;
}
