import * as z from "zod";
import { Id, Name, Time } from "./schema.ts";

/** From least to most. Each role may do all that the ones before it may. */
export const Role = z.enum(["viewer", "approver", "admin"]);

export const TokenRequest = z.strictObject({ name: Name, role: Role });
export const TokenView = z.object({ id: Id, name: z.string(), role: Role, createTime: Time });
export const NewTokenView = TokenView.extend({ token: z.string() });

/** A cookie counts only beside this header, which a page of another origin cannot send. */
export const CONSOLE_HEADER = "X-Toolyard-Console";

export const SignInRequest = z
  .strictObject({ token: z.string().trim().min(1), code: z.string().trim().min(1) })
  .partial()
  .refine(({ token, code }) => !token !== !code, "must have either token or code");
export const SessionView = z.object({ name: z.string(), role: Role });
export const SignInLink = z.object({ url: z.string() });

/** An entry in the log of admin changes. */
export const AdminChange = z.object({
  id: Id,
  time: Time,
  tokenName: z.string(),
  method: z.string(),
  path: z.string(),
  summary: z.string(),
  /** The name of what was made or changed, where the reply gave one. */
  subject: z.string().nullable(),
  /** The fields that the request named. Only a boolean shows its value, as in `enabled=false`. */
  fields: z.array(z.string()),
});
/** Of `GET /changes`. */
export const AdminChangePage = z.object({ changes: z.array(AdminChange), nextCursor: z.string().nullable() });

export type Role = z.infer<typeof Role>;
export type TokenRequest = z.infer<typeof TokenRequest>;
export type TokenView = z.infer<typeof TokenView>;
export type NewTokenView = z.infer<typeof NewTokenView>;
export type SignInRequest = z.infer<typeof SignInRequest>;
export type SessionView = z.infer<typeof SessionView>;
export type SignInLink = z.infer<typeof SignInLink>;
export type AdminChange = z.infer<typeof AdminChange>;
export type AdminChangePage = z.infer<typeof AdminChangePage>;

export function hasRole(held: Role, needed: Role): boolean {
  return Role.options.indexOf(held) >= Role.options.indexOf(needed);
}
