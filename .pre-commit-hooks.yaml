- id: smokegate
  name: smokegate
  description: Judge what is staged for leaks, broken records, links and scenarios.
  language: golang
  # A hold (3) is for a reviewer to clear and an empty change (4) is no fault, so neither stops a commit.
  entry: sh -c 'smokegate premerge --staged "$@"; case $? in 0 | 3 | 4) ;; *) exit 1 ;; esac' smokegate
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
