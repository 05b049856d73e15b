import { expect, onTestFinished, test } from "vitest";
import { EventFeed } from "../../src/oversight/event-feed.ts";
import { Bus } from "../../src/store/bus.ts";
import { until } from "../gateway/puppet.ts";
import { recordOf } from "./support.ts";

test("calls reach another replica's listener in bounded batches, and only once it listens", async () => {
  const bus = new Bus();
  const [busy, watched] = [new EventFeed(bus), new EventFeed(bus)];
  expect(busy.takesCall(Date.now())).toBe(false);
  const events: any[] = [];
  onTestFinished(watched.listen((event) => events.push(event)));
  const time = Date.now();
  for (let index = 0; index < 5000; index++) if (busy.takesCall(time)) busy.addCall(recordOf().view(`${index}`, time));
  await until(() => expect(events.at(-1)?.skipped).toBe(4900));
  expect(events.flatMap(({ calls }) => calls)).toHaveLength(100);
});
