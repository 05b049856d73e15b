/** Calls back once per chunk, with the lines that it completes, so that they can be answered in one write. */
export function readLines(stream, onLines) {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (chunk) => {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    if (lines.length > 0) onLines(lines);
  });
}
