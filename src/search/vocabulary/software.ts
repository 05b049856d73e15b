/** Writing software and running it. */
export const SOFTWARE = `
repository = repo = codebase = project = 仓库 = 代码库 = 项目; github = gh;
git, version control, host code, maintainer, readme, open source, library, framework, upstream, remote, starred, 开源
  > repository;
code = source code = snippet = script = program = 代码 = 源码 = 脚本;
function, class, method, symbol, implementation, usage, identifier, import, 函数 > code;
commit = check in = checkin = revision = changeset = 提交 > push repository;
push = 推送 > commit;
git log, who changed, last change, recent changes, recent work, what changed, blame, version history
  > commit history list;
branch = 分支; main, master, trunk, develop, checkout, hotfix > branch;
branch off, cut > create branch; fork = own copy = personal copy = 复刻 = 派生;
pull request = pr = prs = merge request = mr = mrs = change request = 合并请求 = 拉取请求;
code change, my changes, my fix, upstream, ready for review, ask to merge, be merged, propose, contribute,
  contribution, for review, for merging, code review, pulls > pull_request;
into main, into master, land, squash, ship, integrate, 合入 > merge; touch, affected, diff > changed file;
issue = bug = ticket = defect = bug report = feature request = incident = 问题单 = 工单 = 缺陷 = 议题 = 问题;
problem, broken, crash, backlog, regression, complaint, glitch, story, epic, triage, 故障 > issue;
report, file a, raise, flag, 报告, 反馈 > create issue; feedback, verdict, look over > review;
review = reviewer = critique = request changes = 审查 = 评审 = 审核; label = tag = category = 标签 = 分类;
milestone = sprint = iteration = cycle = 里程碑 = 迭代; release = version = 版本 = 发行;
priority = urgent = severity = 优先级 = 紧急;
pipeline = ci = workflow = build = continuous integration = 流水线 = 构建 = 工作流 > status check;
succeed, green, red, passing, failing, tests pass, mergeable, ready to merge, 通过 > status check;
package = dependency = library = module = 依赖 = 软件包;
error = exception = failure = fail = crash = stack trace = traceback = warning = went wrong = 错误 = 异常 = 报错
  > log;
log = logging = console = stdout = stderr = 日志 = 控制台; debug = troubleshoot = 调试 = 排查;
command = shell = terminal = bash = cli = cmd = command line = 命令 = 终端;
environment = env = 环境; variable = var = 变量; printenv, runtime, shell variable > environment variable;
configuration = config = settings = preferences = setup = configure = 配置 = 设定;
process = pid = 进程; job = task = operation = 任务 = 作业 = 操作;
server = host = machine = instance = vm = 服务器 = 主机 = 实例; service = 服务;
app = application = 应用;
deploy = deployment = roll out = rollout = ship = go live = 部署 = 上线;
container = docker = pod = 容器 > kubernetes; kubernetes = k8s = kubectl = cluster = 集群;
scale = replica = 扩容 = 缩容; bucket = object storage = s3 = blob = 存储桶;
queue = topic = 队列; cache = 缓存; domain = dns = hostname = 域名;
metric = statistic = stats = analytics = measurement = kpi = telemetry = 指标 = 监控;
cpu, ram, latency, throughput, uptime, utilization, 内存 > metric usage;
performance = speed = profiling = 性能; alert = alarm = incident = outage = 告警 = 警报;
dashboard = 仪表盘 = 看板; trace = span = 链路;
secret = credential = password = token = api key = 密码 = 密钥 = 凭证;
vulnerability = cve = security = 漏洞 = 安全;
login = log in = sign in = authenticate = auth = 登录 = 认证; logout = log out = sign out = 登出;
encrypt = 加密; decrypt = 解密; hash = checksum = 哈希; encode = 编码;
decode = 解码; regex = regexp = regular expression = pattern = 正则; api = endpoint = 接口;
webhook = callback = 回调;

enhancement, improvement, suggestion, feature, wishlist, not working, does not work, flaw, fault, work item,
  support case > issue;
starter, boilerplate, sdk, toolkit, plugin, trending, stars, monorepo, side project, python, rust, typescript, golang
  > repository;
feature branch, line of development, work on feature, experiment, isolate, separate, offshoot, topic branch > branch;
committed, committer, sha, git history, recent work, worked on, changelog, contributors > commit list;
needs review, to review, awaiting review, waiting for review, unmerged, in flight > list pull_request;
github actions, checks, lint, unit test, test results, test suite, build status, blocked, jenkins > pipeline status;
conflict, catch up with, newest main, latest main, base branch > update branch;
nit, nitpick, inline, line comment > review comment; programmer, coder, engineer, maintainer, dev > user;
defined, definition of, used, uses, calls, references to > search code;
automation = workflow = automate = playbook = 自动化; manifest = yaml = spec;
namespace = 命名空间; port = 端口; tunnel = proxy = port forward = expose = 隧道 = 代理;
node = machine = worker; staging, production, prod > environment context;
copies, instances, more of, capacity > scale;
pod, deployment, service, ingress, volume, vm, bucket > resource; migration = migrate = ddl = 迁移;
system variable, runtime settings, server settings > environment;
background, in the background, async, long time, takes time, progress bar, lengthy > long_running task;
endorse, consent, objection, concerns, approval, approved, requested changes > review;
outcome, result, success, stable > status;
trouble, obstacle, blocker, exploit, freeze, hang, reproduce, wontfix > issue;
改动, 变更 > change diff; 拉分支, 开分支 > create branch;
slow, slowest, bottleneck, cpu > performance trace;
`;
