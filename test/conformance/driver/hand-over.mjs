// The suite starts this for each client scenario, all at once. It hands its scenario to the runner, and waits.
import { get } from "node:http";

const [runner, url] = process.argv.slice(2);
const { MCP_CONFORMANCE_SCENARIO: name, MCP_CONFORMANCE_CONTEXT: context = "{}" } = process.env;
get(`${runner}?${new URLSearchParams({ name, url, context })}`, { agent: false }, (response) => response.resume());
