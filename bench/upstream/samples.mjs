// What the server offers. The load client builds the same values, to check replies against.

const words = (
  "the a of to in and for with from that is was not when each every request server file folder report order customer " +
  "invoice returns failed pending updated created because before after value index query result message account " +
  "settings release branch review timeout retry config.json src/main.ts 404 2048 17.5% café Zürich naïve — 東京 данные 🚀"
).split(" ");

/** A seeded generator, so that every process and every run gets the same text. */
function wordPicker(seed) {
  let state = seed;
  return (count) =>
    Array.from({ length: count }, () => {
      state = (state * 48271) % 2147483647;
      return words[state % words.length];
    }).join(" ");
}

/** Prose and code of exactly this many UTF-8 bytes, with what JSON must escape: newlines, tabs, quotes, backslashes. */
export function sampleText(bytes) {
  const pick = wordPicker(bytes);
  const paragraphs = [];
  let left = bytes;
  for (;;) {
    const paragraph = `${pick(14)}.\n${pick(5)} "${pick(3)}", ${pick(6)}.\n\tlog("${pick(4)}\\n");\n${pick(12)}.\n\n`;
    const size = Buffer.byteLength(paragraph);
    if (size > left) return paragraphs.join("") + " ".repeat(left);
    paragraphs.push(paragraph);
    left -= size;
  }
}

const workingTools = ["echo", "read_text", "check_text", "change_tools"];

export function sampleTools(count) {
  const pick = wordPicker(count);
  return Array.from({ length: count }, (_, index) => ({
    name: workingTools[index] ?? `tool_${index}`,
    description: `${pick(20)}.`,
    inputSchema: {
      type: "object",
      properties: {
        text: { type: "string", description: pick(6) },
        bytes: { type: "integer", minimum: 1, description: pick(6) },
      },
    },
  }));
}
