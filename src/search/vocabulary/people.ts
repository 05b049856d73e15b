/** People, and how they talk and work together. */
export const PEOPLE = `
user = member = people = person = colleague = coworker = teammate = employee = staff = account = participant = folks
  = 用户 = 成员 = 同事 = 员工 = 账号 = 人员;
who, someone, somebody, everyone, everybody, developer, author, owner, contributor, username, handle, roster, guest,
  谁, 人 > user;
self = whoami = who am i = myself = current user = logged in as = signed in as = authenticated = own account
  = identity = 我是谁 = 当前用户 > user;
bot = integration = 机器人; profile = bio = 资料 = 简介 > user detail;
job title, timezone, time zone, avatar, phone number, email address, role > profile contact;
team = group = squad = crew = 团队 = 小组;
organization = organisation = org = company = business = 组织 = 公司 = 企业;
workspace = 工作区; contact = address book = 联系人 = 通讯录;
message = msg = dm = chat = sms = 消息 = 私信 = 短信 = 聊天;
channel = room = chat room = chatroom = group chat = 频道 = 群聊 = 群组 = 群;
tell, announce, announcement, ping, notify, let know, let team know, let everyone know, let colleagues know,
  let people know, inform, say, shout, drop a line, heads up, greet, hello, ask, remind, reach out, 告诉, 通知, 公告
  > send message;
team, everyone > channel;
catch up, said, talking about, discussed, chatter, scroll back, going on, been saying > message history;
thread = conversation = discussion = 话题 = 对话 = 讨论 = 会话 > message comment;
reply = respond = answer = response = follow up = write back = get back to = 回复 = 回答 = 答复 > comment;
comment = remark = feedback = chime in = weigh in = leave note = 评论 = 留言 = 意见 = 批注;
leave > add; note > comment;
reaction = react = emoji = thumbs up = thumbs down = upvote = emoticon = smiley = 表情 = 点赞;
like, heart, checkmark, check mark, smile, clap, party, acknowledge, eyes > reaction;
email = mail = e mail = inbox = mailbox = 邮件 = 邮箱 = 收件箱 > message;
unread = 未读; spam = junk = 垃圾邮件; draft = 草稿; forward = pass on = 转发;
notification = notice = 通知; recipient = addressee = 收件人; tweet, toot, status update, 微博 > post;
feed = timeline = 动态; call = phone = dial = ring = 电话;

calendar = agenda = schedule = diary = 日历 = 日程;
event = meeting = appointment = 会议 = 事件 = 活动 = 约会 > calendar;
book = reserve = reservation = schedule = arrange = 预订 = 预约 = 安排 > create event;
reschedule, postpone, push back, put off, 改期, 推迟 > update event;
availability = free = busy = slot = 空闲 = 有空 > calendar; attendee = invitee = guest = 参会人;
rsvp > respond event;
tomorrow, tonight, next week, monday, tuesday, wednesday, thursday, friday, weekend, 明天, 下周 > date calendar;
task = todo = chore = action item = checklist = 待办 = 任务; on plate, need to do, have to do > task list;
reminder = remind = nudge = alarm = 提醒 = 闹钟 > task; deadline = due = overdue = 截止 = 到期;
board = kanban = 看板; card = 卡片; time = clock = hour = 时间 = 几点;
date = day = 日期; timezone = time zone = utc = 时区; now = current = currently = 现在 = 当前;
second, minute, moment, 秒, 分钟 > time; duration = how long = 多久 = 时长 > time;

customer = client = buyer = shopper = 客户 = 顾客; lead = prospect = 线索;
deal = opportunity = 商机;
contact, customer, lead, deal, company, sales > crm record object;
payment = pay = charge = transaction = 支付 = 付款 = 交易; invoice = bill = receipt = 发票 = 账单;
refund = reimburse = money back = 退款; dispute = chargeback = 争议;
coupon = discount = voucher = promo = 优惠券 = 折扣; balance = funds = money = 余额;
price = cost = pricing = quote = fee = how much = 价格 = 费用 = 多少钱;
order = purchase = buy = 订单 = 购买; product = merchandise = goods = sku = 商品 = 产品;
cart = basket = 购物车; inventory = stock = 库存; shipment = shipping = delivery = parcel = 快递 = 物流;
revenue = sales = income = earnings = 收入 = 销售; expense = spending = spend = spent = 支出;
stock = ticker = equity = share price = 股票 = 股价; currency = exchange rate = forex = 汇率 = 货币;
dollar, euro, yen, usd, eur, bitcoin, 美元 > currency;

text him, text her, text them, text my, message the, write to, get in touch, share with, give update, post update,
  keep posted, loop in, congratulate, thank, apologize, welcome, wish, warn, alert team, spread the word, word out,
  nudge, 发给, 说一声 > send message;
general, random, standup, office, department, groups, lobby > channel;
scrollback, backlog, transcript, chat log > message history;
anyone respond, anyone reply, anyone answer, responses, replies, answers, follow ups > get thread reply;
employee directory, staff directory, people directory, org chart, headcount, who works, who is on, who is in, 花名册
  > list user;
who is, contact details, contact info, real name, display name, position, about him, about her > user profile;
tada, fire, rocket, laugh, love, kudos, applause, plus one, sticker, wave > reaction;
complain = complaint = grievance = 投诉 > feedback; activity = engagement = interaction = touchpoint = 互动;
campaign = newsletter = marketing = 营销; subscription = membership = 套餐;
talk, speak to, mention, communicate, say to, word to, note to, shoutout > message;
community, forum, space > channel;
personnel, workforce, intern, manager, admin, director, staffer, citizen, student, patient > user;
vote = poll = ballot = 投票; budget = 预算 > expense; salary = wage = payroll = 工资;
contract = agreement = 合同; sign = signature = 签名 = 签署; holiday = vacation = time off = pto = 假期 = 请假;
candidate = applicant = 候选人;
`;
