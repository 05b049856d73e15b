/** The allowed items with the highest scores above 0, best first; equals keep their order. */
export function bestScoring<Item>(
  items: readonly Item[],
  scores: Float64Array,
  limit: number,
  isAllowed: (item: Item) => boolean,
): Item[] {
  const count = Math.floor(limit);
  if (!(count > 0)) return [];
  let leaders: { item: Item; score: number }[] = [];
  let scoreToBeat = 0;
  const keepBest = (): void => {
    leaders = leaders.sort((first, second) => second.score - first.score).slice(0, count);
    scoreToBeat = leaders[count - 1]?.score ?? 0;
  };
  items.forEach((item, position) => {
    const score = scores[position] ?? 0;
    if (score <= scoreToBeat || !isAllowed(item)) return;
    leaders.push({ item, score });
    // Trimming now and then costs far less than sorting every match.
    if (leaders.length >= 2 * count) keepBest();
  });
  keepBest();
  return leaders.map(({ item }) => item);
}
