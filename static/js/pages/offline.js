import { startPage } from "./start.js";

// The worker shows this page at the address that was wanted, unless that was a form's.
startPage().whenConnected(() => {
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
});
