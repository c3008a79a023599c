// Each screen is an address after the #, so Back, reloading and sharing all work.
import { address } from "./api.js";
import { fill } from "./dom.js";
import { notice } from "./widgets.js";

const main = document.querySelector("main");
let screens;
let latest = 0;

export const link = (screen, parameters) => `#${address(`/${screen}`, parameters)}`;

export function go(screen, parameters) {
  if (location.hash === link(screen, parameters)) return refresh();
  location.hash = link(screen, parameters);
}

/** Change the screen's parameters in place, as a filter does. */
export function adjust(changes) {
  const { name, parameters } = current();
  history.replaceState(history.state, "", link(name, { ...parameters, ...changes }));
  return refresh();
}

export function back() {
  if (history.state?.inApp) history.back();
  else go("");
}

/** Draw the screen again, keeping the place and the focused control. */
export async function refresh() {
  const [top, focused] = [scrollY, document.activeElement.id];
  if (!(await draw())) return;
  scrollTo(0, top);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

export function start(table) {
  screens = table;
  history.scrollRestoration = "manual";
  const places = new Map();
  addEventListener("hashchange", async ({ oldURL, newURL }) => {
    places.set(oldURL, scrollY);
    const isReturn = history.state !== null;
    if (!isReturn) history.replaceState({ inApp: true }, "");
    if (!(await draw())) return;
    scrollTo(0, (isReturn && places.get(newURL)) || 0);
    main.focus({ preventScroll: true });
  });
  history.replaceState(history.state ?? {}, "");
  draw();
}

function current() {
  const [, name = "", query] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  return { name: Object.hasOwn(screens, name) ? name : "", parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** False if a later screen was asked for while this one loaded. */
async function draw() {
  const turn = ++latest;
  const { name, parameters } = current();
  main.ariaBusy = "true";
  document.title = "Yomiba";
  let content;
  try {
    content = await screens[name](parameters);
  } catch (error) {
    content = notice("雨", error.message, { label: gettext("Try again"), onclick: refresh });
  }
  if (turn !== latest) return false;
  document.querySelector("dialog")?.close();
  fill(main, content).ariaBusy = "false";
  for (const tab of document.querySelectorAll(".tabs a")) tab.ariaCurrent = tab.hash === link(name) ? "page" : null;
  return true;
}
