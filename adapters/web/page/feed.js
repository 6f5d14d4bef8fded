import { announce, byID, el, label, morph } from "./dom.js";
import { content } from "./render.js";
import { Scroller } from "./scroll.js";

const spokenLength = 400;

// Feed is the channel's messages on the page.
export class Feed {
  #list = byID("feed");
  #scroller = new Scroller();
  #shown = new Map(); // by id: { article, message, picture }

  // The listener has press(id, button), dismiss(id) and fill(line).
  constructor(listener) {
    this.#list.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (!button) return;
      const { id } = button.closest("article").dataset;
      if (button.matches(".dismiss")) listener.dismiss(id);
      else if (button.matches(".command")) listener.fill(button.dataset.line);
      else listener.press(id, button);
    });
  }

  // reset catches up with the whole history, and leaves alone what has not changed.
  reset(messages) {
    const kept = new Set(messages.map(({ id }) => id));
    for (const id of this.#shown.keys()) if (!kept.has(id)) this.remove(id);
    for (const message of messages) this.#draw(message);
  }

  // put shows a new or edited message.
  put(message) {
    const before = this.#shown.get(message.id)?.message;
    const article = this.#draw(message);
    if (!before && !message.under && (!message.first || this.#list.childElementCount === 1)) {
      this.#scroller.arrived(article);
    }
    // A live message is read out when it asks for something new, not at each small edit.
    if (!before || gist(before) !== gist(message)) {
      const text = article.querySelector(".prose").innerText.slice(0, spokenLength);
      announce(message.private ? `${label("private")}: ${text}` : text);
    }
  }

  remove(id) {
    const article = this.#shown.get(id)?.article;
    this.#shown.delete(id);
    if (article?.contains(document.activeElement)) {
      (article.parentElement.closest("article") ?? byID("scroller")).focus({ preventScroll: true });
    }
    article?.remove();
  }

  // reveal brings the reply to the reader's own request into view.
  reveal(id) {
    const { article, message } = this.#shown.get(id) ?? {};
    if (message?.under) article.scrollIntoView({ block: "nearest" });
    else if (article) this.#scroller.show(article);
  }

  #draw(message) {
    const old = this.#shown.get(message.id);
    const model = content(message, old?.picture);
    const article = old?.article ?? this.#insert(message, model);
    if (old) {
      keepingFocus(article, () => morph(article.firstElementChild, model));
      if (gist(old.message) !== gist(message)) {
        // A note fades when its message moves on, and goes when that happens again.
        for (const note of article.querySelectorAll(".note")) {
          note.hidden = note.classList.contains("past");
          note.classList.add("past");
        }
      }
    }
    this.#shown.set(message.id, { article, message, picture: message.picture?.url ? message.picture : old?.picture });
    return article;
  }

  #insert(message, model) {
    const article = el("article", { class: message.under ? "note" : "message", tabindex: -1, "data-id": message.id }, model);
    article.classList.toggle("private", Boolean(message.private));
    const parent = this.#shown.get(message.under)?.article ?? this.#list;
    if (message.first) parent.prepend(article);
    else parent.append(article);
    return article;
  }
}

const gist = ({ body }) => JSON.stringify([body.title, body.buttons.flat().map(({ action }) => action)]);

// keepingFocus follows the focused button through an edit. If it has gone, the
// focus goes to the message and not to whichever button took its place.
function keepingFocus(article, edit) {
  const content = article.firstElementChild;
  const focused = document.activeElement;
  if (!content.contains(focused)) return edit();
  const { textContent, dataset: { action } } = focused;
  edit();
  const controls = [focused, ...content.querySelectorAll("button, a")].filter((control) => control.isConnected);
  const heir = controls.find((control) => action && control.dataset.action === action)
    ?? controls.find((control) => control.textContent === textContent)
    ?? article;
  heir.focus({ preventScroll: true });
}
