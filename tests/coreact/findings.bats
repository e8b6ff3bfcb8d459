# Each rule where it must fire, and where it must not.
load helpers

# found 'BUSY' ['STEAL']: on 16 CPUs of 8 cores.
found() { capture 16 40 "$@" | rows -q -s findings -f topic,share_pct | paste -sd ,; }

@test "a thread on each core is healthy, with or without its siblings" {
    same "$(found 'cpu < 8 ? 100 : 0')" ''
    same "$(found 100)" ''
    same "$(capture 8 2 100 | coreact -s findings -o text)" 'Nothing stands out.'
}

@test "idle cores, unless they are not the job's" {
    same "$(capture 16 4 'cpu < 2 ? 100 : 0' | tee load | coreact -H -s findings -f source,share_pct,finding)" \
        $'node01\t\tThe work needs 2 CPUs and used 2.00 on average, of 8 cores.'
    same "$(rows -q -s findings --cpus 0-1,8-9 load)" ''
    same "$(found 0)" 'idle -'
    same "$(found 'cpu < 6 ? 100 : 0')" ''
}

@test "threads that migrate" {
    same "$(found '(cpu + sample) % 16 < 6 ? 100 : 0')" 'migration -'
    same "$(found 'cpu >= 1 && cpu < 7 ? 100 : 0')" ''
}

@test "bursts" {
    same "$(found 'cpu == 0 || cpu < 8 && sample % 4 == 0 ? 100 : 0')" 'bursts -'
    same "$(found 'cpu == 0 || cpu < 8 && sample % 10 ? 100 : 0')" ''
}

@test "one thread that the others wait for" {
    same "$(found 'cpu == 3 ? 100 : cpu < 8 ? 60 : 0')" 'imbalance 35'
    same "$(found 'cpu == 3 ? 100 : cpu < 8 ? 85 : 0')" ''
}

@test "threads that share cores while others are free" {
    same "$(found 'cpu % 8 < 4 ? 100 : 0')" 'siblings 50'
    same "$(found 'cpu < 12 ? 100 : 0')" ''
}

@test "steal, I/O wait and system time" {
    same "$(found 'cpu < 8 ? 80 : 0' 'cpu < 8 ? 20 : 0')" 'steal 20'
    same "$(found 'cpu < 8 ? 98 : 0' 'cpu < 8 ? 2 : 0')" ''
    local shares expected
    while IFS='|' read -r shares expected; do
        same "$(lines '10:00:00 CPU %usr %sys %iowait %irq %idle' "10:00:01 "{0,1}" $shares 0.00 0.00" |
            rows -q -s findings -f topic,share_pct)" "$expected"
    done <<'END'
70.00 0.00 30.00|iowait 30
95.00 0.00 5.00|
60.00 40.00 0.00|system 40
90.00 10.00 0.00|
END
}
