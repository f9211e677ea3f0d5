name: specplumb
description: Check the requirements, tasks and refactoring graphs that you keep beside your code.
branding:
  icon: check-square
  color: purple

inputs:
  paths:
    description: Files or folders to check, one a line. By default, every spec.
    default: ""
  root:
    description: The project's folder, if it is not the top level. Its configuration is used.
    default: ""
  base:
    description: Report only what is new since the merge base with this revision. By default, a pull request's base.
    default: ""
  history:
    description: Also report drift and shifted references from past commits. Needs a checkout with fetch-depth 0.
    default: "false"
  junit:
    description: JUnit XML reports, one a line, with wildcards. Adds the results of each spec's tests to the summary.
    default: ""
  coverage:
    description: Cobertura or LCOV reports, one a line, with wildcards, for the coverage gates of Citadel's tiers.
    default: ""
  fail-on:
    description: The lowest level that fails the step (error, warning or never).
    default: error
  level:
    description: The lowest level to report (note, warning or error).
    default: warning
  upload-sarif:
    description: Upload the findings to code scanning. Needs the permission security-events write.
    default: "false"
  review:
    description: Post review comments on a pull request. Needs the permission pull-requests write.
    default: "false"
  review-author:
    description: The login that the token posts as, if it is a GitHub App's.
    default: github-actions[bot]
  token:
    description: For review comments, and for fetching the base if the checkout kept no credentials.
    default: ${{ github.token }}

outputs:
  errors:
    description: How many errors were reported.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: How many warnings were reported.
    value: ${{ steps.check.outputs.warnings }}
  notes:
    description: How many notes were reported.
    value: ${{ steps.check.outputs.notes }}
  sarif-file:
    description: The path of the SARIF report.
    value: ${{ steps.check.outputs.sarif-file }}
  trace-file:
    description: With junit, the path of the HTML page of requirements, tasks and tests.
    value: ${{ steps.check.outputs.trace-file }}
  exit-code:
    description: 0 if the check passed, 1 on findings, 2 if it could not check.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false

    # -I keeps Python from importing anything from the repository being checked.
    - id: install
      name: Install specplumb
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # In a container job, Python lies elsewhere than where it was built to find its library.
        libraries="${PYTHON:+$(dirname "$PYTHON")/../lib}"
        export LD_LIBRARY_PATH="${libraries:-/usr/lib}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        venv="$RUNNER_TEMP/specplumb-venv"
        "${PYTHON:-python3}" -I -m venv "$venv"
        python="$venv/bin/python"
        [ -e "$python" ] || python="$venv/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        printf 'python=%s\nlibraries=%s\n' "$python" "$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check the specs
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_JUNIT: ${{ inputs.junit }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_LEVEL: ${{ inputs.level }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        INPUT_REVIEW: ${{ inputs.review }}
        INPUT_REVIEW_AUTHOR: ${{ inputs.review-author }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        "$PYTHON" -I -X utf8 -m specplumb.cli.action

    # A failed upload is shown, but is no verdict on the specs.
    - name: Upload to code scanning
      if: inputs.upload-sarif == 'true' && steps.check.outputs.sarif-file != ''
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@db488ddef3bf6cb639b32c2e9a7c0a7ea8271d28 # v4.37.8
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: ${{ steps.check.outputs.category }}

    - name: Give the verdict
      shell: bash
      env:
        EXIT_CODE: ${{ steps.check.outputs.exit-code }}
      run: exit "${EXIT_CODE:-2}"
