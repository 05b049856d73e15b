import { catalogue } from "../text/catalogue.ts";

export const useStartText = catalogue(
  {
    title: "Get started",
    progress: (done: number, all: number) => `${done} of ${all} done`,
    dismiss: "Hide this guide",
    server: {
      title: "Add a server",
      hint: "Pick a well-known one, or import your client's config.",
      action: "Add a server",
    },
    agent: { title: "Set up an agent", hint: "Choose which tools it gets, and make its key.", action: "Choose tools" },
    client: {
      title: "Connect a client",
      hint: "Paste the config into Claude, Cursor or another client.",
      action: "Get the config",
    },
  },
  {
    title: "快速开始",
    progress: (done, all) => `已完成 ${done} / ${all}`,
    dismiss: "隐藏此向导",
    server: { title: "添加服务器", hint: "选择常用服务器，或导入客户端的配置。", action: "去添加" },
    agent: { title: "设置智能体", hint: "选择它可以使用的工具，并创建密钥。", action: "选择工具" },
    client: { title: "连接客户端", hint: "把配置粘贴到 Claude、Cursor 等客户端中。", action: "获取配置" },
  },
);
