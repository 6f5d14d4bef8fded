import { byID } from "./dom.js";

const slack = 32;
const margin = 12;

// Scroller follows the newest message until the reader scrolls away from it.
export class Scroller {
  #box = byID("scroller");
  #latest = byID("latest");
  #following = true;
  #lead = null; // a new message, whose start stays in view even if its end does not
  #placed = 0; // where this class last left the scroll position

  constructor() {
    const resized = new ResizeObserver(() => this.#follow());
    resized.observe(this.#box);
    resized.observe(byID("feed"));
    this.#box.addEventListener("scroll", () => this.#notice());
    this.#latest.addEventListener("click", () => {
      this.show(null);
      this.#box.focus();
    });
  }

  // show follows again, from the start of an article if one is given.
  show(article) {
    this.#following = true;
    this.#lead = article;
    this.#latest.hidden = true;
    this.#placed = this.#box.scrollTop;
    this.#follow();
  }

  // arrived is for a new message, which does not tear the reader from an older one.
  arrived(article) {
    this.#notice();
    if (this.#following) this.show(article);
    else this.#latest.hidden = false;
  }

  #follow() {
    this.#notice();
    if (!this.#following) return;
    const lead = this.#lead?.isConnected ? this.#lead.offsetTop - margin : Infinity;
    this.#box.scrollTop = Math.min(this.#end(), lead);
    this.#placed = this.#box.scrollTop;
  }

  // notice takes any move that this class did not make for the reader's.
  #notice() {
    const top = this.#box.scrollTop;
    if (Math.abs(top - this.#placed) < 1) return;
    this.#placed = top;
    this.#lead = null;
    this.#following = this.#end() - top < slack;
    if (this.#following) this.#latest.hidden = true;
  }

  #end() {
    return this.#box.scrollHeight - this.#box.clientHeight;
  }
}
