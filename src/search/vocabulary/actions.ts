/** What people ask to have done, and the intent behind their questions. */
export const ACTIONS = `
create = make = new = add = generate = set up = spin up = whip up = establish = initialize = init = insert = register
  = 创建 = 新建 = 建立 = 新增 = 添加 = 生成 = 增加 = 建 = 加;
start, begin, fresh, another, blank, empty, scratch, build, raise, draft, compose, prepare, post, submit,
  put together, write up, kick off, bootstrap, scaffold, provision, produce, introduce, define, 发起, 起草, 开个,
  开一个 > create;
get = retrieve = fetch = read = show = view = display = see = obtain = pull up = bring up = look at = print = load
  = inspect = examine = peek = 获取 = 读取 = 查看 = 显示 = 看看 = 看 = 读 = 取得 = 展示;
list = enumerate = overview = inventory = catalog = 列出 = 列表 = 清单 = 列举;
browse, show, see, view, display, check, 查看, 显示 > list;
grab, give, tell about, look up, access, download, describe, dump, skim, 查 > get;
open, 打开 > read navigate create;
search = find = look for = look up = lookup = locate = seek = hunt = discover = query = track down = dig up
  = look through = scan = scour = 搜索 = 查找 = 查询 = 寻找 = 检索 = 搜 = 找;
filter = narrow = criteria = condition = 筛选 = 过滤 > query search list;
lost, misplaced, missing, recommend, suggest, best, popular, grep, mention, matching, contain, containing, occurrence,
  keyword, named, called, ctrl f, similar > search;
update = edit = modify = change = alter = patch = amend = revise = adjust = tweak = set = 更新 = 修改 = 编辑 = 更改
  = 改 = 设置 = 调整;
fix, correct, mark, flag, tick, turn, bump, reword, rephrase, refresh, increase, decrease, extend, 修复, 标记
  > update;
replace = substitute = swap = overwrite = rewrite = 替换 = 覆盖 = 重写 > edit write;
typo, spelling, wording, sentence, line, 错别字 > edit text;
delete = remove = erase = get rid of = destroy = discard = trash = wipe = purge = rm = del = throw away = throw out
  = eliminate = take out = take down = take off = scrap = nuke = expunge = 删除 = 移除 = 删掉 = 去掉 = 清除 = 删;
drop, clear, clean, prune, cancel, no longer, anymore, bin, strip, kill, tear down, retract, revoke, obsolete,
  outdated, ditch, toss, 清理, 清空 > delete;
archive = shelve = 归档 > delete update compress;
restore = recover = undelete = unarchive = bring back = 恢复 = 还原;
undo = revert = roll back = rollback = reset = 撤销 = 回滚 = 重置;
write = save = store = persist = write down = jot = note down = 写入 = 保存 = 存储 = 写 = 存 > create;
record, keep, put, dump, stash, log, 记下 > save add; append = tack = add to = prepend = 追加 > add edit;
move = relocate = mv = transfer = shift = 移动 = 挪 = 移到 = 转移;
put, drag, into another, to another, reorganize, reorganise, elsewhere, somewhere else, under another, reparent,
  migrate > move;
rename = retitle = something else = change filename = change file name = different name = new name = change name
  = 重命名 = 改名 > move update title;
copy = duplicate = clone = replicate = cp = 复制 = 拷贝 = 克隆 = 副本 > fork;
send = post = publish = dispatch = deliver = broadcast = transmit = 发送 = 发布 = 发 = 寄;
upload = attach = attachment = 上传 = 附件 > file; download = export = 下载 = 导出;
import = ingest = 导入;
run = execute = exec = invoke = evaluate = eval = trigger = launch = perform = 运行 = 执行 = 触发;
start = begin = launch = kick off = boot = resume = fire up = 启动 = 开始;
stop = halt = terminate = kill = abort = cancel = end = interrupt = call off = 停止 = 终止 = 取消 = 结束;
close = quit = exit = shut = shut down = shutdown = 关闭 = 退出 = 关掉 > stop;
restart = reboot = relaunch = bounce = 重启; retry = rerun = try again = 重试;
reload = refresh = 刷新;
toggle = enable = disable = turn on = turn off = switch on = switch off = activate = deactivate = 启用 = 禁用 = 开启
  = 开关;
start, stop, mute, silence, flip > toggle;
wait = pause = sleep = delay = hold on = hang on = hold off = until = till = 等待 = 暂停 = 等;
appear = show up = visible = 出现; disappear = gone = vanish = go away = hidden = 消失;
finish loading, spinner > wait;
outstanding, pending, unresolved, remaining, waiting, still open, left to do > list status;
select = choose = pick = choice = option = 选择 = 选中 = 选项; switch, focus, 切换 > select;
convert = transform = turn into = translate = 转换 = 转成 = 转为 = 转;
compare = diff = difference = versus = vs = 比较 = 对比 = 差异 > change;
merge = combine = join = unite = consolidate = 合并; split = separate = divide = 拆分 = 分割;
sort = order by = rank = arrange = 排序 > query list;
count = how many = number of = tally = 数量 = 多少 = 统计 > list;
validate = verify = check = confirm = lint = 验证 = 校验 = 检查;
analyze = analyse = analysis = assess = diagnose = 分析 = 诊断;
summarize = summarise = summary = recap = digest = tldr = gist = 总结 = 摘要 = 概括;
extract = parse = scrape = crawl = spider = pull out = 提取 = 解析 = 抓取 = 爬取;
add label, add tag, add column, add field, set status, mark as > update;
approve = accept = sign off = okay = lgtm = green light = 批准 = 同意 = 接受 > review;
reject = decline = deny = refuse = dismiss = turn down = 拒绝 = 驳回 > review;
assign = assignee = delegate = hand over = reassign = allocate = 分配 = 指派 > update;
complete = finish = done = resolve = tick off = check off = cross off = 完成 = 解决 > update close;
reopen, relabel, reprioritize, close, escalate > update state;
share = invite = grant = give access = 分享 = 共享 = 邀请;
subscribe = subscription = follow = unsubscribe = 订阅 = 关注;
sync = synchronize = up to date = out of date = behind = stale = rebase = 同步 > update latest;
install = 安装; uninstall = 卸载; lock = freeze = 锁定; unlock = 解锁;
block = ban = 屏蔽; pin = 置顶;
simulate = emulate = fake = mock = dummy = pretend = mimic = 模拟;
demonstrate = demo = example = sample = showcase = 示例 = 演示; test = try out = 测试;
echo = repeat = parrot = say back = mirror = send back = bounce back = verbatim = 回显 = 重复 = 复述;

what, what is, which, who, whose, when, how much, 什么, 谁 > get list;
which, all, every, everyone, everybody, everything, available, exist, what are, are there, do we have, do i have,
  哪些, 所有, 全部 > list;
where, any, anyone, anybody, anything, is there, somewhere, 哪里, 在哪, 有没有 > search;
detail = information = info = metadata = specifics = particulars = 详情 = 详细 = 信息 > get;
have you, so far > list;
tell about, more about, know about, describe, learn about > detail;
multiple = several = many = batch = bulk = bunch = at once = in one go = a few = both = couple = simultaneously = 多个
  = 批量 = 几个;
two, three, four, five, together > multiple; entire = whole = everything = full = 整个 = 全部;
single = one = specific = individual = particular = 单个;
recent = latest = newest = lately = last = 最近 = 最新 > list history;
today, yesterday, earlier, past, ago, overnight, this morning, miss, happen, 今天, 昨天 > recent history;
previous = back = prior = backward = before = 返回 = 上一 = 后退; next = forward = upcoming = 下一 = 前进;
history = timeline = activity = changelog = audit trail = 历史 = 记录;
status = state = health = progress = 状态 = 进度; small = tiny = little = mini = 小;
slow = long running = lengthy = time consuming = takes a while = 耗时;

any new, what is new, anything new, unread, up to speed, so far today > recent list history;
mistake, misspelling, insert line, add line, remove line, delete line, comment out, refactor, reformat, touch up,
  polish > edit;
at the end, at the bottom, to the end, to the bottom, more to, extra, additional, another, continue, expand on
  > append;
cut and paste, file under, file away, organize, organise, tidy, send to folder > move;
not true, wrong, incorrect, false, untrue, by mistake, unwanted, do not need, not needed, disregard > delete;
do we have, do i have, have we, has anyone, did anyone, is there, are there, already, whereabouts, figure out where
  > search;
describe = explain = description = 描述 = 解释; properties, attributes, stats, specs, why > detail;
upgrade = bump = newer = 升级 > update; apply = 应用; manage = administer = maintenance = 管理;
construct, craft, invent, spawn, form a, stand up, open a new, come up with, originate, 做一个, 弄一个, 写一个
  > create;
reveal, gather, collect, acquire, preview, glance, look, find out, let me see, take a look, read out, 瞧, 了解 > get;
explore, survey, rundown, what else, lineup, roll call > list;
detect, identify, spot, sift, comb, rummage, probe > search;
improve, enhance, repair, mend, customize, rework, redo, alter, switch to, change to, reduce, lower, 改成, 改为, 换成
  > update;
dispose, withdraw, abandon, retire, dissolve, omit, exclude, unassign, 不要, 作废, 丢掉 > delete;
preserve, retain, hold on to, hang on to, keep track, capture, 留存 > save;
monitor = observe = watch = track = keep an eye = 监视 = 监控;
tell when, notify when, alert when, let know when, whenever > monitor alert;
done yet, finished yet, ready yet, still running, how far along > status;
`;
