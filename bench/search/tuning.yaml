# Model-labelled requests to tune the ranking on.
# Each key names the tools that would do, and its list holds the requests.
filesystem__read_file filesystem__read_text_file:
  [
    "open the config file and read it to me",
    "print the last 20 lines of the log file",
    "what does notes.txt say",
    "show me the last 20 lines of the log",
    "open up my todo.md",
    "cat the config",
    "看一下这个文件里写了什么",
    "print out the contents of index.html",
    "I want to see what's inside this file",
    "peek at the top of the csv",
    "display a file",
    "can you open the changelog for me",
    "read me the contents of settings.ini",
    "读取文件",
  ]
filesystem__read_media_file:
  [
    "look at the photo on my disk",
    "load the photo from my disk",
    "let me hear that mp3",
    "look at diagram.png",
    "view an image file",
    "play a recording stored locally",
  ]
filesystem__read_multiple_files:
  [
    "read these three files",
    "open these three files at once",
    "load a bunch of documents together",
    "compare a.txt and b.txt",
    "read all of these files",
    "get the contents of a few files in one shot",
  ]
filesystem__write_file:
  [
    "put the summary in report.md",
    "overwrite the config with this text",
    "save this text to disk",
    "jot this down in a new txt",
    "dump the output into report.md",
    "把内容保存到文件",
    "create a text file",
    "store these notes on disk",
    "overwrite the config with this",
    "put this poem in a file",
    "export my notes as a txt file",
    "generate a new python script on disk",
  ]
filesystem__edit_file:
  [
    "fix the typo in that file",
    "fix the typo on line 12",
    "swap foo for bar in my script",
    "tweak a few lines in the config",
    "find and replace in a document",
    "change a word in my essay",
    "modify part of the source file",
    "insert a line into the file",
    "correct a mistake in my document",
    "patch a source file",
  ]
filesystem__create_directory:
  [
    "make a folder",
    "I need a new subfolder for the invoices",
    "mkdir build",
    "新建一个文件夹",
    "new directory for photos",
    "add a folder",
  ]
filesystem__list_directory filesystem__list_directory_with_sizes:
  [
    "list files",
    "what's in my downloads folder",
    "ls",
    "show everything sitting on my desktop",
    "列出目录下的文件",
    "what files do I have here",
    "browse a folder",
    "contents of /tmp",
    "what's in here",
    "see my documents",
    "show folder contents",
  ]
filesystem__list_directory_with_sizes:
  [
    "show the folder sorted by size",
    "which files here are the biggest",
    "what is eating the space in this folder",
    "what takes up the most room on disk",
    "sort files by size",
  ]
filesystem__directory_tree:
  [
    "show the project's folder structure",
    "show how the project is laid out",
    "folder hierarchy with all the nesting",
    "outline of every subfolder",
    "project structure",
    "map out all folders recursively",
    "birds eye view of the codebase",
    "show nested folders",
  ]
filesystem__move_file:
  [
    "put the pdf into the archive folder",
    "give this document a different name",
    "put the report in the archive folder",
    "relocate my pics",
    "重命名文件",
    "rename a folder",
    "drag this file into another directory",
    "call the file something else",
    "change the filename",
    "file this under receipts",
    "cut and paste a file",
  ]
filesystem__search_files:
  [
    "where did I save my resume",
    "where did I put my resume",
    "find all the pdfs",
    "locate anything ending in .log",
    "hunt down a spreadsheet on my computer",
    "is there a file called budget somewhere",
    "look for python files",
    "I lost a document",
    "track down every jpg",
    "where is package.json",
  ]
filesystem__get_file_info:
  [
    "check file permissions",
    "how big is this file",
    "when was the document last changed",
    "who has permission on that file",
    "when was this created",
    "file size and owner",
    "is that a file or a folder",
    "check if a file exists",
    "how old is this file",
    "file properties",
    "is the file read-only",
  ]
filesystem__list_allowed_directories:
  [
    "where are you permitted to write",
    "which folders can you get at",
    "what paths are in the sandbox",
    "what am I allowed to touch on disk",
    "which locations can you read",
  ]
