// What the page tells a visitor when something is amiss.

import { SerenoError, type Status } from "sereno-web";

import { byId, setText } from "./dom.ts";

const SILENCES: Partial<Record<Status, string>> = {
  suspended: "The browser has paused the sound. Click anywhere on the page to hear it again.",
  interrupted: "Your device has interrupted the sound. It will come back when the device allows.",
};

const notice = byId("notice", HTMLElement);

function inPlainWords(error: unknown): string {
  switch (error instanceof SerenoError && error.kind) {
    case "missing-package-file":
      return "Part of this page could not be downloaded. Check your connection.";
    case "unsupported-platform":
      return isSecureContext
        ? "This browser cannot run Sereno. Try a newer one."
        : "Browsers make this kind of sound only on a page whose address starts with https.";
    case "device-unavailable":
      return "The browser cannot use your speakers. Check them, and press Play again.";
    default:
      return "Something has gone wrong, and the sound cannot play.";
  }
}

/** The visitor gets plain words and a way to try again, and the console gets the cause. */
export function showFailure(error: unknown): void {
  console.warn(error);
  setText(byId("failure-cause", HTMLElement), inPlainWords(error));
  byId("failure", HTMLElement).hidden = false;
}

export function showStatus(status: Status): void {
  setText(notice, SILENCES[status] ?? "");
  if (status === "playing") byId("failure", HTMLElement).hidden = true;
}
