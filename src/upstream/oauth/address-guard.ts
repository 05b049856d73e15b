import { BlockList, isIP } from "node:net";

const LOOPBACK = subnets(["127.0.0.0", 8], ["0.0.0.0", 8], ["::", 127]);
/** Cloud machines hand out their own credentials here. The last is where AWS does so over IPv6. */
const LINK_LOCAL = subnets(["169.254.0.0", 16], ["fe80::", 10], ["fd00:ec2::254", 128]);

/** Whether a server may send the hub to `host`: a URL's hostname, or an address that one has resolved to. */
export function mayPointAt(server: URL, host: string): boolean {
  if (isIn(LINK_LOCAL, host)) return false;
  return !isLoopback(host) || isLoopback(server.hostname);
}

function isLoopback(host: string): boolean {
  return /(^|\.)localhost\.?$/i.test(host) || isIn(LOOPBACK, host);
}

function isIn(list: BlockList, host: string): boolean {
  const address = host.replace(/^\[|\]$|%.*/g, "");
  return isIP(address) !== 0 && list.check(address, familyOf(address));
}

function subnets(...ranges: [string, number][]): BlockList {
  const list = new BlockList();
  for (const [network, prefix] of ranges) list.addSubnet(network, prefix, familyOf(network));
  return list;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 4 ? "ipv4" : "ipv6";
}
