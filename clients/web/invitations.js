// Links that seat a friend. The secret travels in the link's fragment, which a browser sends to no server or referrer.
import { joinTable, newKey, offers, Seat } from "./api.js";
import { portrait } from "./art/portraits.js";
import { fill, h } from "./dom.js";
import { languageChoice, nameField } from "./fields.js";
import { Problem, problemNote } from "./problems.js";
import { labelled, nameplate } from "./sitters.js";
import { preferences, tab } from "./storage.js";
import { t } from "./words.js";

const isLoopback = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
const linkFields = () => new URLSearchParams(location.hash.slice(1));

const linkTo = (table, invitation) => `${location.origin}${location.pathname}#${new URLSearchParams({ table, invitation })}`;

/** Moves an invitation out of the address bar, and so out of bookmarks and shared screens, into the tab's storage. */
function takeFromAddress() {
  const fields = linkFields();
  if (!fields.has("table")) return;
  tab.set("invitation", { id: fields.get("table"), invitation: fields.get("invitation"), key: newKey() });
  history.replaceState(null, "", location.pathname + location.search);
}
takeFromAddress();
// A link that is pasted over an open page does not load it again.
window.addEventListener("hashchange", () => linkFields().has("table") && location.reload());

/**
 * If the page was opened by an invitation, asks for a name and resolves to the table joined, and otherwise to null.
 * Nothing is spent until the person accepts, so a chat's preview of the link seats nobody.
 */
export async function answerInvitation(seated) {
  const invitation = tab.get("invitation");
  if (!invitation || !offers("invitations")) return null;
  try {
    if (invitation.id === seated?.id) return null; // the maker has opened their own link
    if (!invitation.id || !invitation.invitation) throw new Problem(t("refusal.bad_invitation"));
    const table = await askToJoin(invitation);
    if (table && seated) new Seat(seated).close();
    return table;
  } finally {
    tab.set("invitation", null);
  }
}

function askToJoin(invitation) {
  const name = nameField(preferences.get("lobby")?.person ?? "");
  return new Promise((resolve, reject) => {
    const render = (problem) => {
      const join = h("button.primary.start", {}, t("invitation.join"));
      const onsubmit = async (event) => {
        event.preventDefault();
        join.disabled = true;
        preferences.set("lobby", { ...preferences.get("lobby"), person: name.value });
        try {
          const { id, token } = await joinTable(invitation, name.value.trim());
          resolve({ id, token });
        } catch (error) {
          if ([403, 404, 409].includes(error.status)) reject(error);
          else render(error);
        }
      };
      name.placeholder = t("you");
      fill(document.body, h("main", {}, h("form.lobby.narrow.invited", { onsubmit },
        h("header", {}, h("h1", {}, "Palestra"), languageChoice(() => render(problem))),
        h("section.sheet", {},
          h("h2", {}, t("invitation.title")),
          h("div.chair", {}, h("img", { src: portrait({ person: true, you: true }), alt: "" }),
            h("label.field", {}, h("span", {}, t("lobby.name")), name)),
          problem && problemNote(problem),
          join,
          h("button.decline", { type: "button", onclick: () => resolve(null) }, t("invitation.decline"))))));
    };
    render(null);
    name.focus();
  });
}

function linkField(link) {
  const field = h("input.link", { type: "text", readOnly: true, value: link, ariaLabel: t("invitation.link"),
    onfocus: () => field.select() });
  const onclick = async () => {
    field.select();
    // The clipboard's API needs HTTPS, which a server on a home network lacks.
    const copied = await (navigator.clipboard?.writeText(link).then(() => true, () => false) ?? document.execCommand("copy"));
    if (copied) copy.textContent = t("invitation.copied");
  };
  const copy = h("button.primary.copy", { onclick, ariaLive: "polite" }, t("invitation.copy"));
  const share = navigator.share &&
    h("button", { onclick: () => navigator.share({ url: link }).catch(() => {}) }, t("invitation.share"));
  return h("div.row", {}, field, copy, share);
}

/** Shows who has sat down, and to the table's maker a link for each empty seat. */
export function showWaitingRoom({ id, invitations }, { game, seat: own, waiting }, sitters, onleave) {
  const roleOf = (seat) => (seat === own ? "you" : seat % 2 === own % 2 ? "lobby.partner" : "lobby.rival");
  const chair = (sitter) => {
    const vacant = waiting.includes(sitter.seat);
    const invitation = vacant && invitations?.[sitter.seat];
    return h(vacant ? "li.chair.vacant" : "li.chair", {}, h("img", { src: portrait(sitter), alt: "" }),
      h("div.field", {}, h("span", {}, t(roleOf(sitter.seat))),
        h("strong", {}, vacant ? t("invitation.vacant") : nameplate(sitter))),
      invitation && linkField(linkTo(id, invitation)));
  };
  fill(document.body, h("main.lobby.narrow.waiting", {},
    h("header", {}, h("h1", {}, t(`game.${game}`))),
    h("section.sheet", {},
      h("p", { role: "status" }, t(invitations ? "invitation.send" : "invitation.others")),
      h("ul", {}, labelled(sitters).map(chair)),
      invitations && isLoopback && h("p.aside", {}, t("invitation.loopback")),
      h("button.leave", { onclick: onleave }, t("room.leave")))));
  document.querySelector(".copy")?.focus();
}