memory__add_observations memory__create_entities:
  [
    "remember that I'm vegetarian",
    "remember that Alice is a designer",
    "keep in mind that I am vegetarian",
    "store a new person in your memory",
    "记住这个人",
    "save a fact about me",
    "memorise my birthday",
    "don't forget that I like tea",
    "store this for later",
  ]
memory__create_entities:
  [
    "store this company in the knowledge base",
    "add a new contact to the knowledge base",
    "start tracking a new project in memory",
  ]
memory__create_relations:
  [
    "link two things in memory",
    "record that Bob works for Acme",
    "link these two people together",
    "connect two concepts",
    "say that Ann is Tom's manager",
    "note how two things are related",
  ]
memory__add_observations:
  [
    "note another detail about that entity",
    "add another fact about Alice",
    "note one more thing about a person you already know",
    "update what you know about Kim",
    "attach extra details to a known person",
  ]
memory__delete_entities:
  [
    "forget that person entirely",
    "forget about Bob entirely",
    "wipe that company from memory",
    "erase a node",
    "remove a person from what you know",
    "forget that project",
  ]
memory__delete_observations:
  [
    "forget that fact about me",
    "that fact is wrong so forget it",
    "drop one detail you remembered about me",
    "that's not true anymore",
    "remove an outdated fact",
  ]
memory__delete_relations:
  [
    "unlink those two entities",
    "unlink those two people",
    "they are no longer connected",
    "remove the edge between them",
    "break the link between two entities",
    "Bob doesn't work there anymore",
  ]
memory__read_graph:
  [
    "show everything you remember",
    "tell me everything you remember",
    "dump your whole memory",
    "show all stored knowledge",
    "what have you stored so far",
    "what's in your memory",
    "list all my saved memories",
    "export all memories",
    "what do you know",
  ]
memory__search_nodes:
  ["what do you know about my sister", "have we talked about this before", "check your notes on Lisbon"]
memory__open_nodes memory__search_nodes:
  [
    "what do you know about Alice",
    "do you recall anything on the Paris trip",
    "look through your memories for cats",
    "remind me what I said about my dog",
    "find a remembered fact",
    "what did I tell you about Sam",
  ]
memory__open_nodes: ["fetch entities by name", "pull up the entities called Alice and Bob", "fetch these nodes by name"]
everything__echo:
  [
    "send a test string and get it back",
    "repeat after me",
    "say it back to me",
    "parrot this text",
    "test that the connection works by sending a string back",
    "say hello back",
    "ping test",
    "return my input unchanged",
  ]
everything__get-annotated-message:
  ["example of a message with annotations", "example of a message with priority and audience", "show annotation demo"]
everything__get-env:
  [
    "show env vars",
    "what is PATH set to",
    "print the env vars",
    "查看环境变量",
    "show server settings",
    "what's the value of HOME",
    "system variables",
    "what environment is the server running in",
  ]
everything__get-resource-links: ["give me a few links to resources", "give me a few links to sample resources"]
everything__get-resource-reference: ["get a reference to one resource", "get a pointer to one resource"]
everything__get-structured-content:
  ["try out structured output", "return some typed json output", "sample response that follows a schema"]
everything__get-sum:
  [
    "add these numbers up",
    "what is 17 plus 25",
    "add these up",
    "total of 3 and 4",
    "两个数相加",
    "2+2",
    "add 5 and 7",
    "do some arithmetic",
    "add two numbers",
    "what do 12 and 30 make together",
    "plus",
  ]
everything__get-tiny-image: ["give me a small test picture", "show a small test picture", "give me the little logo"]
everything__gzip-file-as-resource:
  ["make this file smaller", "zip this up", "shrink a file to save space", "压缩文件", "create an archive of a file"]
everything__toggle-simulated-logging: ["turn on the fake logs", "turn on fake logs", "stop the dummy log messages"]
everything__toggle-subscriber-updates:
  [
    "start sending resource change notifications",
    "switch off subscription notifications",
    "enable mock resource updates",
  ]
everything__trigger-long-running-operation:
  [
    "start a long job",
    "start a slow job",
    "test the progress bar",
    "something that takes a long time",
    "background task with progress",
  ]
everything__simulate-research-query:
  ["do some deep research on this topic", "do a deep dive on a topic", "investigate this subject thoroughly"]
