# For tests that hold every program to the same rules, on the files directly in tests/data/PROGRAM.
# shellcheck disable=SC2034  # the tests use the variables

load ../helpers

# profreport reads no input itself.
mapfile -t PROGRAMS < <(cd "$ROOT/cmd" && printf '%s\n' * | grep -vx profreport)
# ONLY=iohist bats tests/suite/cuts.bats
[ -z "${ONLY:-}" ] || PROGRAMS=("$ONLY")

# Sets `command`, which still needs an input, for $program and $fixture.
set_command() {
    case $program in
    profdiff) command=(profdiff "$fixture") ;;
    profplot) command=(profplot -o gnuplot) ;;
    *) command=("$program") ;;
    esac
}

# Calls a function with `program`, `fixture` and `command` set, and fails if any call does.
for_fixtures() {
    local limit=$1 failures=0 count tracer
    shift
    # bats traces each command, which would take longer than the commands.
    tracer=$(trap -p DEBUG) && trap - DEBUG
    for program in "${PROGRAMS[@]}"; do
        count=0
        for fixture in "$DATA/$program"/*; do
            [ -f "$fixture" ] || continue
            # A topology or a ceiling alone has no rows, so it cannot stand for its program.
            [[ $limit != 1 || $fixture != */@(lscpu|babelstream)* ]] || continue
            ((count++ < limit)) || break
            set_command
            # A subshell that is not a condition, so that its first failure ends it.
            set +e
            (set -e; trap 'echo "failed: $BASH_COMMAND"' ERR; "$@")
            # shellcheck disable=SC2181
            [ $? -eq 0 ] || { echo "^ ${fixture#"$DATA"/}" && failures=$((failures + 1)); }
            set -e
        done
        [ "$count" -gt 0 ] || fail "$program has no fixture"
    done
    eval "$tracer"
    [ "$failures" -eq 0 ]
}

each_fixture() { for_fixtures 1000 "$@"; }
each_program() { for_fixtures 1 "$@"; }

# Empties the columns that say which host or rank wrote the lines.
without_writer() {
    awk -F '\t' -v OFS='\t' 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "host" || $i == "rank") named[i] }
        NR > 1 { for (i in named) $(i + 0) = "" } 1'
}

# fails_with STATUS 'PART OF THE MESSAGE' COMMAND...: leaves its output in ./out
fails_with() {
    local expected=$1 part=$2 status=0
    shift 2
    "$@" >out 2>errors || status=$?
    same "status $status" "status $expected" || { cat errors && return 1; }
    has "$(cat errors)" "$part"
}

is_sanitized() {
    grep -q '__[at]san_init' "$BUILD/bin/${PROGRAMS[0]}"
}
