# More model-labelled requests, all of them used in tuning.
filesystem__read_text_file filesystem__read_file:
  [
    print out the contents of index.html,
    I want to see what's inside this file,
    peek at the top of the csv,
    display a file,
    can you open the changelog for me,
    read me the contents of settings.ini,
    读取文件,
  ]
filesystem__read_media_file: [view an image file, play a recording stored locally]
filesystem__write_file:
  [
    create a text file,
    store these notes on disk,
    overwrite the config with this,
    put this poem in a file,
    export my notes as a txt file,
    generate a new python script on disk,
  ]
filesystem__edit_file:
  [
    find and replace in a document,
    change a word in my essay,
    modify part of the source file,
    insert a line into the file,
    correct a mistake in my document,
    patch a source file,
  ]
filesystem__create_directory: [new directory for photos, add a folder]
filesystem__list_directory filesystem__list_directory_with_sizes:
  [what files do I have here, browse a folder, contents of /tmp, what's in here, see my documents, show folder contents]
filesystem__list_directory_with_sizes: [what takes up the most room on disk, sort files by size]
filesystem__directory_tree:
  [project structure, map out all folders recursively, birds eye view of the codebase, show nested folders]
filesystem__move_file:
  [
    rename a folder,
    drag this file into another directory,
    call the file something else,
    change the filename,
    file this under receipts,
    cut and paste a file,
  ]
filesystem__search_files:
  [
    is there a file called budget somewhere,
    look for python files,
    I lost a document,
    track down every jpg,
    where is package.json,
  ]
filesystem__get_file_info:
  [
    when was this created,
    file size and owner,
    is that a file or a folder,
    check if a file exists,
    how old is this file,
    file properties,
    is the file read-only,
  ]
filesystem__list_allowed_directories: [what am I allowed to touch on disk, which locations can you read]
memory__create_entities memory__add_observations:
  [save a fact about me, memorise my birthday, don't forget that I like tea, store this for later]
memory__create_relations: [say that Ann is Tom's manager, note how two things are related]
memory__delete_entities: [remove a person from what you know, forget that project]
memory__delete_relations: [break the link between two entities, Bob doesn't work there anymore]
memory__read_graph:
  [
    what have you stored so far,
    what's in your memory,
    list all my saved memories,
    export all memories,
    what do you know,
  ]
memory__search_nodes memory__open_nodes:
  [remind me what I said about my dog, find a remembered fact, what did I tell you about Sam]
everything__echo:
  [test that the connection works by sending a string back, say hello back, ping test, return my input unchanged]
everything__get-env:
  [show server settings, what's the value of HOME, system variables, what environment is the server running in]
everything__get-sum: [2+2, add 5 and 7, do some arithmetic, add two numbers, what do 12 and 30 make together, plus]
everything__gzip-file-as-resource: [make this file smaller, create an archive of a file]
sequential-thinking__sequentialthinking:
  [
    think hard about this,
    plan a complicated migration,
    chain of thought,
    work through a logic problem,
    let me think out loud,
    decompose the task,
    reconsider my earlier reasoning,
    analyse the options one by one,
  ]
github__create_or_update_file gitlab__create_or_update_file: [save a file to github, fix a typo in the repo's docs]
github__search_repositories gitlab__search_repositories: [popular machine learning projects, is there a repo for this]
github__create_repository gitlab__create_repository: [new git project, host my code somewhere]
github__get_file_contents gitlab__get_file_contents:
  [read the readme of facebook/react, download a file from github, browse a repo's folders]
github__push_files gitlab__push_files: [push my changes, commit a few files]
github__create_issue gitlab__create_issue:
  [open a ticket, tell the maintainers something is broken, track this as a bug]
github__create_pull_request gitlab__create_merge_request:
  [ask for my changes to be merged, send my fix upstream, request a code review]
github__list_commits:
  [
    who made the last change to the code,
    recent work on the main branch,
    latest changes on master,
    show the changelog of the repo,
    who has been committing,
  ]
github__list_issues github__search_issues: [outstanding tickets, what's assigned to me on github]
github__update_issue:
  [
    mark the bug as fixed,
    change a ticket's title,
    add a label to an issue,
    resolve issue 9,
    give the ticket to Maria,
    set the milestone,
  ]
github__search_code:
  [
    which repos call this method,
    find a string in the codebase,
    who else uses this library function,
    find a snippet on github,
  ]
github__search_users: [github accounts based in Berlin, find programmers who know Go]
github__create_pull_request_review:
  [give feedback on someone's code changes, reject a PR, lgtm, leave a review, give the PR a thumbs up]
github__merge_pull_request: [accept the pull request, get my PR into master]
github__get_pull_request_status:
  [have the checks finished, did the pipeline succeed, are the github actions passing, why can't I merge]
slack__slack_post_message:
  [
    send a dm to Joe,
    "write in #random",
    let my colleagues know the deploy is done,
    say good morning to the team,
    message the sales team,
    share this link with the channel,
    text my coworker,
    give the office an update,
  ]
slack__slack_get_channel_history:
  [
    "what's new in #general",
    read the latest chat,
    what did I miss,
    summarize yesterday's conversation in the channel,
    any new messages,
  ]
slack__slack_get_users:
  [who works here, people in my company chat, employee directory, how many people are in the workspace]
slack__slack_get_user_profile:
  [who is U12345, what's my teammate's status, what does Priya do, how can I contact this teammate]
slack__slack_list_channels: [where can I post in slack, show the groups I can join]
google-maps__maps_geocode:
  [where exactly is 10 Downing Street, put this address on a map, locate an address, coordinates of Tokyo]
google-maps__maps_reverse_geocode:
  [where am I given my lat lng, what town are these coordinates in, what's at this pin, which city is 40.7 -74.0]
google-maps__maps_search_places:
  [
    I'm hungry,
    best tacos in Austin,
    where can I buy flowers around here,
    find a plumber in town,
    petrol stations,
    somewhere to stay in Lisbon,
    good thai around Soho,
    what's around the station,
    where can I get a haircut,
    find a public toilet,
  ]
google-maps__maps_place_details:
  [
    is the cafe open on Sunday,
    reviews of this hotel,
    website and contact for a shop,
    what time does the store close,
    is this restaurant any good,
    the number for the dentist,
  ]
google-maps__maps_distance_matrix google-maps__maps_directions:
  [
    how many minutes by car,
    which of these offices is quickest to reach,
    how long does it take to get to work,
    driving time from home to the office,
    when will I arrive,
    is it walkable,
  ]
google-maps__maps_directions:
  [
    take me home,
    guide me to the hotel,
    plan a road trip,
    which bus goes downtown,
    show me the way,
    from Paris to Lyon by train,
  ]
notion__API-post-search:
  [search my notes, where's the roadmap page, dig up the Q3 plan in notion, do we have a page on expenses]
notion__API-post-page: [make a new doc, create meeting notes, draft a notion document, new journal entry]
notion__API-patch-block-children notion__API-update-page-markdown:
  [
    add text to a notion page,
    insert a checklist in my doc,
    add a heading to the doc,
    write more at the bottom of the page,
  ]
notion__API-get-block-children notion__API-retrieve-page-markdown:
  [what does the notion page say, get the body of a wiki page]
notion__API-patch-page: [rename a notion page, delete a notion page, change the cover]
notion__API-query-data-source:
  [
    which tasks in notion are overdue,
    list the records in a table,
    show notion rows where status is done,
    pull the entries from my reading list,
  ]
notion__API-create-a-data-source: [make a database]
notion__API-get-self: [which account is this token for]
playwright__browser_navigate:
  [load google.com, browse to the pricing page, open this link, open amazon, take me to wikipedia, reload the page]
playwright__browser_click: [hit the login button, follow a link on the page, push the buy button, accept the cookies]
playwright__browser_type playwright__browser_fill_form: [put my email into the field, log in with username and password]
playwright__browser_snapshot:
  [
    what's on the screen,
    get the text of the webpage,
    page structure,
    scrape the page,
    what buttons can I see,
    summarize this website,
  ]
playwright__browser_take_screenshot:
  [save the page as an image, photograph the website, print screen, image of the current tab]
playwright__browser_console_messages: [why is the page throwing errors, js warnings]
playwright__browser_network_requests:
  [which resources did the page load, failed fetches, monitor the network tab, what urls did the page hit]
playwright__browser_evaluate playwright__browser_run_code_unsafe:
  [get document.title with javascript, inject code into the page]
playwright__browser_handle_dialog: [click cancel on the are you sure box, close the pop-up]
playwright__browser_drag: [move an element to another spot on the page]
playwright__browser_wait_for: [give the page a moment, don't continue until Success shows, let the page finish loading]
playwright__browser_resize: [see how it looks on an iphone, make the browser bigger]
playwright__browser_close: [end the browsing session]
playwright__browser_tabs: [what tabs are open, new browser window]
filesystem__read_multiple_files: [read all of these files, get the contents of a few files in one shot]
memory__create_entities: [add a new contact to the knowledge base, start tracking a new project in memory]
memory__add_observations: [update what you know about Kim, attach extra details to a known person]
memory__delete_observations: [that's not true anymore, remove an outdated fact]
memory__search_nodes: [have we talked about this before, check your notes on Lisbon]
everything__trigger-long-running-operation: [something that takes a long time, background task with progress]
github__search_repositories: [discover trending repos, find a react starter kit on github]
github__fork_repository: [copy someone's repo so I can change it]
github__create_branch: [new line of development, somewhere separate to work on my feature in git]
github__create_issue: [write up a bug, suggest an enhancement to the project, new todo in the issue tracker]
github__add_issue_comment: [respond to the person who reported the bug, post an update on the ticket]
github__get_issue: [show me issue 12, status of a ticket]
github__list_pull_requests: [what needs my review, pending merge requests]
github__get_pull_request_files: [which files were modified in the PR, what code did the PR change]
github__update_pull_request_branch: [pull the newest main into my PR, refresh a stale pull request]
slack__slack_reply_to_thread: [write back to Tom's message, add to that thread]
slack__slack_add_reaction: [react with a tada, +1 that message]
slack__slack_get_thread_replies: [did anyone respond to my question, expand the thread]
google-maps__maps_elevation: [how tall is this mountain, metres above the sea]
notion__API-update-a-block: [edit a bullet point]
notion__API-delete-a-block: [remove a line from the notion page]
notion__API-update-a-data-source: [change the schema of my table]
notion__API-create-a-comment: [comment on a page]
playwright__browser_navigate_back: [previous screen, undo that navigation]
playwright__browser_type: [type my query, fill in the search field]
playwright__browser_press_key: [scroll down, send ctrl+a]
playwright__browser_file_upload: [send my photo to the website, choose a file to submit]
playwright__browser_select_option: [set the dropdown to Canada]
playwright__browser_hover: [rest the cursor on the icon]
playwright__browser_emulate_media: [test reduced motion, night theme]
