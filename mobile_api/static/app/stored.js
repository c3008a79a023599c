// What this device remembers.
const DEFAULTS = { token: "", level: "N5", furigana: "all", theme: "auto" };

export const stored = new Proxy(DEFAULTS, {
  get: (defaults, name) => localStorage.getItem(`yomiba.${name}`) ?? defaults[name],
  set(defaults, name, value) {
    localStorage.setItem(`yomiba.${name}`, value);
    return true;
  },
});

export function applyTheme() {
  document.documentElement.dataset.theme = stored.theme;
}

/** The API's `furigana` parameter for the switch as it stands. */
export const furiganaSetting = () => (stored.furigana === "harder" ? stored.level : stored.furigana);
