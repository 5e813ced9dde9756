#!/bin/bash
# Runs the suites named on the command line, and ends with one line that counts their tests.
# A suite is a cmocka program, a libFuzzer program or a node:test file. BUILD is the build folder,
# and JOBS how many suites run at once.
set -u

export BUILD=${BUILD:-$PWD/build}
# One more than there are cores, since suites spend part of their time waiting.
jobs=${JOBS:-$(($(nproc) < 4 ? $(nproc) + 1 : 4))}
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT

# From the kept examples and with a fixed seed, up to a count or a time. `make fuzz` goes on longer.
run_fuzzer() {
    local corpus examples more=() status
    corpus=$(mktemp -d)
    examples=tests/fuzz/$(basename "$1" _fuzz)
    [ -f "$examples.dict" ] && more=("-dict=$examples.dict")
    "$1" -seed=1 -runs="${FUZZ_RUNS:-30000}" -max_total_time="${FUZZ_SECONDS:-2}" -max_len=4096 \
        -len_control=100 -artifact_prefix="$BUILD/" "${more[@]}" "$corpus" "$examples" &&
        echo "ok 1 - $1"
    status=$?
    rm -rf "$corpus"
    return $status
}

run_suite() {
    case $1 in
    *_fuzz) run_fuzzer "$1" ;;
    *.ts) (cd tests && timeout "$2" node --import tsx --import ./rigs/exit.js --test-reporter=tap "${1#tests/}") ;;
    *) CMOCKA_MESSAGE_OUTPUT=TAP timeout "$2" "$1" ;;
    esac
}

seconds_allowed() {
    if [[ $1 == *.long.test.ts || -n ${RACED_KNOLL:-} ]]; then echo 3600; else echo 600; fi
}

# The start of each failure in a log; or its end, if no test owns up.
gist() {
    { grep -aiv '# SKIP' "$1" | grep -aE -A24 '^ *not ok [0-9]+' || tail -n 25 "$1"; } |
        head -n 40 | cut -c1-200
}

# Prints how it went, and appends its counts (passed, failed, skipped) to a file.
judge_suite() {
    local log started=$SECONDS limit status passes failures skips
    log=$(mktemp -p "$results")
    limit=$(seconds_allowed "$1")
    # Races go to files, so that one counts even if its process is killed or nobody reads its output.
    TSAN_OPTIONS="log_path=$log.race ${TSAN_OPTIONS:-}" run_suite "$1" "$limit" >"$log" 2>&1 </dev/null
    status=$?
    [ $status = 124 ] && echo "It was stopped after $limit s." >>"$log"
    cat "$log".race.* >>"$log" 2>/dev/null && status=1
    skips=$(grep -aciE '^ *(not )?ok [0-9]+.*# SKIP' "$log")
    passes=$(grep -aE '^ *ok [0-9]+' "$log" | grep -aciv '# SKIP')
    failures=$(grep -aE '^ *not ok [0-9]+' "$log" | grep -aciv '# SKIP')
    # A crash, a leak, a race or a suite that ran nothing is a failure too.
    if [ "$failures" = 0 ] && { [ $status != 0 ] || [ $((passes + skips)) = 0 ]; }; then
        failures=1
    fi
    if [ "$failures" = 0 ]; then
        printf 'ok    %-44s %3d tests, %d s\n' "${1#*tests/}" "$passes" $((SECONDS - started))
        sed -nE 's/^ *(not )?ok [0-9]+ (- )?(.*)# SKIP ?(.*)/skip  \3(\4)/p' "$log"
    else
        echo "FAIL  ${1#*tests/}" >>"$log"
        cat "$log"
        { echo "FAIL  ${1#*tests/}"; gist "$log"; } >"$log.gist"
    fi
    echo "$passes $failures $skips" >>"$results/counts"
}

for suite in "$@"; do
    while [ "$(jobs -rp | wc -l)" -ge "$jobs" ]; do wait -n; done
    judge_suite "$suite" &
done
wait

# Again at the end, where they are looked for.
cat "$results"/*.gist 2>/dev/null

awk -v suites=$# '{ passed += $1; failed += $2; skipped += $3 }
    END {
        failed += suites - NR
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed > 0 || passed == 0
    }' "$results/counts"
