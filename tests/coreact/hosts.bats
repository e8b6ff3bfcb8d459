# Which captures are one host's, and which are one capture: by content, never by a file's name.
# shellcheck disable=SC2094  # hosts and their files share names
load helpers

# copies BOOT FIRST_BUSY FIRST_IDLE BUSY_PCT: three copies of /proc/stat, a second apart.
copies() {
    local i
    for i in 0 1 2; do
        lines "cpu0 $(($2 + i * $4)) 0 0 $(($3 + i * (100 - $4))) 0 0 0 0 0 0" 'intr 1' "btime $1"
    done
}

@test "files whose names differ only at the end are different hosts" {
    HOST=a capture 8 2 10 >cpu.a
    HOST=b capture 8 2 10 | tr . , | sed 's/6,8,0/6.8.0/' >cpu.b
    same "$(rows -f host cpu.a cpu.b)" "$(lines a b)"
}

@test "one capture in two forms counts once, whatever the files are called" {
    local forms
    for forms in 'perfspect-raw perfspect-json perfspect-txt' 'sar sadf-d sadf-p sadf-j'; do
        for kind in $forms; do simulate "$kind" 1 8 5 >"$kind"; done
        # shellcheck disable=SC2086
        same "$(rows -q -f host,samples $forms)" 'node01 5'
    done
    run -0 coreact sadf-j sar
    has "$output" 'sar: note: left out: it is the same run as sadf-j'
}

@test "sar's local time and sadf's UTC of one recording count once" {
    simulate sar 1 8 5 >sar
    simulate sadf-d 1 8 5 >utc
    sed -e 's/^11:59:\(..\) PM/05:29:\1 AM/' -e 's/^12:00:/05:30:/' -e '1s|06/29|06/30|' sar >east
    sed -e 's/^11:59:/04:59:/' -e 's/^12:00:\(..\) AM/05:00:\1 PM/' sar >west
    sed '1s|06/30|06/28|' east >other-day
    same "$(rows -q -f samples east utc) $(rows -q -f samples utc west)" '5 5'
    same "$(rows -f samples other-day utc)" 10

    # sadf -T. Two times in UTC that differ are two recordings, whatever their load.
    sed -e 's/-29 23:59:\(..\) UTC/-30 05:29:\1/' -e 's/ 00:00:\(..\) UTC/ 05:30:\1/' utc >local
    sed 's/ 05:..:../& UTC/' local >later
    simulate sadf-j 1 8 5 >json
    same "$(for pair in 'local utc' 'json local' 'local east' 'utc later'; do
        # shellcheck disable=SC2086
        rows -q -f samples $pair
    done | xargs)" '5 5 5 10'
}

@test "another day's, another hour's and another load's capture all count" {
    capture 8 2 0 >first
    sed 's|06/29|06/30|' first >day
    sed 's/^09:/10:/' first >hour
    capture 8 2 1 >load
    same "$(rows -f host,samples first day hour load)" 'node01 8'
}

@test "another machine's topology is an error, and so is a fit that depends on unseen CPUs" {
    simulate mpstat 1 16 2 >capture
    for cpus in 8 24; do
        simulate lscpu 1 $cpus 1 >listing
        run -1 coreact --topology listing capture
        has "$output" 'listing lists other CPUs than node01 has'
    done
    capture 8 2 100 >busy
    run -1 coreact --priority 0,8-15 busy
    has "$output" 'CPUs that the capture lacks'
}

@test "a copy of a capture of /proc/stat is no second host" {
    simulate procstat 1 8 3 | tee original >copy
    simulate procstat 2 8 3 >other
    same "$(rows -q -f host,samples original copy other)" "$(lines 'original 3' 'other 3')"
}

@test "a later copy of a capture that has grown is not left out quietly" {
    capture 8 2 50 >early
    capture 8 5 50 >late
    same "$(rows -q -f samples late early)" 5
    run -1 coreact early late
    has "$output" 'late: holds more of that capture of node01'
}

@test "one name is not one host if the CPUs differ, or it is localhost, or the prefixes differ" {
    capture 8 2 100 >small
    capture 16 2 0 >large
    same "$(rows -f host,need_cpus small large)" "$(lines 'node01 8' 'node01#2 0')"
    HOST=localhost capture 8 2 100 >a
    HOST=localhost capture 8 2 0 >b
    same "$(rows -f host,need_cpus a b)" "$(lines 'localhost 8' 'localhost#2 0')"
    same "$({ sed 's/^/na: /' a && sed 's/^/nb: /' b; } | rows -f host,need_cpus)" "$(lines 'na 8' 'nb 0')"
    same "$({ sed 's/^/w-1 | /' small && capture 8 2 0 | sed 's/^/w-2 | /'; } | rows -f host,need_cpus)" \
        "$(lines 'node01 8' 'node01#2 0')"
}

@test "copies of /proc/stat from two hosts stay apart in one pipe, in either order" {
    copies 1700000000 1000 100000 100 >young
    copies 1690000000 9000 8000000 50 >old
    same "$(cat young old | rows -f host,demand_mean)" "$(lines '- 1' '-#2 0.5')"
    same "$(cat old young | rows -f host,demand_mean)" "$(lines '- 0.5' '-#2 1')"
}

@test "but a clock that is set, or a restart, makes no other host" {
    same "$({ copies 1700000000 0 500000 50 && copies 1700000090 150 500150 50 &&
        copies 1700005200 10 1000 50; } | rows -f host,samples,demand_mean)" '- 7 0.5'
}

@test "turbostat's times show where another host's file begins" {
    same "$(cat "$FIXTURES/turbostat.txt"{,} | rows -f host,samples)" "$(lines '- 3' '-#2 3')"
}

@test "hosts that take turns with no prefix are refused, although one started late" {
    HOST=a capture 8 4 100 | tail -n +2 | split -l 11 - a.
    HOST=b capture 8 4 0 | tail -n +2 | split -l 11 - b.
    { HOST=a capture 8 0 0 && cat a.aa && HOST=b capture 8 0 0 && cat {b,a}.ab {b,a}.ac {b,a}.ad; } >mixed
    run -1 coreact mixed
    has "$output" 'srun --label'
}

@test "each host has the topology that came under its prefix" {
    { simulate lscpu 1 8 1 | sed 's/^/a: /' && simulate lscpu 1 16 1 | sed 's/^/b: /'; } >lscpu
    HOST=a capture 8 1 0 | without_topology >a
    HOST=b capture 16 1 0 | without_topology >b
    same "$(rows -f host,cores lscpu a b)" "$(lines 'a 4' 'b 8')"
}
