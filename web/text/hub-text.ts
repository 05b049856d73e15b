import { renameFields } from "../../src/domain/field-names.ts";
import { useAgentText } from "../agents/text.ts";
import { Unreachable } from "../api/request.ts";
import { useProviderText } from "../providers/text.ts";
import { useFormText } from "../servers/form/text.ts";
import { useWords } from "./words.ts";

/** Gives a message of the hub's, with the forms' labels in place of its REST fields. */
export function useHubText(): (message: string) => string {
  const words = useWords();
  const server = useFormText();
  const provider = useProviderText();
  const agent = useAgentText();
  return (message) => {
    const labels = new Map(
      Object.entries({
        name: words.name,
        description: words.description,
        alias: server.alias,
        command: server.command,
        argsJson: server.args,
        envJson: server.env,
        cwd: server.cwd,
        url: server.url,
        headersJson: server.headers,
        clientId: server.clientId,
        clientSecret: server.clientSecret,
        clientMetadataUrl: server.clientMetadataUrl,
        scope: server.scope,
        grant: server.grant,
        includeTools: server.includeTools,
        excludeTools: server.excludeTools,
        connectTimeoutSeconds: server.connectTimeout,
        readTimeoutSeconds: server.readTimeout,
        idleTimeoutSeconds: server.idleTimeout,
        force: server.saveAnyway,
        baseUrl: provider.baseUrl,
        apiKey: provider.apiKey,
        timeoutSeconds: provider.timeout,
        providerId: agent.provider,
        modelName: agent.modelName,
        systemPrompt: agent.systemPrompt,
        maxIterations: agent.maxIterations,
        rateLimitPerMinute: agent.rateLimit,
      }),
    );
    return renameFields(message, (field) => labels.get(field));
  };
}

export function useErrorText(): (error: Error) => string {
  const words = useWords();
  const hubText = useHubText();
  return (error) => (error instanceof Unreachable ? words.unreachable : hubText(error.message));
}
