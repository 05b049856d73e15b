/** Files, documents, data and what is known or thought. */
export const DOCUMENTS = `
file = 文件 = 档案;
directory = folder = dir = subfolder = subdirectory = 文件夹 = 目录;
filesystem = file system = disk = hard drive = local = locally = computer = laptop = 磁盘 = 本地 = 电脑 = 硬盘 > file;
desktop, downloads folder, home folder, 桌面 > directory file; path = filepath = filename = 路径 > directory file;
document, doc, filename, changelog, essay, manuscript, executable, binary, report, readme, config, script, txt, pdf,
  csv, yaml, spreadsheet, resume, log, license, draft, 文档 > file;
mkdir > create directory; ls, contents of > list directory; what is in, inside > read list content;
cat, head, tail, first lines, last lines > read file; touch > create file;
sed > edit file; stat > file metadata; glob, wildcard, extension, ending in > search file pattern;
content = text = body = contents = 内容 = 文本 = 正文 = 文字; say, written > content read;
tree = hierarchy = structure = layout = laid out = outline = recursive = nested = 结构 = 层级 = 树;
size = how big = how large = bytes = megabytes = gigabytes = mb = gb = kb = disk usage = 大小 = 多大 > metadata;
big, large, biggest, largest, smallest, heaviest, huge, space, bigger, smaller, larger, take up, how full, 空间, 最大
  > size;
when was, file type, kind of file, exists, owner, last modified, last changed, last edited, last updated, timestamp,
  how old, modification > metadata time;
permission = allowed = permitted = access = authorized = privilege = rights = accessible = 权限 = 允许;
sandbox, restricted, scope, off limits, able to, reach > allowed;
make smaller, smaller, reduce size, save space, tarball > compress;
compress = zip = gzip = gz = tar = shrink = deflate = pack = 压缩 = 打包;
unzip = decompress = unpack = 解压;
image = picture = photo = pic = photograph = png = jpg = jpeg = gif = graphic = illustration = 图片 = 照片 = 图像
  > media;
audio = sound = mp3 = wav = voice = 音频 = 声音 = 录音 > media; hear, listen, play, podcast > audio play;
video = movie = clip = mp4 = film = footage = 视频 = 电影 > media; icon = logo = 图标;
draw, paint, sketch, 画 > generate image; ocr > extract text image;

page = document = doc = article = note = wiki = memo = writeup = 页面 = 文档 = 笔记 = 文章;
wiki, roadmap, spec, knowledge base, handbook, notebook, journal, agenda, meeting notes, 知识库 > page workspace;
block = paragraph = section = heading = bullet = callout = 段落 = 块 = 章节 > content;
child = children = nested = subpage = subitem = beneath = 子; parent = 父 = 上级;
markdown = md; template = boilerplate = preset = blueprint = 模板; title = headline = subject = 标题;
property = attribute = field = column = 属性 = 字段 = 列;
documentation = docs = manual = guide = tutorial = how to = 手册 = 说明 = 教程;
presentation = slide = deck = powerpoint = ppt = 幻灯片 = 演示文稿;
spreadsheet = sheet = excel = workbook = worksheet = xlsx = csv = 电子表格 = 工作表 > table;
database = db = data source = datastore = table = dataset = collection = 数据库 = 数据源 = 表格 = 数据表 = 表;
sql, postgres, postgresql, mysql, sqlite, mongo, mongodb > database query;
base > database; tracker > database issue; row = record = entry = item = 行 = 条目 > database;
schema = columns = structure = definition = 表结构; cell = 单元格 > record field value;
data = 数据; index = indices = 索引; key = 键; value = 值; backup = back up = snapshot = dump = 备份;
structured = typed = json = machine readable = 结构化;
chart = graph = plot = diagram = visualize = visualization = 图表; resource = asset = 资源;
reference = pointer = ref = citation = 引用; annotation = annotate = 注解 = 标注;

memory = remember = memorize = recall = keep in mind = recollect = bear in mind = do not forget = knowledge = 记忆
  = 记住 = 记得 = 知识 = 回忆;
remember, memorize, keep in mind, bear in mind, do not forget, for later, for future, note that, make note, 记住
  > add fact entity;
recall, know, know about, do you remember, learned, told you, stored, saved, remembered, i told, i tell you, i said,
  i mentioned, what do you have on, 知道, 记得 > memory search;
forget = forgot = unlearn = 忘记 = 忘掉 > delete memory;
birthday, favorite, favourite, allergic, i like, i prefer, about me > fact memory;
fact = observation = insight = tidbit = preference = 事实 = 观察 > memory;
entity = node = concept = vertex = 实体 = 节点; person, people, company, someone, thing > entity;
relation = relationship = connection = connect = link = edge = association = associate = tie = relate = 关系 = 关联
  = 连接;
unlink, disconnect, detach, sever, dissociate > delete relation;
works for, works at, manager, boss, sister, brother, wife, husband, owns, part of, knows, belongs to, reports to,
  married, friend, depends on, between > relation;
think = thought = reason = ponder = reflect = deliberate = mull = brainstorm = figure out = work out = work through
  = think through = contemplate = 思考 = 推理 = 想想;
step by step = sequential = step = stepwise = stage = break down = one at a time = 一步一步 = 逐步 = 步骤;
chain of thought, carefully, dilemma, approach, consider, analyze, idea, plan, strategy, puzzle, riddle, tricky,
  complex, complicated, hard problem, decide, decision, weigh, pros and cons, hypothesis, logic, solve, tradeoff,
  计划, 规划, 复杂 > think problem;
research = investigate = deep dive = study = look into = dig into = 研究 = 调研 = 调查;
sum = plus = add up = total = addition = add together = 相加 = 求和 = 加法 = 总和 = 加上 > calculate number;
calculate = compute = math = arithmetic = calculator = 计算 = 算 > sum number;
number = numeric = integer = digit = 数字 = 数; subtract = minus = 减;
multiply = 乘; average = mean = 平均; random = dice = shuffle = 随机; translate = translation = 翻译;
language = locale = 语言;
english, french, spanish, german, chinese, japanese > language translate;
transcribe = transcript = caption = subtitle = speech to text = 转录 = 字幕;
speak = speech = aloud = tts = 朗读 = 语音; academic, scholarly, scientific, journal, study, cite > paper research;
paper = publication = preprint = literature = 论文 = 文献;

as a file, to a file, into a file, in a file, to disk, export, output > write file;
my documents, my files, my pictures > list directory;
file properties, read only, readable, writable, executable, creation date, date created, word count > file metadata;
find and replace, search and replace > edit file;
birds eye, overview, skeleton, subfolders, all levels, organized > tree;
heading, bullet, paragraph, checklist, toggle list, quote, divider, subheading > page content;
cover, banner, icon, title, status, due date > property;
reading list, task list, crm, ledger, register, log book > database;
talked about, we discussed, mentioned before, last time, your notes, about me, previous conversation, have on,
  heard of > memory search;
you know, known, what you have, long term, permanent, brain, in mind, mental note, learn, teach > memory;
anymore, no longer, not true, never mind > memory fact;
ontology, semantic, knowledge base, knowledge map > knowledge graph;
colleague of, related to, parent of, child of, partner, spouse, member of, lives in, associated with > relation;
decompose, break into, break up, one by one, out loud, reconsider, rethink, second guess, deduce, derive, infer,
  argue, options, evaluate options, systematic, methodical, rigorous, scratchpad, conclusion, implication,
  hard question, difficult, ruminate, 分解, 拆解, 分析, 难题 > think step;
add numbers, make together, altogether, tally, combined, adds up to, equals, how much is > sum;
ping, alive, reachable, health check, sanity check, smoke test, connectivity, round trip, unchanged, same text,
  hello world > echo test;
part, piece, portion, chunk, segment, passage, excerpt, chapter > content block;
letter, poem, story, transcript > document; format, filetype, mime, binary, base64 > file type;
root, top level, storage, drive c, volume > directory;
family, mother, father, son, daughter, partner, couple, employer, affiliated, bond, bridge, join up > relation;
trait, habit, hobby, interest, characteristic, statement, claim, belief, something about > fact;
theory, argument, conclude, scenario, solution, prove, proof, challenge, alternative, judgment, framework for, chain,
  phase > think;
`;
