schema_version: "1.0"

extension:
  id: specplumb
  name: specplumb
  version: "0.1.0"
  description: Checks that tasks, requirements and their references agree. Needs the specplumb command.
  author: specplumb
  license: MIT

requires:
  speckit_version: ">=0.2.0"

provides:
  # In block style: Spec Kit's event dispatcher finds no command that is written in flow style.
  commands:
    - name: speckit.specplumb.check
      file: commands/speckit.specplumb.check.md
      description: Check what the uncommitted work broke in the specs, and mend it

hooks:
  after_tasks:
    command: speckit.specplumb.check
    optional: false
    description: Check the new tasks against the spec
  after_implement:
    command: speckit.specplumb.check
    optional: false
    description: Check the ticked tasks

events:
  stop:
    command: speckit.specplumb.check
    timeout: 60