sequential-thinking__sequentialthinking:
  [
    "help me reason about a hard problem",
    "help me reason this through",
    "break a hard problem into steps",
    "let's brainstorm a plan",
    "mull it over carefully",
    "一步一步思考",
    "think hard about this",
    "plan a complicated migration",
    "chain of thought",
    "work through a logic problem",
    "let me think out loud",
    "decompose the task",
    "reconsider my earlier reasoning",
    "analyse the options one by one",
  ]
github__create_or_update_file: ["add one file to my github repo"]
github__create_or_update_file gitlab__create_or_update_file:
  [
    "change the readme in the repo",
    "commit one file",
    "add a license to my repo",
    "save a file to github",
    "fix a typo in the repo's docs",
  ]
github__search_repositories:
  [
    "find popular rust projects on github",
    "look for a github repo about chess",
    "discover trending repos",
    "find a react starter kit on github",
  ]
github__search_repositories gitlab__search_repositories:
  [
    "find open source libraries for charts",
    "any repos about rust compilers",
    "搜索代码仓库",
    "popular machine learning projects",
    "is there a repo for this",
  ]
github__create_repository:
  ["set up a private repository on GitHub", "start a fresh repo on github", "set up a private gh repo"]
github__create_repository gitlab__create_repository: ["new git project", "host my code somewhere"]
github__get_file_contents gitlab__get_file_contents:
  [
    "what does the repo's README say",
    "show package.json from that repo",
    "read the source of a file on main",
    "read the readme of facebook/react",
    "download a file from github",
    "browse a repo's folders",
  ]
github__push_files: ["commit several files to github at once"]
github__push_files gitlab__push_files:
  [
    "git push",
    "commit all these changes together",
    "upload several files to the repo",
    "check in my work",
    "push my changes",
    "commit a few files",
  ]
github__create_issue:
  [
    "open a GitHub ticket for this feature request",
    "write up a bug",
    "suggest an enhancement to the project",
    "new todo in the issue tracker",
  ]
github__create_issue gitlab__create_issue:
  [
    "report a bug",
    "file a ticket about the crash",
    "raise a feature request",
    "提交一个问题单",
    "open a ticket",
    "tell the maintainers something is broken",
    "track this as a bug",
  ]
github__create_pull_request gitlab__create_merge_request:
  [
    "open a PR",
    "submit my branch for review",
    "ask for my changes to be merged",
    "send my fix upstream",
    "request a code review",
  ]
github__create_pull_request:
  ["raise a github pull request against main", "propose my changes for merging", "创建合并请求"]
github__fork_repository: ["get my own copy of someone's GitHub repo", "copy someone's repo so I can change it"]
github__fork_repository gitlab__fork_repository:
  ["make my own copy of their repo", "clone that project into my account"]
github__create_branch:
  ["branch off main on GitHub", "new line of development", "somewhere separate to work on my feature in git"]
github__create_branch gitlab__create_branch: ["start a feature branch", "branch off main", "git checkout -b hotfix"]
github__list_commits:
  [
    "what was committed lately",
    "show the branch's history",
    "git log",
    "what changed in the repo lately",
    "show the revision history",
    "查看提交记录",
    "who made the last change to the code",
    "recent work on the main branch",
    "latest changes on master",
    "show the changelog of the repo",
    "who has been committing",
  ]
github__list_issues: ["what bugs are still open in this repo"]
github__list_issues github__search_issues:
  [
    "what bugs are still open",
    "show the backlog of tickets",
    "which issues are labelled urgent",
    "outstanding tickets",
    "what's assigned to me on github",
  ]
github__update_issue:
  [
    "put a label on that issue",
    "close ticket 42",
    "assign that bug to me",
    "relabel the issue",
    "reopen the bug",
    "mark the bug as fixed",
    "change a ticket's title",
    "add a label to an issue",
    "resolve issue 9",
    "give the ticket to Maria",
    "set the milestone",
  ]
github__add_issue_comment:
  [
    "reply on the issue",
    "reply on the bug report",
    "leave a note on ticket 7",
    "chime in on that issue",
    "respond to the person who reported the bug",
    "post an update on the ticket",
  ]
