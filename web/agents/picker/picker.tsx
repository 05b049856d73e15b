import "./picker.css";
import { type ReactNode, useState } from "react";
import { matcher } from "../../text/search.ts";
import { useWords } from "../../text/words.ts";
import { type Control, choicesOf, SearchBox, Segmented } from "../../ui/controls.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";
import type { Group, PickerTool } from "./groups.ts";
import { EverythingRow, GroupRow, ToolRow } from "./picker-rows.tsx";
import { granted, type Selection } from "./selection.ts";
import { usePickerText } from "./text.ts";

/** With more servers than this, they start folded. */
const FEW_GROUPS = 5;

type Row = Group | PickerTool;

export function Picker({ groups, ...editing }: Control<Selection> & { groups: Group[] }): ReactNode {
  const text = usePickerText();
  const words = useWords();
  const [query, setQuery] = useState("");
  /** The selection as it was when the view was narrowed to it, so that a row does not vanish under the pointer. */
  const [onlyPicked, setOnlyPicked] = useState<Selection>();
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());

  const isNarrowed = query.trim() !== "" || onlyPicked !== undefined;
  const startsOpen = isNarrowed || groups.length <= FEW_GROUPS;
  const isOpen = (group: Group): boolean => startsOpen !== toggled.has(keyOf(group));
  const narrow = (newQuery: string, picked: Selection | undefined): void => {
    setQuery(newQuery);
    setOnlyPicked(picked);
    setToggled(new Set());
  };

  return (
    <div className="card list-card picker">
      <div className="list-toolbar">
        <SearchBox label={words.searchTools} value={query} onChange={(typed) => narrow(typed, onlyPicked)} />
        <Segmented
          label={text.show}
          choices={choicesOf(text.views)}
          value={onlyPicked ? "picked" : "all"}
          onChange={(view) => narrow(query, view === "picked" ? editing.value : undefined)}
        />
        <div className="picker-headings" aria-hidden>
          <span className="picker-option" title={text.approvalHint}>
            {text.approval}
          </span>
          <span className="picker-option" title={text.returnDirectHint}>
            {text.returnDirect}
          </span>
        </div>
      </div>
      <EverythingRow {...editing} />
      <VirtualList label={words.tools} items={rowsOf(groups, query, onlyPicked, isOpen)} rowHeight={52} keyOf={keyOf}>
        {(row) =>
          "tools" in row ? (
            <GroupRow
              group={row}
              isOpen={isOpen(row)}
              onToggle={() => setToggled(toggled.symmetricDifference(new Set([keyOf(row)])))}
              {...editing}
            />
          ) : (
            <ToolRow tool={row} {...editing} />
          )
        }
      </VirtualList>
    </div>
  );
}

function rowsOf(
  groups: Group[],
  query: string,
  picked: Selection | undefined,
  isOpen: (group: Group) => boolean,
): Row[] {
  const matches = matcher(query);
  return groups.flatMap((group): Row[] => {
    const tools = group.tools.filter((tool) => matches(tool.searchText) && (!picked || granted(picked, tool)));
    const isItselfShown =
      matches(group.title.toLowerCase()) && (!picked || (group.whole && granted(picked, group.whole)));
    if (tools.length === 0 && !isItselfShown) return [];
    return isOpen(group) ? [group, ...tools] : [group];
  });
}

function keyOf(row: Row): string {
  return "tools" in row ? (row.whole?.name ?? "*") : row.name;
}
