import * as z from "zod";
import { ApprovalDecision, ApprovalView, DecidedApproval } from "../domain/approval.ts";
import { CallDetails, CallPage, CallQuery, CallTotals, CallTotalsQuery } from "../domain/call-log.ts";
import { PageQuery } from "../domain/paging.ts";
import { AcceptedTools, AcceptRequest, HeldTools, PendingTools, ToolChangePage } from "../domain/tool-change.ts";
import type { Hub } from "../hub/hub.ts";
import { visibleJson } from "../oversight/visible.ts";
import { encodeFields, type RawJson, toText, writeArray, writeObject } from "../protocol/raw-json.ts";
import type { StoredApproval } from "../store/approval-rows.ts";
import { type Route, route, Verbatim } from "./route.ts";

export function callRoutes({ callLog }: Hub): Route[] {
  return [
    route(
      { method: "get", path: "/calls", summary: "Page through the call log", query: CallQuery, data: CallPage },
      ({ query }) => callLog.page(query),
    ),
    route(
      {
        method: "get",
        path: "/calls/totals",
        summary: "Sum calls by tool, agent and hour",
        query: CallTotalsQuery,
        data: CallTotals,
      },
      ({ query }) => callLog.totals(query),
    ),
    route(
      { method: "get", path: "/calls/:id", summary: "Show a call with its payload", role: "admin", data: CallDetails },
      ({ params }) => callLog.details(params.id),
    ),
  ];
}

export function approvalRoutes({ approvals }: Hub): Route[] {
  return [
    route(
      {
        method: "get",
        path: "/approvals",
        summary: "List what waits for approval",
        role: "approver",
        data: z.array(ApprovalView),
      },
      async () => new Verbatim(writeArray((await approvals.pending()).map(writeApproval))),
    ),
    route(
      {
        method: "post",
        path: "/approvals/:id",
        summary: "Decide an approval",
        role: "approver",
        body: ApprovalDecision,
        data: DecidedApproval,
      },
      ({ params, body, principal }) => approvals.decide(params.id, body.approve, principal.name),
    ),
  ];
}

export function toolChangeRoutes({ toolChanges }: Hub): Route[] {
  return [
    route(
      {
        method: "get",
        path: "/tools/pending",
        summary: "Name every tool that is held for review",
        data: z.array(HeldTools),
      },
      () => toolChanges.held(),
    ),
    route(
      {
        method: "get",
        path: "/mcp/servers/:id/tools/pending",
        summary: "Show a server's held tools, with diffs",
        data: PendingTools,
      },
      ({ params }) => toolChanges.pending(params.id),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers/:id/tools/accept",
        summary: "Accept a server's held tools",
        body: AcceptRequest,
        data: AcceptedTools,
      },
      async ({ params, body }) => ({ accepted: await toolChanges.accept(params.id, body) }),
    ),
    route(
      {
        method: "get",
        path: "/mcp/servers/:id/tools/changes",
        summary: "Page through the changes to a server's tools",
        query: PageQuery,
        data: ToolChangePage,
      },
      ({ params, query }) => toolChanges.history(params.id, query),
    ),
  ];
}

function writeApproval({ details, ...approval }: StoredApproval): RawJson {
  return writeObject(
    encodeFields({ ...approval, argumentsJson: visibleJson(toText(details)) }).set("arguments", details),
  );
}