github__search_code:
  [
    "grep across repos",
    "where is this function used across repos",
    "grep github for an api call",
    "find usage examples in source code",
    "which repos call this method",
    "find a string in the codebase",
    "who else uses this library function",
    "find a snippet on github",
  ]
github__search_issues:
  ["find PRs that mention caching", "has anyone reported this crash before", "look for duplicate bug reports"]
github__search_users:
  [
    "look up a developer on github",
    "find a developer on github",
    "look up someone's github handle",
    "github accounts based in Berlin",
    "find programmers who know Go",
  ]
github__get_issue:
  ["what is issue 128 about", "what is ticket 123 about", "read bug 55", "show me issue 12", "status of a ticket"]
github__get_pull_request: ["who wrote this pull request", "tell me about PR 88", "who opened this pull request"]
github__list_pull_requests:
  [
    "which PRs are open",
    "which PRs are waiting",
    "show all open pulls",
    "what needs my review",
    "pending merge requests",
  ]
github__create_pull_request_review:
  [
    "request changes on this pull request",
    "approve the PR",
    "request changes on her patch",
    "sign off on the pull request",
    "give feedback on someone's code changes",
    "reject a PR",
    "lgtm",
    "leave a review",
    "give the PR a thumbs up",
  ]
github__merge_pull_request:
  [
    "merge it",
    "land the PR",
    "squash and merge",
    "ship that pull request into main",
    "accept the pull request",
    "get my PR into master",
  ]
github__get_pull_request_files:
  [
    "what did this PR touch",
    "what does this PR touch",
    "show the diff of the PR",
    "which files were modified in the PR",
    "what code did the PR change",
  ]
github__get_pull_request_status:
  [
    "is CI green on my PR",
    "is CI green",
    "did the tests pass on my PR",
    "is the build failing",
    "have the checks finished",
    "did the pipeline succeed",
    "are the github actions passing",
    "why can't I merge",
  ]
github__update_pull_request_branch:
  [
    "sync the pull request with its base",
    "bring my PR up to date with main",
    "my branch is behind so sync it",
    "rebase the PR",
    "pull the newest main into my PR",
    "refresh a stale pull request",
  ]
github__get_pull_request_comments: ["what remarks did people leave on the pull request"]
github__get_pull_request_comments github__get_pull_request_reviews:
  ["what feedback did I get on the PR", "read the inline remarks from reviewers"]
github__get_pull_request_reviews: ["list PR reviews", "has anybody approved my PR", "who reviewed it"]
gitlab__create_or_update_file: ["edit a file in my gitlab repo", "edit a file on gitlab"]
gitlab__search_repositories: ["find a project on gitlab", "look for a project on our gitlab"]
gitlab__create_repository: ["set up a fresh project on GitLab", "spin up a gitlab repo"]
gitlab__get_file_contents: ["browse a folder on GitLab", "view the ci yaml in gitlab"]
gitlab__push_files: ["commit a batch of files to gitlab", "send a batch of changes to gitlab"]
gitlab__create_issue: ["new GitLab ticket", "log a defect in gitlab"]
gitlab__create_merge_request: ["make a pull request on gitlab", "open an MR", "raise a pull request on gitlab"]
gitlab__fork_repository: ["fork the gitlab repo", "duplicate a gitlab project under my namespace"]
gitlab__create_branch: ["cut a release branch on gitlab", "cut a release branch in gitlab"]
slack__slack_list_channels:
  [
    "what slack channels are there",
    "what chat rooms do we have",
    "which channels exist",
    "有哪些频道",
    "where can I post in slack",
    "show the groups I can join",
  ]
slack__slack_post_message:
  [
    "send a message to #general",
    "announce it in the channel",
    "tell the team I am running late",
    "announce the release in general",
    "ping everyone on slack",
    "drop a line in the chat",
    "给群里发消息",
    "send a dm to Joe",
    "write in #random",
    "let my colleagues know the deploy is done",
    "say good morning to the team",
    "message the sales team",
    "share this link with the channel",
    "text my coworker",
    "give the office an update",
  ]
slack__slack_reply_to_thread:
  [
    "respond under her slack message",
    "answer her in the thread",
    "respond under that message",
    "follow up in the same conversation",
    "write back to Tom's message",
    "add to that thread",
  ]
