#!/usr/bin/env bats
# Each dialect, and its variations.
# shellcheck disable=SC2154  # bats sets stderr
load helpers

KINDS=(mpstat mpstat-json sar sadf-d sadf-p sadf-j perfspect-raw perfspect-json perfspect-txt
    turbostat procstat)

@test "one simulated capture gives one answer in every dialect" {
    local seed kind table
    local -A fields=(
        [summary]="samples,cpus,cores,active_cpus,active_cores,touched_cpus,busy_p50,busy_p95,\
busy_max,demand_mean,demand_p95,demand_max,pattern,need_cpus,need_cores,cpulist,bind_cpulist,nodelist"
        [cpus]="cpu,socket,node,samples,mean_pct,max_pct,active"
        [cores]="cpulist,mean_pct,busiest_pct,active"
        [time]="sample,time_s,busy_cpus,busy_cores,demand")
    for seed in 1 2; do
        simulate mpstat-T $seed 48 15 >reference
        simulate lscpu $seed 48 1 >topology
        for kind in "${KINDS[@]}"; do
            simulate "$kind" $seed 48 15 >capture
            for table in "${!fields[@]}"; do
                echo "$kind $table $seed"
                cmp <(coreact -s "$table" -f "${fields[$table]}" reference) \
                    <(coreact -s "$table" -f "${fields[$table]}" --topology topology capture)
            done
        done
    done
}

@test "the means agree with awk's" {
    simulate mpstat 3 16 20 >capture
    same "$(rows -s cpus -f cpu,mean_pct capture | awk '{ printf "%d %.4f\n", $1, $2 }')" "$(
        awk '$2 ~ /^[0-9]+$/ { sum[$2] += 100 - $12 - $6 - $9 }
            END { for (cpu = 0; cpu < 16; cpu++) printf "%d %.4f\n", cpu, sum[cpu] / 20 }' capture)"
}

@test "samples read back unchanged from every dialect and format" {
    local kind format
    for kind in "${KINDS[@]}"; do
        simulate "$kind" 2 8 4 | coreact -s samples >table
        for format in tsv csv json; do
            echo "$kind $format"
            coreact -s samples -o $format table | coreact -s samples | cmp - table
        done
    done
}

@test "samples keep shares that are not whole hundredths" {
    lines 'cpu0 0 0 0 0 0 0 0 0 0 0' 'cpu0 1 0 0 2 0 0 0 0 0 0' | coreact -s samples >table
    same "$(rows -s samples -f busy_pct table)" 33.3333
}

@test "samples that were sorted by load are refused" {
    coreact -s samples "$FIXTURES/mpstat.txt" >table
    { head -n 1 table && tail -n +2 table | sort -k 8,8n; } >sorted
    run -1 coreact sorted
    has "$output" "sort by host and sample"
}

@test "a 12-hour clock in a .raw gives the same answer" {
    sed -E 's/23:(59:[0-9]{2})   /11:\1 PM/g; s/00:00:00   /12:00:00 AM/g' "$FIXTURES/node01_telem.raw" >raw
    grep -q '12:00:00 AM' raw
    same "$(coreact -s samples raw)" "$(coreact -s samples "$FIXTURES/node01_telem.raw")"
}

@test "Spanish mpstat: decimal commas, steal, and a Media block" {
    cat >capture <<'EOF'
Linux 3.2.0 (servidor) 	29/06/26 	_x86_64_	(2 CPU)

10:00:00     CPU    %usr   %nice    %sys %iowait    %irq   %soft  %steal  %guest   %idle
10:00:01     all    3,47    0,00    1,48    0,00    0,00    0,00    2,48    0,00   92,57
10:00:01       0    2,97    0,00    0,99    0,00    0,00    0,00    2,97    0,00   93,07
10:00:01       1    3,96    0,00    1,98    0,00    0,00    0,00    1,98    0,00   92,08

Media:       CPU    %usr   %nice    %sys %iowait    %irq   %soft  %steal  %guest   %idle
Media:       all    3,47    0,00    1,48    0,00    0,00    0,00    2,48    0,00   92,57
Media:         0    2,97    0,00    0,99    0,00    0,00    0,00    2,97    0,00   93,07
Media:         1    3,96    0,00    1,98    0,00    0,00    0,00    1,98    0,00   92,08
EOF
    same "$(rows -s cpus -f samples,mean_pct capture)" "$(lines '1 3.96' '1 5.94')"
    same "$(rows -s cpus -f mean_pct --busy nonidle capture)" "$(lines 6.93 7.92)"
}

