// Turns the server's views into elements.

import { fullTime, relativeTime, timeOfDay } from "./clock.js";
import { byID, el, label } from "./dom.js";

const hues = 6;

export function avatar({ name, arrival }) {
  // "Player 2" is better told from "Player 3" by its number.
  const mark = name.match(/ (\d{1,2})$/)?.[1] ?? [...name][0].toUpperCase();
  return el("span", { class: `avatar hue-${arrival % hues}`, "aria-hidden": "true", "data-mark": mark });
}

const commandLine = (line) => `${byID("prefix").textContent} ${line}`.trim();

function span({ style, text, at = 0 }) {
  switch (style) {
    case "bold":
      return el("strong", {}, el("bdi", {}, text));
    case "code":
      return el("code", {}, text);
    case "command":
      return el("button", { type: "button", class: "command", "data-line": text }, commandLine(text));
    case "time":
      return el("time", { class: "relative", datetime: new Date(at).toISOString(), title: fullTime(at) }, relativeTime(at));
    case "channel":
      return el("span", { class: "channel" }, `#${text}`);
    default:
      return text;
  }
}

function part({ heading, text, block }) {
  return el("div", { class: "part" },
    heading && el("h4", {}, heading),
    text.length > 0 && el("p", {}, text.map(span)),
    block && el("pre", {}, block),
  );
}

export function prose({ title, parts }) {
  return el("div", { class: "prose" }, title && el("h3", {}, title), parts.map(part));
}

// While a picture is being drawn, the last one's space is kept, so nothing jumps.
function figure(picture, last) {
  if (!picture) return el("figure", {});
  const { url, alt, width = last?.width, height = last?.height } = picture;
  if (url) return el("figure", {}, el("img", { src: url, alt, title: alt, width, height }));
  return el("figure", {}, el("canvas", { role: "img", "aria-label": alt, width: width ?? 640, height: height ?? 240 }));
}

function download(file) {
  if (!file) return el("div", {});
  const size = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "kilobyte" })
    .format(Math.ceil(file.size / 1000));
  return el("div", {}, el("a", { class: "file", href: file.url, download: file.name }, file.name, el("small", {}, size)));
}

function buttonRow(buttons) {
  return el("div", { class: "row" }, buttons.map(({ label, action, accent }) =>
    el("button", { type: "button", class: `button ${accent}`, "data-action": action }, label)));
}

function cause({ who, line, label: pressed }) {
  return el("span", { class: "cause" },
    avatar(who),
    el("bdi", { class: "who" }, who.name),
    pressed ? el("span", { class: "pressed" }, pressed) : el("code", {}, commandLine(line ?? "")),
  );
}

const bot = () => el("span", { class: "cause" },
  el("img", { class: "avatar", src: "/page/logo.svg", alt: "" }),
  el("span", { class: "who" }, document.title),
);

const privacy = () => el("span", { class: "privacy" },
  el("span", {}, label("private")),
  el("button", { type: "button", class: "dismiss", "aria-label": label("dismiss"), title: label("dismiss") }),
);

// content is all of a message but the notes on it. Every slot is there even when
// empty, so that an edit finds each thing where it was.
export function content(message, lastPicture) {
  const { body } = message;
  return el("div", { class: "content" },
    el("header", {},
      !message.under && [
        message.cause ? cause(message.cause) : bot(),
        el("time", { datetime: new Date(message.at).toISOString() }, timeOfDay(message.at)),
      ],
      message.private && privacy(),
    ),
    el("div", { class: `card ${body.tone}` },
      prose(body),
      figure(message.picture, lastPicture),
      download(message.file),
      el("footer", {}, body.footer.map(span)),
      el("div", { class: "buttons" }, body.buttons.map(buttonRow)),
    ),
  );
}
