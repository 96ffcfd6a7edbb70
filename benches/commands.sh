#!/usr/bin/env bash
# Compares the fastest run of each command with that of a baseline. It takes about 10 minutes.
# Needs Linux, two cores, hyperfine, GNU time, this project's git history and 1 GB of temporary space.
# Usage: benches/commands.sh [BASELINE], where BASELINE is the absolute path of another solver.
# SUMS_BASELINE may be that of a solver for one amount, which takes the arguments of `pots search`.
# GYM_PYTHON may be that of a Python interpreter with the package reasoning-gym.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --release -p pots-cli
cargo build --quiet --profile bench -p pots-benches

build_release() { # COMMIT. Prints the path of its `pots`.
    local directory=$PWD/target/release-$1
    mkdir -p "$directory" && git archive "$1" | tar -xC "$directory"
    cargo build --quiet --release -p pots-cli --manifest-path "$directory/Cargo.toml"
    echo "$directory/target/release/pots"
}
# Release 0.4.0 uses the BFS for one amount, and 0.5.0 has no lower bound.
pots_without_sums=$(build_release fdaf00a)
pots_without_bound=$(build_release 56e4b5a)
export PATH="$PWD/target/release:$PATH"
export BASELINE="${1:-table-free}"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

generate_puzzles() { # COUNT LOWEST HIGHEST
    awk -v n="$1" -v low="$2" -v high="$3" '
        function draw_integer(x, y) { return x + int(rand() * (y - x + 1)) }
        BEGIN { srand(3414); while (n--) {
            a = draw_integer(low, high); b = draw_integer(low, high)
            printf "%d %d %d\n", a, b, draw_integer(1, a > b ? a : b) } }'
}

add_goal_levels() { # C goes to pot 1 if it fits there, and the other pot is to be empty.
    awk '{ print $1, $2, ($3 <= $1 ? $3 : 0), ($3 <= $1 ? 0 : $3) }'
}

time_fastest() { # COMMAND BASELINE_COMMAND RUNS, on $cores. The two alternate, because the machine's speed drifts.
    for _ in 1 2 3; do
        taskset -c "$cores" hyperfine --runs "$3" --export-csv times.csv "$1" "$2" >/dev/null 2>&1
        tail -n 2 times.csv
    done | awk -F, '{ ms = $(NF - 1) * 1000; if (NR <= 2 || ms < best[NR % 2]) best[NR % 2] = ms }
        END { print best[1], best[0] }'
}

print_ratio() { # NAME COMMAND BASELINE_COMMAND [RUNS]
    time_fastest "$2" "$3" "${4:-20}" |
        awk -v name="$1" '{ printf "%-32s %9.2f ms %9.2f ms %7.2fx\n", name, $1, $2, $2 / $1 }'
}

compare_solver() { # NAME INPUT [FLAG] [RUNS]
    cmp <(pots ${3:-} <"$2") <("$BASELINE" ${3:-} <"$2")
    print_ratio "$1" "pots ${3:-} <$2" "\"\$BASELINE\" ${3:-} <$2" "${4:-20}"
}

compare_per_byte() { # ARGUMENTS DEFAULT_ARGUMENTS
    time_fastest "pots $1" "pots $2" 5 | awk -v name="$1" \
        -v candidate="$(sh -c "pots $1" | wc -c)" -v baseline="$(sh -c "pots $2" | wc -c)" \
        '{ printf "%-32s %9.2f ms %9.2f ms %7.2fx\n", name, $1, $2, $1 / candidate / ($2 / baseline) }'
}

compare_search() { # CAPACITIES LEVELS
    local candidate="pots search $1 --to $2 --count" baseline="many-pots $1 ${2//,/ }"
    cmp <($candidate) <($baseline)
    print_ratio "$1" "$candidate" "$baseline" 1
}

compare_plans() { # BASELINE_COMMAND ARGUMENTS
    cmp <(pots search $2) <($1 $2)
    print_ratio "${2:0:32}" "pots search $2" "$1 $2" 1
}

print_heading() { printf '\n%-32s %12s %12s %8s\n' "$@"; }

pots list >ordered
shuf ordered >shuffled
generate_puzzles 3000 101 40000 >medium
generate_puzzles 300000 1 1000000000 >large
echo 3 5 4 >one
{ echo A,B,C; tr ' ' , <shuffled; } | sed 's/$/\r/' >csv
{ echo name,A,B,C; tr ' ' , <shuffled | sed 's/^/pot,/'; } >named
pots <shuffled >answers
pots --json <shuffled >json

for cores in 0 0,1; do
    print_heading "cores $cores" pots baseline speed
    compare_solver "answers" shuffled
    compare_solver "--count" shuffled --count
    print_ratio "answers into a pipe" "pots <shuffled | cat" '"$BASELINE" <shuffled | cat' 5
    compare_solver "answers to 40,000" medium
    compare_solver "--count to 10^9" large --count
    compare_solver "one puzzle" one "" 300
