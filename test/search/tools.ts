import type { SearchableTool } from "../../src/search/tool-index.ts";

export function toolsOf(server: string, descriptions: Record<string, string>): SearchableTool[] {
  return Object.entries(descriptions).map(([name, description]) => ({ name, server, description }));
}

export const TOOLS: SearchableTool[] = [
  ...toolsOf("disk", {
    create_directory: "Creates a directory at a path.",
    delete_directory: "Deletes a directory.",
    list_directory: "Lists a directory's entries.",
    delete_file: "Deletes one file.",
    search: "Searches for files by name.",
  }),
  ...toolsOf("office Mail and appointments", {
    sendEmail: "Sends an email.",
    createEvent: "Creates a calendar event.",
    search: "Searches the mailbox.",
  }),
  ...toolsOf("outdoors", {
    get_forecast: "Returns the forecast for a city.",
    tidetable: "High and low water at a harbour, from OceanWatch.",
    sunrise: "Dawn in Zürich and elsewhere.",
  }),
  ...toolsOf("财务", { tool_a: "查询客户的发票", tool_b: "为订单办理退款", tool_c: "盘点仓储损耗" }),
  { name: "fetch_url", server: "net" },
  {
    name: "brew",
    server: "kitchen",
    inputSchema: { properties: { cups: { items: { properties: { blend: { enum: ["oolong"] } } } } } },
  },
];