slack__slack_add_reaction:
  [
    "react with a heart",
    "give it a thumbs up",
    "put a heart on his message",
    "like that post",
    "react with a tada",
    "+1 that message",
  ]
slack__slack_get_channel_history:
  [
    "read slack messages",
    "catch me up on the dev channel",
    "what did people say today in chat",
    "scroll back through slack",
    "查看聊天记录",
    "what's new in #general",
    "read the latest chat",
    "what did I miss",
    "summarize yesterday's conversation in the channel",
    "any new messages",
  ]
slack__slack_get_thread_replies:
  [
    "read the whole thread",
    "read the responses to that message",
    "what did they answer in the thread",
    "did anyone respond to my question",
    "expand the thread",
  ]
slack__slack_get_users:
  [
    "who is in our slack",
    "list my coworkers",
    "team roster",
    "who works here",
    "people in my company chat",
    "employee directory",
    "how many people are in the workspace",
  ]
slack__slack_get_user_profile:
  [
    "what's her job title on slack",
    "what is Dana's timezone",
    "look up a colleague's email and job title",
    "who is U12345",
    "what's my teammate's status",
    "what does Priya do",
    "how can I contact this teammate",
  ]
google-maps__maps_geocode:
  [
    "get the GPS position of the Eiffel Tower",
    "lat and long of the Eiffel Tower",
    "gps position for this street address",
    "地址转经纬度",
    "where exactly is 10 Downing Street",
    "put this address on a map",
    "locate an address",
    "coordinates of Tokyo",
  ]
google-maps__maps_reverse_geocode:
  [
    "turn this GPS point into an address",
    "what street is at 48.85 2.29",
    "turn this gps fix into a postal address",
    "where am I given my lat lng",
    "what town are these coordinates in",
    "what's at this pin",
    "which city is 40.7 -74.0",
  ]
google-maps__maps_search_places:
  [
    "coffee shops near me",
    "find a pharmacy nearby",
    "find somewhere to eat",
    "closest pharmacy",
    "any good hotels in Rome",
    "附近的餐厅",
    "I'm hungry",
    "best tacos in Austin",
    "where can I buy flowers around here",
    "find a plumber in town",
    "petrol stations",
    "somewhere to stay in Lisbon",
    "good thai around Soho",
    "what's around the station",
    "where can I get a haircut",
    "find a public toilet",
  ]
google-maps__maps_place_details:
  [
    "phone number and rating of that place",
    "when does the museum open",
    "phone number and ratings of that restaurant",
    "opening hours",
    "is the cafe open on Sunday",
    "reviews of this hotel",
    "website and contact for a shop",
    "what time does the store close",
    "is this restaurant any good",
    "the number for the dentist",
  ]
google-maps__maps_directions google-maps__maps_distance_matrix:
  [
    "how far is Boston from New York",
    "how long is the commute",
    "miles between these cities",
    "how many minutes by car",
    "which of these offices is quickest to reach",
    "how long does it take to get to work",
    "driving time from home to the office",
    "when will I arrive",
    "is it walkable",
  ]
google-maps__maps_elevation:
  [
    "altitude of this spot",
    "how high is Denver",
    "height above sea level",
    "这里海拔多少",
    "how tall is this mountain",
    "metres above the sea",
  ]
google-maps__maps_directions:
  [
    "plan a walking route to the museum",
    "how do I get to the airport",
    "best way to drive to work",
    "walking route to the station",
    "去机场怎么走",
    "take me home",
    "guide me to the hotel",
    "plan a road trip",
    "which bus goes downtown",
    "show me the way",
    "from Paris to Lyon by train",
  ]
notion__API-get-user: ["look up one Notion member by id", "look up one notion member"]
notion__API-get-users: ["list Notion members", "who has access to our notion", "everyone in the notion workspace"]
notion__API-get-self:
  [
    "which account am I using in notion",
    "whoami on notion",
    "which integration am I logged in as",
    "which account is this token for",
  ]
notion__API-post-search:
  [
    "is there a wiki page about onboarding",
    "find my meeting notes in notion",
    "find the onboarding doc in notion",
    "look for my meeting notes in the wiki",
    "search my notes",
    "where's the roadmap page",
    "dig up the Q3 plan in notion",
    "do we have a page on expenses",
  ]
