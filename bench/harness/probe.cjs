// Preloaded into every process that the benchmark starts. It does nothing until asked over the IPC channel.
// Modules are loaded on demand, so that they do not count towards memory at rest.
let profiler;

const commands = {
  cpu() {
    const { user, system } = process.cpuUsage();
    return user + system;
  },
  collectGarbage() {
    require("node:v8").setFlagsFromString("--expose-gc");
    require("node:vm").runInNewContext("gc")();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
  async startProfile() {
    profiler = new (require("node:inspector/promises").Session)();
    profiler.connect();
    await profiler.post("Profiler.enable");
    await profiler.post("Profiler.setSamplingInterval", { interval: 250 });
    await profiler.post("Profiler.start");
  },
  async stopProfile() {
    const { profile } = await profiler.post("Profiler.stop");
    return JSON.stringify(profile);
  },
};

// Worker threads inherit the preload, but not the channel.
if (process.send) {
  process.on("message", async (command) => process.send({ value: await commands[command]() }));
  // Leaves nothing running if the benchmark itself is killed.
  process.on("disconnect", () => process.kill(-process.pid, "SIGTERM"));
  process.channel.unref();
}
