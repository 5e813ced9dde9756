#!/bin/bash
# Usage: run-long.sh SECONDS FUZZER...
# Runs each fuzzer for that long, one to a core, and prints how far each got. What they learn is kept
# in BUILD/fuzz/NAME/corpus, so that the next run goes on from there; a failing input lies beside it.
set -u

seconds=$1
shift
kept=${BUILD:-build}/fuzz
jobs=${JOBS:-$(nproc)}

run_fuzzer() {
    local name more=()
    name=$(basename "$1" _fuzz)
    mkdir -p "$kept/$name/corpus"
    [ -f "tests/fuzz/$name.dict" ] && more=("-dict=tests/fuzz/$name.dict")
    "$1" -max_total_time="$seconds" -max_len=65536 -len_control=20 -timeout=60 -rss_limit_mb=4096 \
        -print_final_stats=1 -artifact_prefix="$kept/$name/" "${more[@]}" \
        "$kept/$name/corpus" "tests/fuzz/$name" >"$kept/$name/log" 2>&1
    echo "status: $?" >>"$kept/$name/log"
}

# Fails if the fuzzer did.
print_row() {
    awk -v name="$1" '
        /^#[0-9]+.* cov: / { for (i = 1; i < NF; i++) if ($i == "cov:") edges = $(i + 1) }
        /^stat::number_of_executed_units/ { runs = $2 }
        /^status: / { status = $2 }
        END {
            printf "%-20s %12d %8d  %s\n", name, runs, edges, status == "0" ? "ok" : "FAILED: see " FILENAME
            exit status != "0"
        }' "$kept/$1/log"
}

echo "Fuzzing $# targets for $seconds s each, $jobs at a time"
for fuzzer in "$@"; do
    while [ "$(jobs -rp | wc -l)" -ge "$jobs" ]; do wait -n; done
    run_fuzzer "$fuzzer" &
done
wait

failed=0
printf '%-20s %12s %8s\n' Target Runs Edges
for fuzzer in "$@"; do
    print_row "$(basename "$fuzzer" _fuzz)" || failed=1
done
exit $failed
