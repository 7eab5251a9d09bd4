import { startPage } from "./start.js";

const RETRY_MS = 2000;

// The worker shows this page at the address that was wanted, unless that was a form's.
const wanted = location.pathname === "/offline/" ? "/" : location.href;

startPage();
setInterval(async () => {
  // The address itself is asked: a proxy may fail it while the socket works.
  const response = await fetch(wanted, { method: "HEAD" }).catch(() => null);
  if (!response || response.status >= 500) return;
  if (wanted === "/") location.replace(wanted);
  else location.reload();
}, RETRY_MS);
