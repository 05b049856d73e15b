import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import { NoMatch } from "./feedback.tsx";

interface VirtualListProps<Item> {
  label: string;
  items: Item[];
  rowHeight: number;
  /** The place of the item to scroll to at first. */
  startAt?: number;
  keyOf(item: Item): string;
  children(item: Item): ReactNode;
}

/** Renders only the rows in view and a few on either side, which lets Tab walk through all of them. */
export function VirtualList<Item>({
  label,
  items,
  rowHeight,
  startAt = 0,
  keyOf,
  children,
}: VirtualListProps<Item>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialOffset: Math.max(0, startAt - 1) * rowHeight,
    overscan: 4,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <section ref={scroller} className="virtual-list" aria-label={label} tabIndex={0}>
      {items.length === 0 && <NoMatch />}
      <ul style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <li
              key={keyOf(item)}
              aria-setsize={items.length}
              aria-posinset={index + 1}
              style={{ top: start, height: rowHeight }}
            >
              {children(item)}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
