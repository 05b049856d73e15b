/** The web, and working a screen. */
export const WEB = `
browser = browsing = chrome = chromium = firefox = safari = 浏览器;
website = site = webpage = web page = web = homepage = web app = 网页 = 网站 > browser page;
sitemap = site map > map url;
replay = recording = playback = 回放;
internet = online = web = 网上 = 互联网 = 上网; google, bing, 百度 > search web;
url = link = uri = hyperlink = web address = href = 链接 = 网址;
open website, open site, open link, open url, open page, load page, load site, load url, 打开网页, 打开网站
  > navigate;
navigate = go to = visit = head to = browse to = take to = surf = jump to = 访问 = 跳转 = 前往 = 导航 > url;
go back, back button, last page, previous page, where i was, return to > navigate back;
click = tap = press = hit = double click = right click = 点击 = 单击 = 双击 = 点 = 按;
button, checkbox, radio, link, icon, tick, untick, submit, 按钮 > click element;
element = dom = selector = widget = component = control = 元素 = 控件;
type = enter = input = key in = type in = 输入 = 键入 > text;
text box, textbox, search box, search bar, input box, field, textarea, box, 输入框, 文本框 > type element form;
fill = fill in = fill out = populate = autofill = 填写 = 填 > form type;
form = questionnaire = survey = 表单 = 问卷;
login, log in, sign in, password, signup, sign up, registration, checkout, application form > form fill;
key = keyboard = keystroke = hotkey = shortcut = keypress = 键盘 = 按键 = 快捷键;
enter, escape, esc, arrow, backspace, spacebar, ctrl, page down, scroll, 回车 > press key;
hover = mouse over = mouseover = point at = 悬停; tooltip, cursor, pointer, mouse, 鼠标 > hover element;
drag = drag and drop = 拖拽 = 拖动 = 拖; reorder, rearrange, slider, slide > drag;
scroll = swipe = 滚动 = 滑动;
dropdown = drop down = combo box = combobox = picker = menu = listbox = 下拉 = 菜单 > select option;
are you sure, confirm, dismiss, ok, banner > dialog;
dialog = popup = pop up = modal = alert = prompt = confirmation = 弹窗 = 对话框 = 弹框;
tab = 标签页 = 选项卡 > browser; window = viewport = 窗口 > browser;
resize = dimensions = resolution = width = height = wider = narrower = maximize = enlarge = 尺寸 = 分辨率 = 缩放;
mobile, phone, iphone, android, ipad, tablet, responsive, screen size, full screen, bigger, smaller, pixel
  > resize window;
screenshot = screen capture = screengrab = screen grab = screen shot = 截图 = 截屏 > image;
capture, snap, picture of, photo of, image of, look like, screen, visual, 屏幕 > screenshot;
accessibility = a11y = aria = screen reader = 无障碍; snapshot = 快照;
on the page, on screen, page text, page content, page structure, page says, site says, website says, text of webpage,
  dom, html > snapshot page;
javascript = js = 脚本 > code; devtools, developer tools, inspector > console network;
network = http = traffic = xhr = ajax = api call = 网络 = 流量 > request;
fetches, failed request, status code > network request; request = call = 请求;
response = payload = 响应; header = 请求头; cookie = local storage = session storage;
dark mode = light mode = theme = color scheme = night mode = appearance = 深色 = 主题 = 暗色;
css = style = stylesheet = 样式; color = colour = 颜色; clipboard = paste = 剪贴板 = 粘贴;
bookmark = favorite = star = 收藏;

amazon, wikipedia, youtube, reddit, twitter, facebook, blog, portal, landing page, login page, home page, reload,
  refresh page, address bar > navigate website;
scrape, page source, what buttons, which buttons, what links, visible, headings, layout, outline, read page,
  read website, summarize page, summarize website, current page > snapshot page;
cookie banner, accept cookies, push button, follow link, menu item, toggle switch, add to cart > click;
print screen, printscreen, visually, render, how it looks, full page, thumbnail, proof > screenshot;
choose file, pick file, file picker, file chooser, file input, send photo, send file, submit file > upload;
network tab, waterfall, outgoing, intercept, sniff, har, 404, 500, cors > network request;
on this page, in page > page;
loaded, to load, loading, settle, ready, give moment, timeout, a few seconds > wait;
highlight, focus on, move mouse, move cursor > hover;
drop zone, dropzone, drag over, drag onto, drag across > drag drop;
landscape, portrait, narrow, wide, shrink window, stretch > resize;
contrast, reduced motion, print view, print layout > media css;
inject, dom query, document title, expression, bookmarklet > evaluate javascript;
`;
