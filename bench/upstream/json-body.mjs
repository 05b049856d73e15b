export function readJson(request, onValue) {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => onValue(JSON.parse(Buffer.concat(chunks).toString())));
}

export function sendJson(response, json) {
  response.writeHead(200, { "content-type": "application/json", "content-length": Buffer.byteLength(json) }).end(json);
}
