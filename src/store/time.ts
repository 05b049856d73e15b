/** As times are stored: ISO 8601 in UTC, which sorts as text. */
export function timeIn(ms: number): string {
  return new Date(Date.now() + ms).toISOString();
}
