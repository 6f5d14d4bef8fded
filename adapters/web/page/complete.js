// Works out what may come next in a command line. Each completion is the whole
// new line, with the label and detail to list it by.

const mostNumbers = 12;

const starts = (text, start) => text.toLowerCase().startsWith(start.toLowerCase());

// The world has prefix, channel, commands, players and suggest(command, focus, options).
export async function complete(typed, world) {
  const line = bare(typed, world.prefix);
  const words = line.split(/\s+/);
  const word = words.pop();
  if (words.length === 0) return commands(word, world);

  const command = world.commands.find(({ name }) => name === words[0].toLowerCase());
  if (!command) return [];
  const head = line.slice(0, line.length - word.length);
  const given = readOptions(command, words.slice(1));
  const valuesOf = async (option, lead, start) => {
    const ask = () => world.suggest(command.name, option.name, { ...given, [option.name]: start });
    const found = option.suggested ? await ask() : values(option, world).filter((v) => starts(v, start) || starts(v, `@${start}`));
    return found.map((value) => ({ line: `${head}${lead}${value} `, label: value, tag: option.name, detail: option.summary }));
  };

  const [named, start] = split(command, word);
  if (named) return valuesOf(named, `${named.name}:`, start);

  // A file cannot be typed; it goes in a form.
  const open = command.options.filter(({ name, kind }) => !(name in given) && kind !== "file");
  const names = open.filter(({ name }) => starts(name, word))
    .map(({ name, summary }) => ({ line: `${head}${name}:`, label: `${name}:`, detail: summary }));
  const next = open.find((option) => option.bare);
  const listed = next && (word !== "" || next.kind !== "number");
  return listed ? [...(await valuesOf(next, "", word)), ...names] : names;
}

function bare(typed, prefix) {
  const line = typed.trimStart();
  if (starts(`${line} `, `${prefix} `)) return line.slice(prefix.length).trimStart();
  return line.replace(/^\//, "");
}

function commands(word, world) {
  const matching = world.commands.filter(({ name }) => starts(name, word));
  // Someone who is typing the prefix out has not begun on a command yet.
  const all = matching.length === 0 && starts(world.prefix, `/${word}`);
  return (all ? world.commands : matching).map(({ name, summary, options }) => ({
    line: `${name} `,
    label: name,
    tag: options.map((option) => option.name).join(" · "),
    detail: summary,
  }));
}

// split returns the option that a word such as "seed:friday" names, if any, and the value.
function split(command, word) {
  const option = command.options.find(({ name }) => starts(word, `${name}:`));
  return [option, option ? word.slice(option.name.length + 1) : word];
}

function readOptions(command, words) {
  const given = {};
  for (const word of words) {
    const [named, value] = split(command, word);
    const option = named ?? command.options.find(({ name, bare }) => bare && !(name in given));
    if (option) given[option.name] = value;
  }
  return given;
}

function values({ kind, choices, min, max }, world) {
  if (choices) return choices;
  if (kind === "person") return world.players.map(({ name }) => `@${name}`);
  if (kind === "channel") return [`#${world.channel}`];
  if (kind === "number" && max > min && max - min < mostNumbers) {
    return Array.from({ length: max - min + 1 }, (_, i) => String(min + i));
  }
  return [];
}
