import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useWords } from "../text/words.ts";
import { Button } from "./button.tsx";
import { Failure } from "./feedback.tsx";

export function ShowOlder({ pages }: { pages: UseInfiniteQueryResult<unknown> }): ReactNode {
  const words = useWords();
  if (!pages.hasNextPage) return null;
  return (
    <>
      {pages.isFetchNextPageError && <Failure error={pages.error} />}
      <Button busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
        {words.showOlder}
      </Button>
    </>
  );
}
