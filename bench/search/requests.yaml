# Model-labelled requests, under the tools that would serve them (any one counts).
filesystem__read_text_file filesystem__read_file:
  [
    what does notes.txt say,
    show me the last 20 lines of the log,
    open up my todo.md,
    cat the config,
    看一下这个文件里写了什么,
  ]
filesystem__read_media_file: [load the photo from my disk, let me hear that mp3, look at diagram.png]
filesystem__read_multiple_files:
  [open these three files at once, load a bunch of documents together, compare a.txt and b.txt]
filesystem__write_file:
  [save this text to disk, jot this down in a new txt, dump the output into report.md, 把内容保存到文件]
filesystem__edit_file: [fix the typo on line 12, swap foo for bar in my script, tweak a few lines in the config]
filesystem__create_directory: [make a folder, mkdir build, I need a new subfolder for the invoices, 新建一个文件夹]
filesystem__list_directory filesystem__list_directory_with_sizes:
  [what's in my downloads folder, ls, show everything sitting on my desktop, 列出目录下的文件]
filesystem__list_directory_with_sizes: [which files here are the biggest, what is eating the space in this folder]
filesystem__directory_tree:
  [show how the project is laid out, folder hierarchy with all the nesting, outline of every subfolder]
filesystem__move_file:
  [give this document a different name, put the report in the archive folder, relocate my pics, 重命名文件]
filesystem__search_files:
  [where did I put my resume, find all the pdfs, locate anything ending in .log, hunt down a spreadsheet on my computer]
filesystem__get_file_info: [how big is this file, when was the document last changed, who has permission on that file]
filesystem__list_allowed_directories:
  [which folders can you get at, where are you permitted to write, what paths are in the sandbox]
memory__create_entities memory__add_observations:
  [remember that Alice is a designer, keep in mind that I am vegetarian, store a new person in your memory, 记住这个人]
memory__create_relations: [record that Bob works for Acme, link these two people together, connect two concepts]
memory__add_observations: [add another fact about Alice, note one more thing about a person you already know]
memory__delete_entities: [forget about Bob entirely, wipe that company from memory, erase a node]
memory__delete_observations: [that fact is wrong so forget it, drop one detail you remembered about me]
memory__delete_relations: [unlink those two people, they are no longer connected, remove the edge between them]
memory__read_graph: [tell me everything you remember, dump your whole memory, show all stored knowledge]
memory__search_nodes memory__open_nodes:
  [what do you know about Alice, do you recall anything on the Paris trip, look through your memories for cats]
memory__open_nodes: [pull up the entities called Alice and Bob, fetch these nodes by name]
everything__echo: [repeat after me, say it back to me, parrot this text]
everything__get-annotated-message: [example of a message with priority and audience, show annotation demo]
everything__get-env: [what is PATH set to, print the env vars, 查看环境变量]
everything__get-resource-links: [give me a few links to sample resources]
everything__get-resource-reference: [get a pointer to one resource]
everything__get-structured-content: [return some typed json output, sample response that follows a schema]
everything__get-sum: [what is 17 plus 25, add these up, total of 3 and 4, 两个数相加]
everything__get-tiny-image: [show a small test picture, give me the little logo]
everything__gzip-file-as-resource: [zip this up, shrink a file to save space, 压缩文件]
everything__toggle-simulated-logging: [turn on fake logs, stop the dummy log messages]
everything__toggle-subscriber-updates: [switch off subscription notifications, enable mock resource updates]
everything__trigger-long-running-operation: [start a slow job, test the progress bar]
everything__simulate-research-query: [do a deep dive on a topic, investigate this subject thoroughly]
sequential-thinking__sequentialthinking:
  [
    help me reason this through,
    break a hard problem into steps,
    let's brainstorm a plan,
    mull it over carefully,
    一步一步思考,
  ]
github__create_or_update_file gitlab__create_or_update_file:
  [change the readme in the repo, commit one file, add a license to my repo]
github__search_repositories gitlab__search_repositories:
  [find open source libraries for charts, any repos about rust compilers, 搜索代码仓库]
github__create_repository: [start a fresh repo on github, set up a private gh repo]
github__get_file_contents gitlab__get_file_contents:
  [show package.json from that repo, read the source of a file on main]
github__push_files gitlab__push_files:
  [commit all these changes together, upload several files to the repo, check in my work]
github__create_issue gitlab__create_issue:
  [report a bug, file a ticket about the crash, raise a feature request, 提交一个问题单]
github__create_pull_request: [open a PR, propose my changes for merging, submit my branch for review, 创建合并请求]
github__fork_repository gitlab__fork_repository: [make my own copy of their repo, clone that project into my account]
github__create_branch gitlab__create_branch: [branch off main, start a feature branch, git checkout -b hotfix]
github__list_commits: [git log, what changed in the repo lately, show the revision history, 查看提交记录]
github__list_issues github__search_issues:
  [what bugs are still open, show the backlog of tickets, which issues are labelled urgent]
github__update_issue: [close ticket 42, assign that bug to me, relabel the issue, reopen the bug]
github__add_issue_comment: [reply on the bug report, leave a note on ticket 7, chime in on that issue]
github__search_code:
  [where is this function used across repos, grep github for an api call, find usage examples in source code]
github__search_issues: [has anyone reported this crash before, look for duplicate bug reports]
github__search_users: [find a developer on github, look up someone's github handle]
github__get_issue: [what is ticket 123 about, read bug 55]
github__get_pull_request: [tell me about PR 88, who opened this pull request]
github__list_pull_requests: [which PRs are waiting, show all open pulls]
github__create_pull_request_review: [approve the PR, request changes on her patch, sign off on the pull request]
github__merge_pull_request: [land the PR, squash and merge, ship that pull request into main]
github__get_pull_request_files: [what does this PR touch, show the diff of the PR]
github__get_pull_request_status: [is CI green, did the tests pass on my PR, is the build failing]
github__update_pull_request_branch: [bring my PR up to date with main, my branch is behind so sync it, rebase the PR]
github__get_pull_request_comments github__get_pull_request_reviews:
  [what feedback did I get on the PR, read the inline remarks from reviewers]
github__get_pull_request_reviews: [has anybody approved my PR, who reviewed it]
gitlab__create_or_update_file: [edit a file on gitlab]
gitlab__search_repositories: [look for a project on our gitlab]
gitlab__create_repository: [spin up a gitlab repo]
gitlab__get_file_contents: [view the ci yaml in gitlab]
gitlab__push_files: [send a batch of changes to gitlab]
gitlab__create_issue: [log a defect in gitlab]
gitlab__create_merge_request: [open an MR, raise a pull request on gitlab]
gitlab__fork_repository: [duplicate a gitlab project under my namespace]
gitlab__create_branch: [cut a release branch in gitlab]
slack__slack_list_channels: [what chat rooms do we have, which channels exist, 有哪些频道]
slack__slack_post_message:
  [
    tell the team I am running late,
    announce the release in general,
    ping everyone on slack,
    drop a line in the chat,
    给群里发消息,
  ]
slack__slack_reply_to_thread: [answer her in the thread, respond under that message, follow up in the same conversation]
slack__slack_add_reaction: [give it a thumbs up, put a heart on his message, like that post]
slack__slack_get_channel_history:
  [catch me up on the dev channel, what did people say today in chat, scroll back through slack, 查看聊天记录]
slack__slack_get_thread_replies: [read the responses to that message, what did they answer in the thread]
slack__slack_get_users: [who is in our slack, list my coworkers, team roster]
slack__slack_get_user_profile: [what is Dana's timezone, look up a colleague's email and job title]
google-maps__maps_geocode: [lat and long of the Eiffel Tower, gps position for this street address, 地址转经纬度]
google-maps__maps_reverse_geocode: [what street is at 48.85 2.29, turn this gps fix into a postal address]
google-maps__maps_search_places:
  [coffee shops near me, find somewhere to eat, closest pharmacy, any good hotels in Rome, 附近的餐厅]
google-maps__maps_place_details: [when does the museum open, phone number and ratings of that restaurant, opening hours]
google-maps__maps_distance_matrix google-maps__maps_directions:
  [how far is Boston from New York, how long is the commute, miles between these cities]
google-maps__maps_elevation: [how high is Denver, altitude of this spot, height above sea level, 这里海拔多少]
google-maps__maps_directions:
  [how do I get to the airport, best way to drive to work, walking route to the station, 去机场怎么走]
notion__API-get-user: [look up one notion member]
notion__API-get-users: [who has access to our notion, everyone in the notion workspace]
notion__API-get-self: [whoami on notion, which integration am I logged in as]
notion__API-post-search: [find the onboarding doc in notion, look for my meeting notes in the wiki]
notion__API-get-block-children: [what is nested under this block, list the blocks of a page]
notion__API-patch-block-children notion__API-update-page-markdown:
  [add a paragraph to the end of the notion page, tack a bullet onto my notes]
notion__API-retrieve-a-block: [fetch a single block]
notion__API-update-a-block: [reword that paragraph in notion, tick the todo checkbox in notion]
notion__API-delete-a-block: [get rid of this paragraph, trash a section of the notion doc]
notion__API-retrieve-a-page notion__API-retrieve-page-markdown: [open my notion doc, read the wiki article]
notion__API-patch-page: [archive the notion page, change the page's icon, set the status of a notion task to done]
notion__API-post-page: [start a new note in notion, write up a wiki entry, add a row to the notion table, 新建一个页面]
notion__API-retrieve-a-page-property: [value of one field on a page]
notion__API-retrieve-a-comment: [see the discussion on the notion doc, any remarks on my page]
notion__API-create-a-comment: [leave feedback on the notion doc]
notion__API-query-data-source: [filter the rows of my tasks table, get database entries sorted by date, 查询数据库]
notion__API-retrieve-a-data-source notion__API-retrieve-a-database:
  [what columns does the table have, describe the notion db]
notion__API-update-a-data-source: [add a column to the notion table, rename the database]
notion__API-create-a-data-source: [set up a new table in notion]
notion__API-list-data-source-templates: [which templates can I use]
notion__API-move-page: [put this page under another parent, reorganise a wiki page to somewhere else]
notion__API-retrieve-page-markdown: [export the page as md]
notion__API-update-page-markdown: [rewrite the whole notion doc]
playwright__browser_close: [quit chrome, I'm done browsing so shut it down, 关闭浏览器]
playwright__browser_resize: [make the window phone sized, set the viewport to 1280 by 720]
playwright__browser_console_messages: [any javascript errors on the site, show the devtools log]
playwright__browser_handle_dialog: [dismiss the popup, say OK to the alert, accept the confirmation box]
playwright__browser_emulate_media: [switch the site to dark mode, preview the print stylesheet]
playwright__browser_evaluate playwright__browser_run_code_unsafe: [run some js on the site, execute a script in the tab]
playwright__browser_file_upload: [attach my cv to the web form, pick a file in the chooser, 上传文件]
playwright__browser_drop: [drop a file onto the dropzone]
playwright__browser_find: [ctrl f for the word pricing, does this webpage mention refunds]
playwright__browser_fill_form: [complete the signup form, put in my details at checkout, 填写表单]
playwright__browser_press_key: [hit enter, tap escape, use the down arrow]
playwright__browser_type: [enter my name in the text box, write hello in the search bar, key in the password]
playwright__browser_navigate:
  [go to example.com, open a website, visit the login page, pull up https://example.org/docs, 打开网页]
playwright__browser_navigate_back: [return to where I was before, back button]
playwright__browser_network_requests: [what api calls did the site make, show the http traffic]
playwright__browser_network_request: [see the response headers of that one call, inspect the payload of an xhr]
playwright__browser_run_code_unsafe: [run my own automation snippet]
playwright__browser_take_screenshot:
  [grab a picture of the site, capture the screen, show me what the page looks like, 截图]
playwright__browser_snapshot: [what elements are on the page, get the a11y tree, read what the website says]
playwright__browser_click: [press the submit button, tap on the link, tick the checkbox, 点击按钮]
playwright__browser_drag: [pull the card over to the done column, reorder items with the mouse]
playwright__browser_hover: [mouse over the menu, make the tooltip appear]
playwright__browser_select_option: [pick a country from the list, choose a size in the combo box]
playwright__browser_tabs: [switch to the other tab, open another tab]
playwright__browser_wait_for: [hold on until the spinner is gone, pause five seconds, sleep till it loads]
