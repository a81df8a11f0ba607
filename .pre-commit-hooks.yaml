# The hooks run on every commit and take no file names. The stale text is often in a file that the commit didn't touch,
# and pre-commit passes no name for a deleted page.
- id: ikkan
  name: ikkan
  description: Check the documentation's constraints, in an environment of the hook's own.
  entry: ikkan check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: ikkan-system
  name: ikkan
  description: Check the documentation's constraints, with the ikkan that is installed beside the site's plugins.
  entry: ikkan check
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: ikkan-diff
  name: ikkan diff
  description: Say what the edit left behind in the documentation. It blocks only when given --strict.
  entry: ikkan diff --hook
  language: python
  pass_filenames: false
  always_run: true
  verbose: true  # or pre-commit would hide the findings of a hook that passes
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
