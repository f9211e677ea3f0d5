- id: specplumb
  name: specplumb
  description: Check the specs that a commit touches, and report what it newly breaks.
  entry: specplumb check --hook
  # So that a file named like an option stays a file. If you set `args`, end them with this too.
  args: ["--"]
  language: python
  # Deleted files are never passed to a hook, and a deletion can break a trace.
  always_run: true
  require_serial: true
  # Or the warnings of a passing commit would be hidden. With none, the hook prints nothing.
  verbose: true
  types: []
  types_or: [file, symlink]
  # Two clean branches can merge into a broken spec.
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: specplumb-commit-msg
  name: specplumb (commit message)
  description: Require the graph prefix on a commit that creates or grows a Mikado graph.
  entry: specplumb check-commit-msg
  language: python
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"

- id: specplumb-fitness
  name: specplumb (fitness functions)
  description: Run the configured fitness command for the decisions of each task that a commit marks done.
  entry: specplumb fitness --staged
  language: python
  files: (^|/)\.work/
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
