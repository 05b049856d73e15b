import type { BindingStatus } from "../../../domain/binding.ts";
import { dim, green, red, type Text, yellow } from "../../terminal/output.ts";

const COLOURS = { connected: green, stale: yellow, unavailable: dim, orphan: red };

export function statusOf(status: BindingStatus): Text {
  return COLOURS[status](status);
}