@test "blocks of nodes and interrupts are never CPUs" {
    cat >capture <<'EOF'
10:00:00 CPU CORE SOCK NODE %usr %idle
10:00:01   0    0    0    0 100.00   0.00
10:00:01   1    1    0    0 100.00   0.00
10:00:01   2    2    1    1   0.00 100.00
10:00:01   3    3    1    1   0.00 100.00

10:00:00 NODE %usr %idle
10:00:01   0 100.00   0.00
10:00:01   1   0.00 100.00
10:00:00 CPU HI/s TIMER/s NET_TX/s NET_RX/s RCU/s
10:00:01   0 0.00   12.00     0.00     0.00  3.00
EOF
    same "$(rows -s nodes -f node,cpus,samples,demand_mean capture)" "$(lines '0 2 1 2' '1 2 1 0')"
}

@test "old mpstat: intr/s follows %idle, and an offline CPU is all zeros" {
    cat >capture <<'EOF'
Linux 2.6.18 (old) 	06/29/2006

10:00:00 AM  CPU   %user   %nice    %sys %iowait   %idle    intr/s
10:00:01 AM    0    0.00  100.00    0.00    0.00    0.00   1001.00
10:00:01 AM    1    0.00    0.00    0.00    0.00    0.00      0.00
10:00:01 AM    2    0.00    0.00    0.00    0.00  100.50      7.00
EOF
    same "$(rows -s cpus -f host,cpu,mean_pct capture)" "$(lines 'old 0 100' 'old 2 0')"
}

@test "a CPU that goes offline is averaged over its own samples" {
    capture 8 4 'cpu == 3 ? 80 : 0' | grep -v '^09:00:0[23] 3 ' >hotplug
    same "$(rows -s cpus -f cpu,samples,mean_pct hotplug | grep '^3')" "3 2 80"
}

@test "old sar -u ALL prints a column too few for a tickless CPU" {
    lines '10:00:00 CPU %usr %nice %sys %iowait %steal %irq %soft %guest %gnice %idle' \
        '10:00:01 0 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 100.00' \
        '10:00:01 1 50.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 0.00 50.00' >tickless
    run -0 rows -f cpus,demand_mean tickless
    same "$output" "2 0.5"
    sed '2s/ 0 0.00/ 0 9.00/' tickless >damaged
    run -1 coreact damaged
}

@test "sar --human and --dec=0" {
    same "$(lines '10:00:00 CPU %user %idle' '10:00:01 0 12.5% 87.5%' | rows -f demand_mean)" 0.125
    same "$(lines '10:00:00 CPU %user %idle' '10:00:01 0 12 88' | rows -f demand_mean)" 0.12
}

@test "sar: a restart and an Average are no samples, and a longer sample weighs more" {
    cat >capture <<'EOF'
10:00:00     CPU   %user   %idle
10:10:00       0  100.00    0.00
10:40:00       0    0.00  100.00
Average:       0   25.00   75.00

11:00:00     LINUX RESTART	(1 CPU)

11:10:00     CPU   %user   %idle
11:20:00       0  100.00    0.00
EOF
    same "$(rows -f samples,demand_mean capture)" "3 0.4"
    same "$(rows -s time -f time_s capture)" "$(lines 600 2400 4800)"
    same "$(coreact -s samples capture | rows -f samples,demand_mean)" "3 0.4"
}

@test "times cross noon, midnight and summer time in any notation" {
    local stamps
    while IFS='|' read -ra stamps; do
        lines "${stamps[0]} CPU %usr %irq %idle" "${stamps[1]} 0 1.00 0.00 99.00" \
            "${stamps[2]} 0 1.00 0.00 99.00" >capture
        echo "${stamps[*]}"
        same "$(rows -s time -f time_s capture)" "$(lines 2 4)"
    done <<'EOF'
23:59:57|23:59:59|00:00:01
11:59:57 AM|11:59:59 AM|12:00:01 PM
12:59:57 PM UTC|12:59:59 PM UTC|01:00:01 PM UTC
23.59.57|23.59.59|00.00.01
23시 59분 57초|23시 59분 59초|00시 00분 01초
23時59分57秒|23時59分59秒|00時00分01秒
UTC 12:59:57 م|UTC 12:59:59 م|UTC 01:00:01 م
1782777597|1782777599|1782777601
01:59:57|01:59:59|03:00:01
02:59:57|02:59:59|02:00:01
EOF
}