notion__API-get-block-children:
  ["list the blocks on a notion page", "what is nested under this block", "list the blocks of a page"]
notion__API-get-block-children notion__API-retrieve-page-markdown:
  ["what does the notion page say", "get the body of a wiki page", "read me what the Notion doc says"]
notion__API-patch-block-children notion__API-update-page-markdown:
  [
    "add a paragraph to the end of the notion page",
    "tack a bullet onto my notes",
    "add text to a notion page",
    "insert a checklist in my doc",
    "add a heading to the doc",
    "write more at the bottom of the page",
  ]
notion__API-retrieve-a-block: ["show that block", "fetch a single block"]
notion__API-update-a-block:
  [
    "tick the to-do box in Notion",
    "reword that paragraph in notion",
    "tick the todo checkbox in notion",
    "edit a bullet point",
  ]
notion__API-delete-a-block:
  [
    "get rid of this block",
    "get rid of this paragraph",
    "trash a section of the notion doc",
    "remove a line from the notion page",
  ]
notion__API-retrieve-a-page notion__API-retrieve-page-markdown:
  ["fetch a Notion page by its id", "open my notion doc", "read the wiki article"]
notion__API-patch-page:
  [
    "archive a page",
    "archive the notion page",
    "change the page's icon",
    "set the status of a notion task to done",
    "rename a notion page",
    "delete a notion page",
    "change the cover",
  ]
notion__API-post-page:
  [
    "add a row to my Notion database",
    "start a new note in notion",
    "write up a wiki entry",
    "add a row to the notion table",
    "新建一个页面",
    "make a new doc",
    "create meeting notes",
    "draft a notion document",
    "new journal entry",
  ]
notion__API-retrieve-a-page-property: ["what's the due date field on that notion page", "value of one field on a page"]
notion__API-retrieve-a-comment:
  ["any feedback on my Notion doc", "see the discussion on the notion doc", "any remarks on my page"]
notion__API-create-a-comment: ["comment on the notion page", "leave feedback on the notion doc", "comment on a page"]
notion__API-query-data-source:
  [
    "get the rows of a Notion database",
    "filter the rows of my tasks table",
    "get database entries sorted by date",
    "查询数据库",
    "which tasks in notion are overdue",
    "list the records in a table",
    "show notion rows where status is done",
    "pull the entries from my reading list",
  ]
notion__API-retrieve-a-data-source notion__API-retrieve-a-database:
  ["show a data source's schema", "what columns does the table have", "describe the notion db"]
notion__API-update-a-data-source:
  [
    "add a column to the notion database",
    "add a column to the notion table",
    "rename the database",
    "change the schema of my table",
  ]
notion__API-create-a-data-source:
  ["set up a Notion database for tracking books", "set up a new table in notion", "make a database"]
notion__API-list-data-source-templates: ["which notion templates can I use", "which templates can I use"]
notion__API-retrieve-a-database: ["get info on a notion database"]
notion__API-move-page:
  [
    "put this notion page under another parent",
    "put this page under another parent",
    "reorganise a wiki page to somewhere else",
  ]
notion__API-retrieve-page-markdown: ["export the page as md"]
notion__API-update-page-markdown: ["replace the body of a Notion doc", "rewrite the whole notion doc"]
playwright__browser_close:
  [
    "I'm done browsing, shut it down",
    "quit chrome",
    "I'm done browsing so shut it down",
    "关闭浏览器",
    "end the browsing session",
  ]
playwright__browser_resize:
  [
    "set the viewport to 1280x720",
    "make the window phone-sized",
    "set the viewport to 1280 by 720",
    "see how it looks on an iphone",
    "make the browser bigger",
  ]
playwright__browser_console_messages:
  [
    "any JS errors on the page",
    "any javascript errors on the site",
    "show the devtools log",
    "why is the page throwing errors",
    "js warnings",
  ]
playwright__browser_handle_dialog:
  [
    "say OK to the confirm popup",
    "dismiss the popup",
    "say OK to the alert",
    "accept the confirmation box",
    "click cancel on the are you sure box",
    "close the pop-up",
  ]
