import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { useErrorText } from "../text/hub-text.ts";
import { useToast } from "../ui/toasts.tsx";
import { reload } from "./query-client.ts";

export type Action<Input = void, Data = unknown> = UseMutationResult<Data, Error, Input>;

interface ActionOptions<Input, Data> {
  /** What to announce when it has worked. */
  done?: string;
  onSuccess?(data: Data, input: Input): void;
  onError?(error: Error): void;
}

/** A change to the hub. It is pending until the page shows its effect. The caller shows its error. */
export function useAction<Input = void, Data = unknown>(
  run: (input: Input) => Promise<Data>,
  { done, onSuccess, onError }: ActionOptions<Input, Data> = {},
): Action<Input, Data> {
  const client = useQueryClient();
  const toast = useToast();
  return useMutation({
    mutationFn: run,
    onError,
    async onSuccess(data, input) {
      await reload(client, "/");
      if (done) toast("success", done);
      onSuccess?.(data, input);
    },
  });
}

/** An action behind a lone button or switch, which has no place of its own for an error. */
export function useQuickAction<Input = void, Data = unknown>(
  run: (input: Input) => Promise<Data>,
  options: ActionOptions<Input, Data> = {},
): Action<Input, Data> {
  const toast = useToast();
  const errorText = useErrorText();
  return useAction(run, { ...options, onError: (error) => toast("danger", errorText(error)) });
}
