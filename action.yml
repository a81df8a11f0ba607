name: ikkan diff
description: Annotate a pull request with what its edits left behind in the documentation.
inputs:
  path:
    description: The project's folder.
    default: .
  since:
    description: A revision or a date, as for `ikkan diff --since`. By default, where the pull request or the push starts.
    default: ""
  strict:
    description: Whether findings fail the step.
    default: "false"
  all:
    description: Whether to add the weaker guesses.
    default: "false"
runs:
  using: composite
  # Values reach the scripts through the environment, so that none is ever read as shell code.
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install ikkan
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With -I, Python imports nothing from the checkout.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/ikkan"
        python="$RUNNER_TEMP/ikkan/bin/python"
        [ -e "$python" ] || python="$RUNNER_TEMP/ikkan/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: diff
      name: Say what was left behind
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        FOLDER: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        STRICT: ${{ inputs.strict }}
        ALL: ${{ inputs.all }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        BEFORE: ${{ !github.event.forced && github.event.before || '' }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        deepen() {
          [ "$(git -C "$FOLDER" rev-parse --is-shallow-repository)" = true ] || return 0
          git -C "$FOLDER" fetch --quiet --no-recurse-submodules "$@" ||
            echo "::warning title=ikkan::The history could not be fetched. Give actions/checkout fetch-depth: 0."
        }
        head=$(git -C "$FOLDER" rev-parse --verify --quiet HEAD) || true
        if [ -z "$SINCE" ] && [ "$GITHUB_EVENT_NAME" = pull_request ] && [ "$head" = "$GITHUB_SHA" ]; then
          # This is the pull request merged into its base, so one more commit is all that is needed.
          deepen --depth=2 origin "$head"
          SINCE=HEAD^1
        else
          deepen --unshallow --tags origin "$head" '+refs/heads/*:refs/remotes/origin/*'
          [[ "$BEFORE" =~ [^0] ]] || BEFORE=""  # a new branch starts from zeros
          SINCE=${SINCE:-${BASE:-${BEFORE:-origin/$DEFAULT_BRANCH}}}
        fi
        options=("--since=$SINCE" --format=github)
        for flag in "strict=$STRICT" "all=$ALL"; do
          case "${flag#*=}" in
            true) options+=("--${flag%%=*}") ;;
            false) ;;
            *) echo "::error title=ikkan::The input ${flag%%=*} must be true or false."; exit 2 ;;
          esac
        done
        "$PYTHON" -I -m ikkan diff "${options[@]}" -- "$FOLDER"
