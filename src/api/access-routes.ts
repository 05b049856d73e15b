import * as z from "zod";
import { PageQuery } from "../domain/paging.ts";
import {
  AdminChangePage,
  NewTokenView,
  SessionView,
  SignInLink,
  SignInRequest,
  TokenRequest,
  TokenView,
} from "../domain/token.ts";
import type { Tokens } from "../hub/tokens.ts";
import type { Access } from "./access.ts";
import type { ChangeLog } from "./change-log.ts";
import { type Route, route } from "./route.ts";

export function tokenRoutes(tokens: Tokens, changeLog: ChangeLog): Route[] {
  return [
    route({ method: "get", path: "/tokens", summary: "List the tokens", role: "admin", data: z.array(TokenView) }, () =>
      tokens.list(),
    ),
    route(
      {
        method: "post",
        path: "/tokens",
        summary: "Make a token, shown this once",
        body: TokenRequest,
        data: NewTokenView,
      },
      ({ body }) => tokens.create(body),
    ),
    route({ method: "delete", path: "/tokens/:id", summary: "Revoke a token", data: TokenView }, ({ params }) =>
      tokens.revoke(params.id),
    ),
    route(
      {
        method: "get",
        path: "/changes",
        summary: "Page through the log of admin changes",
        query: PageQuery,
        data: AdminChangePage,
      },
      ({ query }) => changeLog.page(query),
    ),
  ];
}

export function sessionRoutes(access: Access): Route[] {
  const view = ({ name, role }: SessionView): SessionView => ({ name, role });
  return [
    route(
      {
        method: "post",
        path: "/session",
        summary: "Sign in to the console with a token or the code of a link",
        role: "anyone",
        isChange: false,
        body: SignInRequest,
        data: SessionView,
      },
      async ({ context, body }) => view(await access.signIn(context, body)),
    ),
    route({ method: "get", path: "/session", summary: "Show who is asking", data: SessionView }, ({ principal }) =>
      view(principal),
    ),
    route(
      { method: "delete", path: "/session", summary: "Sign out", role: "anyone", isChange: false, data: z.void() },
      ({ context }) => access.signOut(context),
    ),
    route(
      {
        method: "post",
        path: "/session/links",
        summary: "Make a link that signs in once, with the caller's role",
        role: "viewer",
        isChange: false,
        data: SignInLink,
      },
      async ({ principal }) => ({ url: await access.newLink(principal) }),
    ),
  ];
}
