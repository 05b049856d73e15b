import { catalogue } from "../text/catalogue.ts";

export const useAcpText = catalogue(
  {
    title: "ACP endpoints",
    lead: "Run a coding agent that speaks the Agent Client Protocol, and offer it to your agents as one tool, prompt.",
    endpoint: "Endpoint",
    add: "Add endpoint",
    none: "No ACP endpoints yet",
    noneHint: "Add the command that starts the agent. What it asks permission for comes to the approvals inbox.",
    deleteWarning: "Its process ends, and agents lose its prompt tool. This cannot be undone.",
  },
  {
    title: "ACP 端点",
    lead: "运行支持 Agent Client Protocol 的编程智能体，并将它作为 prompt 工具提供给你的智能体。",
    endpoint: "端点",
    add: "添加端点",
    none: "还没有 ACP 端点",
    noneHint: "添加启动该智能体的命令。它的权限请求会进入审批收件箱。",
    deleteWarning: "它的进程将结束，智能体将失去它的 prompt 工具。此操作无法撤销。",
  },
);
