/**
 * What the site uses although a browser of the floor lacks it. Each line is a feature, with all
 * below it, and optionally a part of the only path that may use it.
 * @type {Array<[string, string?]>}
 */
export const EXCUSED = [
  // static/older/ stands in for these.
  ["html.elements.dialog"],
  ["api.HTMLDialogElement"],
  ["api.SubmitEvent.submitter"],
  ["css.selectors.backdrop"],
  ["css.selectors.focus-visible"],

  // The script asks first, or catches the error.
  ["selector :focus-visible", "site/dom.js"],
  ["api.BroadcastChannel", "site/identity.js"],
  ["api.Document.exitFullscreen", "wall.js"],
  ["api.Document.fullscreenElement", "wall.js"],
  ["api.Document.fullscreenEnabled", "wall.js"],
  ["api.Element.requestFullscreen", "wall.js"],
  ["api.Navigator.wakeLock", "wall.js"],
  ["api.WakeLock", "wall.js"],
  ["api.Notification"],
  ["api.NotificationEvent", "worker"],
  ["api.ServiceWorkerRegistration.showNotification", "leisure/waiting.js"],

  // They are there, with a flaw that does no harm here.
  ["api.AudioParam"],
  ["api.KeyboardEvent.repeat"],
  ["css.properties.outline"],
  ["css.properties.paint-order"],

  // Finishing touches: without them everything can still be read and pressed.
  ["css.at-rules.media.forced-colors"],
  ["css.at-rules.media.prefers-reduced-transparency"],
  ["css.at-rules.page"],
  ["css.properties.-webkit-tap-highlight-color"],
  ["css.properties.-webkit-touch-callout"],
  ["css.properties.accent-color"],
  ["css.properties.align-content.safe"],
  ["css.properties.appearance.auto"],
  ["css.properties.break-after"],
  ["css.properties.cursor"],
  ["css.properties.font-family"],
  ["css.properties.forced-color-adjust"],
  ["css.properties.overscroll-behavior"],
  ["css.properties.print-color-adjust"],
  ["css.properties.resize"],
  ["css.properties.scrollbar-width"],
  ["css.properties.size"],
  ["css.properties.text-size-adjust"],
  ["css.properties.text-wrap"],
  ["css.properties.user-select"],
  ["css.selectors.-moz-progress-bar"],
  ["css.selectors.selection"],
  ["html.elements.details.name"],
  ["html.global_attributes.autocapitalize"],
  ["html.global_attributes.autofocus"],
];
