// Every browser must be able to parse this, so it is ES5.
(function () {
  var css = window.CSS && CSS.supports;
  var named = /(Chrome|Firefox)\/(\d+)/.exec(navigator.userAgent);
  // Safari's own name for itself is unreliable, but aspect-ratio came with 15.0.
  if (!css || !CSS.supports("aspect-ratio", "1") || (named && Number(named[2]) < 96)) {
    location.replace("/old-browser/");
  } else if (!CSS.supports("height", "1dvh") || !window.HTMLDialogElement) {
    // Written, since a script that is appended might run after the page's modules.
    var address = document.currentScript && document.currentScript.getAttribute("data-stand-ins");
    document.write('<script defer src="' + address + '"></' + "script>");
  }
})();
