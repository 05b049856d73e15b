// Usage: node stdio-server.mjs TOOL_COUNT
import { createAnswerer } from "./answers.mjs";
import { readLines } from "./lines.mjs";

const answer = createAnswerer(Number(process.argv[2]), (notification) => process.stdout.write(`${notification}\n`));

readLines(process.stdin, (lines) => {
  let output = "";
  for (const line of lines) {
    const reply = answer(JSON.parse(line));
    if (reply) output += `${reply}\n`;
  }
  if (output) process.stdout.write(output);
});
