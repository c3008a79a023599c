import { api } from "../api.js";
import { fill, h, iconButton, openSheet, toast } from "../dom.js";
import { field, form } from "../forms.js";
import { back, link, refresh } from "../router.js";
import { furiganaSetting, stored } from "../stored.js";
import { day, format } from "../text.js";
import { choice, facts, notice, pageCard, section } from "../widgets.js";
import { withAccount } from "./sign-in.js";
import { tappableText } from "./tappable-text.js";

export async function readerScreen({ id, part = 1 }) {
  const path = `pages/${Number(id)}`;
  const [page, bookmark] = await Promise.all([
    api.get(path, { part, furigana: furiganaSetting() }).catch((error) => error.status !== 404 && Promise.reject(error)),
    api.own(`me/bookmarks/${Number(id)}`),
  ]);
  if (!page) return notice("空", gettext("This page is not available."), { label: gettext("Back"), onclick: back });
  document.title = `${page.title || page.host} – Yomiba`;
  if (stored.token) api.put(`me/history/${page.id}`, { part: page.part });
  const about = facts(page, page.written_at && day(page.written_at));
  return [toolbar(page, Boolean(bookmark)), tappableText(page, about), pager(page), original(page), similar(path)];
}

function toolbar(page, isBookmarked) {
  const modes = {
    all: gettext("All"),
    harder: format(gettext("Above %(level)s"), { level: stored.level }),
    none: gettext("Off"),
  };
  const furigana = choice("furigana", gettext("Furigana"), modes, stored.furigana, (mode) => {
    stored.furigana = mode;
    refresh();
  });
  const sign = h("ruby.furigana-sign", { lang: "ja", title: gettext("Furigana"), "aria-hidden": true }, "字", h("rt", {}, "じ"));
  const bookmark = iconButton("bookmark", gettext("Bookmark"), withAccount(toggle));
  bookmark.ariaPressed = isBookmarked;
  async function toggle() {
    const wanted = bookmark.ariaPressed !== "true";
    await (wanted ? api.put : api.delete)(`me/bookmarks/${page.id}`);
    bookmark.ariaPressed = wanted;
  }
  return h("header.toolbar", {}, iconButton("back", gettext("Back"), back), sign, furigana, bookmark);
}

function pager({ id, part, parts }) {
  const step = (to, label) =>
    to >= 1 && to <= parts ? h("a.button.quiet", { href: link("read", { id, part: to }) }, label) : h("span");
  const place = h("span", {}, `${part} / ${parts}`);
  return parts > 1 && h("nav.pager", {}, step(part - 1, gettext("Previous")), place, step(part + 1, gettext("Next")));
}

function original(page) {
  const href = /^https?:\/\//i.test(page.url) && !page.host.endsWith(".localhost") && page.url; // the sample site is not served
  return h(
    "footer.original",
    {},
    page.excerpts_only && h("p", {}, gettext("Its licence lets us show only the opening of this page.")),
    href && h("a", { href, target: "_blank", rel: "noopener noreferrer" }, format(gettext("Open on %(site)s"), { site: page.host })),
    h("button.plain", { onclick: withAccount(() => report(page)) }, gettext("Report this page")),
  );
}

function report(page) {
  const reasons = {
    harmful: gettext("It is harmful or upsetting"),
    spam: gettext("It is advertising"),
    broken: gettext("The text is broken"),
    other: gettext("Something else"),
  };
  const fields = [
    choice("reason", gettext("Reason"), reasons, "harmful"),
    field(gettext("Tell us more (optional)"), { name: "note", required: false, maxlength: 500 }),
  ];
  const send = form(fields, gettext("Send to the moderators"), async (values) => {
    await api.put(`pages/${page.id}/report`, values);
    sheet.close();
    toast(gettext("Thank you. A moderator will look at it."));
  });
  const sheet = openSheet(gettext("Report this page"), h("h2", {}, gettext("Report this page")), send);
}

/** Filled when it arrives, so that it never delays the text. A learner's own link has none. */
function similar(path) {
  const holder = h("div");
  const show = ({ results }) =>
    results.length && fill(holder, section(gettext("More like this"), h("ul.cards", {}, results.map((page) => pageCard(page)))));
  api.get(`${path}/similar`, { limit: 3 }).then(show, () => holder.remove());
  return holder;
}