done

cores=0
cmp answers <(plain-bfs <shuffled)
print_heading "core 0" pots other speed
print_ratio "answers, a plain search" "pots <shuffled" "plain-bfs <shuffled" 1
print_ratio "CSV, clean lines" "pots --count <csv" "pots --count <shuffled"
print_ratio "CSV with names, clean lines" "pots --count <named" "pots --count <shuffled" 3
print_ratio "--json, cat" "pots --json <shuffled" "cat json" 3
print_ratio "check, cat" "pots check shuffled answers" "cat shuffled answers" 3
print_ratio "judge, xargs" "pots judge --quick -- pots" "seq 98 | xargs -I{} pots 3 5 4" 3

print_heading "core 0, pots search" pots baseline speed
compare_search "997 998 999" 499,0,500
compare_search "97 98 99 100" 49,0,50,51
compare_search "27 28 29 30 31" 13,0,14,15,16
compare_search "99991 99989 99971" 700,0,300

print_heading "core 0, pots search" pots 0.5.0 speed
for puzzle in "5 6 7 7 7 8 8 9 --to 1,4,2,4,5,2,7,0" "17 20 24 26 27 30 --to 12,10,23,22,20,0" \
    "31 33 35 37 --to 0,32,34,3" "$(seq -s ' ' 9976 10000) --any 4321" \
    "$(seq -s ' ' 99989 100000) --any 43210"; do
    compare_plans "$pots_without_bound search" "$puzzle"
done
pots 1 1000000000 500000 >long-plan
grade="search 1 1000000000 --any 500000 --check long-plan"
print_ratio "grade a million steps" "pots $grade" "$pots_without_bound $grade" 5
taskset -c 0 random-puzzles 3414 pots "$pots_without_bound" | tail -n 3

print_heading "core 0, one amount" sums search speed
for puzzle in "2997 2998 2999 --any 1499" "7001 5003 4001 --any 3456" "197 198 199 200 --any 100" \
    "67 68 69 70 71 --any 35"; do
    compare_plans "$pots_without_sums search" "$puzzle"
done

if [ -n "${SUMS_BASELINE:-}" ]; then
    print_heading "core 0, one amount" pots baseline speed
    for puzzle in "999983 899981 700001 --any 456789" "2750159 3497861 3999971 --any 1000003" \
        "611953 746773 882377 999331 --any 300007" "9999 9998 9997 9996 9995 --any 5000" \
        "503791 587117 660617 721451 804523 866093 925607 998651 --any 123457" \
        "$(seq -s ' ' 1000 1011) --any 500" "$(seq 25 | awk '{ printf "%d ", $1 ^ 5 % 9973 }') --any 4321" \
        "1000000007 999999937 999999893 --any 70000"; do
        compare_plans "$SUMS_BASELINE" "$puzzle"
    done
fi

add_goal_levels <shuffled >levels
generate_puzzles 100000 1 1000 >jugs
generate_puzzles 300000 1 40000 >spoj
{ echo 300000; tr ' ' '\n' <spoj; } >pour1
generate_puzzles 300000 1 100000 >boj3
add_goal_levels <boj3 >boj
print_heading "core 0, for each byte printed" rule default cost
for rule in "--goal pot1" "--goal total" "--first 1"; do
    compare_per_byte "$rule <shuffled" "<shuffled"
done
compare_per_byte "--goal both <levels" "<shuffled"
compare_per_byte "--problem uva571 <jugs" "<jugs"
compare_per_byte "--problem pour1 <pour1" "--count <spoj"
compare_per_byte "--problem boj14867 <boj" "--count <boj3"

sample="pots sample --size 2000 --pots 3..5 --steps 4..12 --seed 1"
$sample --count >records
sed 's/}$/,"answer":"fill A, pour A into B"}/' records >graded
sed -E 's/.*"pots":\[([0-9,]*)\].*"any":([0-9]*).*/\1 --any \2/' records >arguments
echo "fill A, pour A into B" >plan
print_heading "core 0, 2,000 records" batch other speed
print_ratio "solve, a process per record" "pots search --input records" \
    "xargs -L 1 pots search --json <arguments" 1
print_ratio "grade, a process per record" "pots search --input graded" \
    "xargs -L 1 pots search --json --check plan <arguments || true" 1
if [ -n "${GYM_PYTHON:-}" ]; then
    echo 'import reasoning_gym; list(reasoning_gym.create_dataset("jugs", size=2000, seed=1))' >gym.py
    print_ratio "sample, reasoning-gym" "$sample" "$GYM_PYTHON gym.py" 1
fi
for record_count in 1000 1000000; do
    awk -v n="$record_count" '{ line[NR] = $0 } END { while (n--) print line[n % NR + 1] }' graded |
        /usr/bin/time -f "$record_count records: %e s, peak %M KiB" pots search --input - >/dev/null
done