@test "Average lines alone are no capture, nor a host called Average" {
    run -1 coreact - < <(capture 8 1 50 | sed -n 's/^09:00:0./Average:/p')
    has "$output" 'keep more than the Average lines'
}

@test "a lone block since boot gets a note" {
    run -0 --separate-stderr coreact - < <(lines 'Linux 6.8.0 (a) 06/29/26 _x86_64_ (1 CPU)' \
        '10:00:00 CPU %usr %idle' '10:00:00 0 5.00 95.00')
    has "$stderr" "since boot"
    run -0 --separate-stderr rows -f samples,demand_mean,pattern,need_cpus,bind_cpulist - <<<'cpu0 10 0 15 75 0 0 0 0 0 0'
    has "$stderr" "since boot"
    same "$output" "1 0.25 - - -"
}

@test "a mean since boot decides no binding, and is no sample among others" {
    lines 'Linux 6.8.0 (node01) 06/28/26 _x86_64_ (8 CPU)' '10:00:00 CPU %usr %idle' >boot
    seq -f '10:00:00 %g 50.00 50.00' 0 7 >>boot
    run -1 coreact --bind boot
    has "$output" 'does not show what the work needs'
    run -1 coreact boot "$FIXTURES/mpstat.txt"
    has "$output" 'is among its samples'
}

@test "sadf -dh has all CPUs on a line, and then other figures" {
    cat >capture <<'EOF'
# hostname;interval;timestamp;CPU;%user;%idle[...];runq-sz;plist-sz
a;5;1782777600;-1;30.00;70.00;0;10.00;90.00;1;50.00;50.00;7;400
a;-1;1782777602;LINUX-RESTART	(2 CPU)
a;5;1782777605;-1;30.00;70.00;0;10.00;90.00;1;70.00;30.00;7;400
EOF
    same "$(rows -s cpus -f cpu,samples,mean_pct capture)" "$(lines '0 2 10' '1 2 60')"
}

@test "sadf -d as a spreadsheet saves it" {
    same "$(tr ';' '\t' <"$FIXTURES/sadf-d.csv" | coreact)" "$(coreact "$FIXTURES/sadf-d.csv")"
    same "$(lines 'hostname,interval,timestamp,CPU,%idle' 'a,1,1/1/2027 4:05,3.0,"2.5E+01"' |
        rows -f cpulist,demand_mean)" "3 0.75"
}

@test "JSON may have its keys in any order" {
    need jq
    local name reverse='walk(if type == "object" then to_entries | reverse | from_entries else . end)'
    for name in mpstat-json.json sadf-j.json perfspect-json.json node01_telem.raw; do
        echo "$name"
        same "$(jq -c "$reverse" "$FIXTURES/$name" | coreact -s samples)" "$(coreact -s samples "$FIXTURES/$name")"
        same "$(jq -S . "$FIXTURES/$name" | coreact)" "$(coreact "$FIXTURES/$name")"
    done
}

@test "PerfSpect before 3.6 has other names and no summary" {
    same "$(sed 's/mpstat telemetry/mpstat/' "$FIXTURES/node01_telem.raw" | rows -f host,samples)" "node01 3"
    sed 's/Utilization Telemetry/Utilization/; s/System Summary/Other/' "$FIXTURES/perfspect-json.json" >old.json
    same "$(rows -f host,samples old.json)" "old.json 3"
    same "$(sed 's/System Summary/Brief &/' "$FIXTURES/perfspect-json.json" | rows -f host)" node01
}

@test "a long PerfSpect .json waits for its host's name in a temporary file" {
    simulate perfspect-json 1 256 140 >long.json
    cmp <(coreact -s time long.json) <(simulate mpstat-T 1 256 140 | coreact -s time)
    TMPDIR=/nonexistent run -1 coreact long.json
}