playwright__browser_emulate_media:
  [
    "see the site in dark mode",
    "preview the print stylesheet",
    "switch the site to dark mode",
    "test reduced motion",
    "night theme",
  ]
playwright__browser_evaluate playwright__browser_run_code_unsafe:
  [
    "run some JS on the page",
    "run some js on the site",
    "execute a script in the tab",
    "get document.title with javascript",
    "inject code into the page",
  ]
playwright__browser_file_upload:
  [
    "upload a photo to the site",
    "attach my CV to the web form",
    "pick a file in the chooser",
    "上传文件",
    "send my photo to the website",
    "choose a file to submit",
  ]
playwright__browser_drop: ["drop a file on the dropzone", "drop a file onto the dropzone"]
playwright__browser_find:
  ["does the web page mention refunds", "ctrl f for the word pricing", "does this webpage mention refunds"]
playwright__browser_fill_form:
  [
    "enter my name, email and address on the checkout page",
    "complete the signup form",
    "put in my details at checkout",
    "填写表单",
  ]
playwright__browser_press_key:
  ["press escape", "hit enter", "tap escape", "use the down arrow", "scroll down", "send ctrl+a"]
playwright__browser_fill_form playwright__browser_type:
  ["enter my username in the field", "put my email into the field", "log in with username and password"]
playwright__browser_type:
  [
    "enter my name in the text box",
    "write hello in the search bar",
    "key in the password",
    "type my query",
    "fill in the search field",
  ]
playwright__browser_navigate:
  [
    "open a website",
    "go to example.com",
    "visit the login page",
    "pull up https://example.org/docs",
    "打开网页",
    "load google.com",
    "browse to the pricing page",
    "open this link",
    "open amazon",
    "take me to wikipedia",
    "reload the page",
  ]
playwright__browser_navigate_back:
  ["go back", "return to where I was before", "back button", "previous screen", "undo that navigation"]
playwright__browser_network_requests:
  [
    "show network traffic",
    "what api calls did the site make",
    "show the http traffic",
    "which resources did the page load",
    "failed fetches",
    "monitor the network tab",
    "what urls did the page hit",
  ]
playwright__browser_network_request:
  ["see the response body of that call", "see the response headers of that one call", "inspect the payload of an xhr"]
playwright__browser_run_code_unsafe: ["run custom browser automation code", "run my own automation snippet"]
playwright__browser_take_screenshot:
  [
    "grab a picture of the page",
    "grab a picture of the site",
    "capture the screen",
    "show me what the page looks like",
    "截图",
    "save the page as an image",
    "photograph the website",
    "print screen",
    "image of the current tab",
  ]
playwright__browser_snapshot playwright__browser_take_screenshot: ["what's on the web page right now"]
playwright__browser_snapshot:
  [
    "what elements are on the page",
    "get the a11y tree",
    "read what the website says",
    "what's on the screen",
    "get the text of the webpage",
    "page structure",
    "scrape the page",
    "what buttons can I see",
    "summarize this website",
  ]
playwright__browser_click:
  [
    "double-click the row",
    "press the submit button",
    "tap on the link",
    "tick the checkbox",
    "点击按钮",
    "hit the login button",
    "follow a link on the page",
    "push the buy button",
    "accept the cookies",
  ]
playwright__browser_drag:
  [
    "reorder the list items with the mouse",
    "pull the card over to the done column",
    "reorder items with the mouse",
    "move an element to another spot on the page",
  ]
playwright__browser_hover:
  ["make the tooltip show up", "mouse over the menu", "make the tooltip appear", "rest the cursor on the icon"]
playwright__browser_select_option:
  [
    "choose a value in the dropdown",
    "pick a country from the list",
    "choose a size in the combo box",
    "set the dropdown to Canada",
  ]
playwright__browser_tabs:
  ["open a new tab", "switch to the other tab", "open another tab", "what tabs are open", "new browser window"]
playwright__browser_wait_for:
  [
    "wait until the spinner is gone",
    "hold on until the spinner is gone",
    "pause five seconds",
    "sleep till it loads",
    "give the page a moment",
    "don't continue until Success shows",
    "let the page finish loading",
  ]
