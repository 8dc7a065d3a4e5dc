title: What RBMs and DBNs can represent
author: ""
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*", build, node_modules, rbmlib, tests, tools, CHANGELOG.md, README.md]

execute:
  execute_notebooks: cache  # tools/execution.py fills it, and drops what is out of date
  timeout: 300
  stderr_output: error

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.githubpages]  # the second writes .nojekyll
  local_extensions:
    tools.anchors: .
    tools.downloads: .
    tools.execution: .
    tools.kernels: .
    tools.links: .
    tools.live_figures: .
    tools.mentions: .
    tools.offline: .
    tools.page_python: .
    tools.search: .
    tools.solutions: .
  recursive_update: true
  config:
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    autodoc_typehints: none
    default_role: code
    html_context:
      default_mode: auto
      show_search_summary: false  # summaries are fetched, which a page on disk may not do
    html_css_files: [book.css, phone.css]
    html_js_files: [book.js, phone.js, words.js, found.js]
    html_static_path: [book/_static]
    html_theme_options:
      footer_content_items: []
      navbar_persistent: []
      show_toc_level: 2
    mathjax_path: mathjax/tex-chtml.js
    myst_heading_anchors: 4
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    togglebutton_open_on_print: false