@test "turbostat: a prefix of times, old names, and no Package column" {
    cat >capture <<'EOF'
1782777600000:  Core  CPU  %Busy  Bzy_MHz
1782777600000:     -    -  50.00     3000
1782777600000:     0    0  90.00     4000
1782777600000:     1    1  10.00     1000
1782777600000:     0    2   0.00     1000
1782777603000:  Core  CPU  %Busy  Bzy_MHz
1782777603000:     -    -  50.00     3000
1782777603000:     0    0  30.00     2000
1782777603000:     1    1  10.00     1000
1782777603000:     0    2   0.00     1000
EOF
    same "$(rows -s cpus -f cpu,socket,mean_pct,busy_mhz capture)" "$(lines '0 0 60 3500' '1 0 10 1000' '2 1 0 -')"
    same "$(rows -s time -f time_s capture)" "$(lines 3 6)"
}

@test "/proc/stat: guest time counts once, and a restart is no sample" {
    lines 'cpu0 100 0 0 100 9 0 0 0 50 0' 'cpu0 150 0 0 151 8 0 0 0 80 0' \
        'cpu0 1 0 0 1 0 0 0 0 0 0' 'cpu0 51 0 0 51 0 0 0 0 0 0' >capture
    same "$(rows -s samples -f busy_pct,user_pct capture)" "$(lines '50 20' '50 50')"
}

@test "/proc/stat: counts that fall" {
    # Time moves from iowait to idle; steal runs backwards after a migration, and then leaps.
    lines 'cpu0 0 0 0 900 90 0 0 1800000000000 0 0' 'cpu0 50 0 0 1000 40 0 0 1800000000000 0 0' \
        'cpu0 145 0 0 1005 40 0 0 1799300000000 0 0' 'cpu0 165 0 0 1085 40 0 0 1900000000000 0 0' >capture
    same "$(rows -s samples -f busy_pct,iowait_pct,steal_pct capture)" "$(lines '50 0 0' '95 0 -' '20 0 -')"
    run -1 --separate-stderr coreact -H - < <(lines 'cpu0 10 0 0 900 0 0 0 0' 'cpu0 13 0 0 897 0 0 0 0')
    same "$output" ''
    has "$stderr" 'idle time of CPU 0 falls'
}

@test "turbostat: sockets without a Package column, in either order of rows" {
    local columns cpus cores expected
    while IFS='|' read -r columns cpus cores expected; do
        { echo "Core CPU Busy% $columns" &&
            paste <(xargs -n 1 <<<"$cores") <(xargs -n 1 <<<"$cpus") | sed 's/$/ 50.00 1 1/'; } >capture
        same "$(rows -f sockets,cores capture)" "$expected"
    done <<'END'
Bzy_MHz|0 1 2 3|0 8 4 12|1 4
Bzy_MHz|0 1 2 3|0x0 0x4 0xa 0x10|1 4
Bzy_MHz|0 1 2 3 4 5|0 8 4 0 8 4|1 3
Bzy_MHz|0 4 1 5 2 6 3 7|0 0 1 1 0 0 1 1|2 4
TSC_MHz IRQ|0 1 2 3|0 1 0 1|1 2
Bzy_MHz|0 1 2 3|0 1 0 1|- -
END
}

@test "turbostat's summary alone says what to record" {
    run -1 coreact - < <(lines 'Avg_MHz Busy% Bzy_MHz TSC_MHz' '1 0.06 1500 1401')
    has "$output" '--Summary'
    same "$({ echo 'Avg_MHz Busy%' && cat "$FIXTURES/mpstat.txt"; } | rows -f samples)" 10
}

@test "/proc/stat: a CPU that counts no ticks is idle, and does not shorten the sample" {
    lines 'cpu0 5 0 0 5' 'cpu1 5 0 0 5' 'cpu0 5 0 0 5' 'cpu1 305 0 0 5' >capture
    same "$(rows -s time -f time_s,demand capture)" "3 1"
    run -1 coreact <(head -n 3 capture)
}

@test "dialects may follow each other on one pipe" {
    cd "$FIXTURES"
    same "$(cat mpstat.txt turbostat.txt sadf-d.csv sadf-j.json perfspect-txt.txt procstat.txt |
        rows -f host,samples)" "$(lines 'node01 19' '- 6')"
}
