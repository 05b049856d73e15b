import * as z from "zod";
import { Fault } from "./errors.ts";
import { isRecord } from "./is-record.ts";

export const Id = z.string().regex(/^\d+$/, "must be an id: a string of digits");
export const Time = z.iso.datetime();

export const Name = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{M}\p{N}_. -]{1,128}$/u, "must be 1 to 128 letters, digits, spaces, dots, hyphens or underscores");

export const Description = z.string().max(10_000);

/** A field that may be left out, and that `""` or `null` clears. */
export function clearable<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | null> {
  return z.preprocess((value) => (value === "" ? null : value), schema.nullable());
}

export function wholeNumber(min: number, max: number): z.ZodNumber {
  const message = `must be a whole number from ${min} to ${max}`;
  return z.number(message).int(message).min(min, message).max(max, message);
}

/** The body of a `POST` or `PUT`: any of `fields`. The other fields of `view` are dropped, and the rest refused. */
export function changesTo<Fields extends z.ZodRawShape>(
  fields: Fields,
  view: z.ZodObject,
): z.ZodType<Partial<z.output<z.ZodObject<Fields>>>> {
  const dropReadOnly = (body: unknown): unknown =>
    isRecord(body)
      ? Object.fromEntries(Object.entries(body).filter(([key]) => key in fields || !Object.hasOwn(view.shape, key)))
      : body;
  return z.preprocess(dropReadOnly, z.strictObject(fields).partial()) as z.ZodType as z.ZodType<never>;
}

/** Parses `input`, or throws a 400 that names each field at fault. It never repeats a value, which may be a secret. */
export function validated<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new Fault(400, `${parsed.error.issues.slice(0, 10).map(describeIssue).join("; ")}.`);
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const path = z.core.toDotPath(issue.path);
  if (issue.code === "unrecognized_keys") {
    const fields = issue.keys.map((key) => (path ? `${path}.${key}` : key)).join(", ");
    return `${fields}: unknown field; remove it or check its spelling`;
  }
  const message = issue.code === "invalid_key" ? issue.issues[0]?.message : issue.message;
  return `${path || "body"}: ${message?.replace(/^Invalid \w+: /, "")}`;
}
