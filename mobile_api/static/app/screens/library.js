import { api } from "../api.js";
import { h, iconButton } from "../dom.js";
import { field, form } from "../forms.js";
import { adjust, go, refresh } from "../router.js";
import { stored } from "../stored.js";
import { day } from "../text.js";
import { choice, notice, pageCard, pagedList } from "../widgets.js";
import { invitation } from "./sign-in.js";

const POLLS = 60;

export async function libraryScreen({ shelf }) {
  const title = h("h1", {}, gettext("Library"));
  if (!stored.token) return [title, invitation("本", gettext("Keep bookmarks, and read any link with furigana."))];
  const shelves = { bookmarks: gettext("Bookmarks"), history: gettext("History"), links: gettext("Links") };
  const hints = {
    bookmarks: gettext("Pages that you bookmark appear here."),
    history: gettext("Pages that you read appear here."),
    links: gettext("Found a Japanese page somewhere else? Paste its address."),
  };
  if (!Object.hasOwn(shelves, shelf)) shelf = "bookmarks";
  const answer = await api.get(`me/${shelf}`);
  const clear = h("button.button.quiet", { onclick: () => api.delete("me/history").then(refresh) }, gettext("Clear"));
  return [
    h("header.heading", {}, title, shelf === "history" && answer.results.length && clear),
    choice("shelf", gettext("Library"), shelves, shelf, (chosen) => adjust({ shelf: chosen })),
    shelf === "links" && linkForm(),
    pagedList(answer, (row) => card(shelf, row), notice("本", hints[shelf])),
  ];
}

function card(shelf, row) {
  const remove = () => api.delete(`me/${shelf}/${row.page_id ?? row.id}`).then(refresh);
  const action = iconButton("close", gettext("Remove"), remove);
  const fact = day(row.saved_at ?? row.read_at ?? row.sent_at);
  if (row.page) return pageCard(row.page, { part: row.part, fact, action });
  const why = row.status === "pending" ? gettext("Still being fetched…") : gettext("This page is not available.");
  return h("li.card.blank", {}, h("p", {}, row.refusal?.message ?? why), h("p.facts", {}, fact), action);
}

function linkForm() {
  const address = field(gettext("Web address"), { name: "url", inputmode: "url", placeholder: "https://" });
  const element = form(address, gettext("Read it"), async (values) => {
    let sent = await api.post("me/links", values);
    for (let poll = 0; sent.status === "pending" && poll < POLLS && element.isConnected; poll++) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      sent = await api.get(`me/links/${sent.id}`);
    }
    if (!element.isConnected) return;
    if (sent.refusal) throw new Error(sent.refusal.message);
    if (sent.page) go("read", { id: sent.page.id });
    else refresh();
  });
  return h("div.card", {}, element);
}
