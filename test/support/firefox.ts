import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";

const NAMES = ["firefox-esr", "firefox"];
const ELSEWHERE = ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:/Program Files/Mozilla Firefox/firefox.exe"];

/**
 * Starts the system's Firefox, headless, as a Puppeteer browser: Playwright drives only a patched build of its own.
 * `prefs` are settings of about:config, such as `{ "ui.prefersReducedMotion": 1 }`.
 */
export function launchFirefox(prefs = {}) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = [...onPath, ...ELSEWHERE].find((path) => existsSync(path));
  if (!executablePath) throw new Error("The tests need Firefox. bin/test installs it.");
  // Pages come from files and from 127.0.0.1, so no name has to be looked up. Spare processes only slow the start.
  const quiet = { "network.dns.disabled": true, "dom.ipc.processPrelaunch.enabled": false, "fission.autostart": false };
  return launch({ browser: "firefox", executablePath, timeout: 120_000, extraPrefsFirefox: { ...quiet, ...prefs } });
}
