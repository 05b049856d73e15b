import * as z from "zod";
import { wholeNumber } from "./schema.ts";

/** How many entries a page holds, as a query gives it. */
export const PageSize = z.preprocess(Number, wholeNumber(1, 1000)).default(50);

/** For a log that is read from its newest entry backwards. `cursor` is the page before's `nextCursor`. */
export const PageQuery = z.strictObject({
  limit: PageSize,
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, "must be the nextCursor of the page before")
    .optional(),
});

export type PageQuery = z.infer<typeof PageQuery>;
