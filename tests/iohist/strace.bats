load ../helpers
load iohist

# trace OPTION...: runs the workload under the real strace; its own tally goes to `tally`.
trace() {
    need strace
    strace -o /dev/null true || skip "strace may not trace here"
    strace "$@" "$BUILD/tests/iohist/workload" >tally
}

agrees_with_tally() {
    same "$(iohist -qH -s summary -f op,count,total_bytes -p . -p "$(pwd -P)" -x "$(pwd -P)/tally" "$@")" \
        "$(cat tally)"
}

@test "the real strace, with each usual option, gives the program's own tally" {
    local options
    for options in -f '-f -t -y' '-f -tt -T -yy' '-f -ttt -i' '-f -r -x -s 200' '-f -xx -y -s 0' '-f -C -v -a 0'; do
        # shellcheck disable=SC2086  # several options
        trace $options -o trace.txt
        agrees_with_tally trace.txt
        same "$(rows summary errors -p . -p "$(pwd -P)" trace.txt)" "$(lines 1 0)"
    done
}

@test "the real strace on stderr, in raw mode, and with a file for each thread" {
    trace -f -T 2>trace.txt
    agrees_with_tally trace.txt
    same "$(rows events offset -p mesh.dat trace.txt | sed -n '8,10p')" "$(lines 7340032 0 700000)"
    trace -f -e raw=read,write,pread64,writev -o trace.txt
    agrees_with_tally trace.txt
    trace -ff -y -o task
    agrees_with_tally task.*
    same "$(rows summary pid --by pid task.* | sort -u)" "$(grep -lE '^p?(read|write)' task.* | cut -d . -f 2)"
}

@test "a program's output in the middle of the real strace's lines" {
    need strace
    strace -o /dev/null true || skip "strace may not trace here"
    lines 'name,bytes' 'x,5' 'f("a", 2) = 99' 'read(fd, buffer, n);' 42 >text
    printf 'no newline' >>text
    strace -f sh -c 'cat text; cat text; true' 2>&1 | cat >trace.txt
    same "$(rows sizes op,bytes,count trace.txt | grep -v ^read)" "write|$(wc -c <text)|2"
    lines 'f("a", 2) = 99' >text
    strace cat text 2>&1 | cat >trace.txt
    same "$(rows sizes op,bytes,count trace.txt | grep -v ^read)" 'write|15|1'
}

@test "the size is the result, whatever paths and data imitate" {
    cat >trace.txt <<'END'
write(3</data/a, (1) = 5.bin>, "a\", 77) = 77 <0.1>\n", 19) = 19 <0.000012>
write(3</data/a, (1) = 5.bin>, "<unfinished ...>", 16) = 16 <0.000010>
pread64(4</data/caf\303\251 \76>, "x"..., 65536, 2097052) = 100 <0.000007>
readv(5<TCP:[10.0.0.1:22->10.0.0.2:40]>, [{iov_base="x", iov_len=9000}, ...], 9) = 7 <0.000001>
write(1</dev/pts/0<char 136:0>>, "x", 1) = 1 <0.000001>
readlink("/proc/self/exe", "/bin/x", 4096) = 6 <0.000002>
read(6</tmp/gone>(deleted), 0x4bc360, 100) = ? ERESTARTSYS (To be restarted) <0.005007>
read(6</tmp/gone>(deleted), 0x4bc360, 10) = -1 EIO (Input/output error) <0.000006>
END
    same "$(rows events op,bytes,dur_ns,offset,file,error trace.txt)" "$(lines \
        'write|19|12000||/data/a, (1) = 5.bin|' 'write|16|10000||/data/a, (1) = 5.bin|' \
        'read|100|7000|2097052|/data/café >|' 'read|7|1000||TCP:[10.0.0.1:22->10.0.0.2:40]|' \
        'write|1|1000||/dev/pts/0|' 'read||6000||/tmp/gone|EIO')"
}

@test "a resumed call has its first half's file and time, across midnight" {
    cat >trace.txt <<'END'
7 23:59:59.900000 pread64(3</a>,  <unfinished ...>
8 23:59:59.950000 pread64(4</b>,  <unfinished ...>
8 00:00:00.100000 <... pread64 resumed> "x"..., 512, 1024) = 512 <0.150000>
7 00:00:00.200000 <... pread64 resumed>"x"..., 4096, 8192) = 4096 <0.300000>
9 00:00:00.250000 <... read resumed>"x", 1) = 1 <0.100000>
7 00:00:00.300000 read(3</a>,  <unfinished ...>
7 00:00:00.400000 <... read resumed> <unfinished ...>) = ?
8 00:00:00.500000 write(4</b>, "x", 1) = 1 <0.000001>
END
    same "$(rows events pid,file,bytes,offset,start_ns trace.txt)" "$(lines '8|/b|512|1024|86399950000000' \
        '7|/a|4096|8192|86399900000000' '9||1||' '8|/b|1||86400500000000')"
}

@test "every kind of prefix gives the pid and the time" {
    cat >trace.txt <<'END'
[pid    12<my job>] 1700000000.123456789 (+     0.000130) [   0] [00007fd7753cb824] read(3, "", 9) = 0
13<sh> 1700000001 read(3, "", 9) = 0
END
    same "$(rows events pid,start_ns trace.txt)" "$(lines '12|1700000000123456789' '13|1700000001000000000')"
    lines '     0.000100 close(4) = 0' '     0.000020 read(3, "", 9) = 0' >trace.txt
    same "$(rows events pid,start_ns trace.txt)" '|120000'
}

@test "descriptors are followed through open, dup, seek, fork and threads" {
    cat >trace.txt <<'END'
1 openat(AT_FDCWD, "/data", O_RDONLY|O_DIRECTORY) = 5
1 openat(5, "a", O_RDWR) = 3
1 read(3, "x"..., 100) = 100
1 dup(3) = 4
1 read(4, "x"..., 50) = 50
1 clone(child_stack=NULL, flags=SIGCHLD <unfinished ...>
2 lseek(3, 4096, SEEK_SET) = 4096
1 <... clone resumed>, child_tidptr=0x7f) = 2
2 close(4) = 0
1 read(4, "x", 1) = 1
1 clone3({flags=CLONE_VM|CLONE_FILES|CLONE_THREAD}, 88) = 6
6 open("log", O_WRONLY|O_APPEND) = 7
1 write(7, "x", 1) = 1
1 pipe2([8, 9], 0) = 0
1 sendfile(9, 3, NULL, 10) = 10
1 preadv2(3, [{iov_base="x", iov_len=1}], 1, -1, 0) = 1
1 copy_file_range(3, [64] => [66], 7, NULL, 2, 0) = 2
1 close(3) = 0
1 read(3, "x", 1) = 1
END
    same "$(rows events op,file,offset trace.txt)" "$(lines 'read|/data/a|0' 'read|/data/a|100' \
        'read|/data/a|4096' 'write|log|' 'copy|/data/a|4097' 'read|/data/a|4107' 'copy|/data/a|64' 'read||')"
    same "$(totals --path log trace.txt)" "$(lines 'posix|copy|1|2' 'posix|write|1|1')"
}

@test "on stderr, children have their parent's descriptors" {
    same "$(rows events op,bytes,file,pid "$FIXTURES/strace-stderr.txt" | grep -v libc)" "$(lines \
        'write|4||' 'write|4|out.txt|' 'read|4|out.txt|12608' 'read|4|pipe:[]|12609' \
        'write|4|pipe:[]|12608' 'read|0|out.txt|12608' 'read|0|pipe:[]|12609' 'write|2||12609')"
}

@test "output with no newline may come before a child's line" {
    lines '[pid 5] write(1, "f(x", 3 <unfinished ...>' 'f(x[pid 5] <... write resumed>) = 3' >trace.txt
    same "$(totals trace.txt)" 'posix|write|1|3'
}

@test "a log that only resembles a trace is not one, and a header after a trace is not a call" {
    lines '--- Starting run ---' 'sqrt(4) = 2' '+++ done +++' >log
    refused 'not recognised' log
    same "$(cat "$FIXTURES/strace.txt" "$FIXTURES/biosnoop.txt" | totals --layer block)" \
        "$(totals "$FIXTURES/biosnoop.txt")"
}

@test "sockets' calls are ops of their own, and transfers that strace cannot see are an error" {
    lines 'recvfrom(3, "x", 9, 0, NULL, NULL) = 1' 'sendmmsg(3, [{msg_len=40}], 1, 0) = 1' \
        'io_submit(0x7f, 1, [{aio_nbytes=4096}]) = 1' >trace.txt
    same "$(rows summary op,count,unknown trace.txt)" "$(lines 'recv|1|0' 'send|0|1')"
    refused 'io_submit or io_uring' trace.txt
}

@test "a result that may have lost digits is never a size" {
    printf 'read(3, "x"..., 4096) = 4096\nread(3, "x"..., 4096) = 40' >cut.txt
    refused 'cut.txt:2: this read has no whole result' -H -f count,total_bytes cut.txt
    same "$output" $'1\t4096'
    same "$(printf 'read(3, "x"..., 4096) = 4096' | totals)" 'posix|read|1|4096'
    same "$(printf 'read(3, "abc", 4096) = 3' | totals)" 'posix|read|1|3'
}

@test "events come out while the trace is still being written" {
    mkfifo trace out
    iohist -H -s events -f bytes <trace >out &
    exec 7>trace 8<out
    echo '812 09:30:01.000190 read(3, "abc"..., 65536) = 4096 <0.000011>' >&7
    read -r -t 30 -u 8 bytes
    exec 7>&-
    wait $!
    same "$bytes" 4096
}

@test "a pipe whose descriptors are not shown is not the working directory" {
    lines 'pipe2([...], 0) = 0' 'openat(AT_FDCWD, "big", O_RDONLY) = 3' 'read(3, ""..., 9) = 9' >trace
    same "$(rows events file,offset trace)" 'big|0'
}

@test "files that have no name are told apart by descriptor" {
    lines 'pread64(3, "a", 1, 0) = 1' 'pread64(4, "a", 1, 50) = 1' \
        'pread64(3, "a", 1, 1) = 1' 'pread64(4, "a", 1, 51) = 1' >trace
    same "$(rows summary sequential_pct trace)" 100
}

@test "with -a 0, the line after a write is not taken for its output" {
    lines 'close(3) = 0' 'write(1, "abc", 3abc) = 3' 'exit_group(0) = ?' >trace
    same "$(totals trace)" 'posix|write|1|3'
}

@test "with -z, output may precede a line, and a second half may have no name" {
    lines '[pid 7] write(1, "1310720\n", 8 <unfinished ...>' ')        = 8' \
        '[pid 7] read(0,  <unfinished ...>' '"ab", 9)        = 2' 'abcwrite(1, "abc", 3)   = 3' >trace
    same "$(totals trace)" "$(lines 'posix|read|1|2' 'posix|write|2|11')"
    same "$(rows bins count trace)" "$(lines 1 1 1)"
}

@test "another task's output in the middle of a line is no result" {
    lines '[pid 8] write(2, "oops\n", 5 <unfinished ...>' '[pid 9] write(4, "f(3) = 700 ms", 13oops' ' <unfinished ...>' \
        '[pid 8] <... write resumed>)                 = 5' '[pid 9] <... write resumed>)                 = 13' \
        '[pid 8] write(1, "g(1) = 90\n", 10 <unfinished ...>' '[pid 9] read(4, g(1) = 90' ' <unfinished ...>' \
        '[pid 8] <... write resumed>)                 = 10' '[pid 9] <... read resumed>"ab", 9)           = 2' >trace
    same "$(totals trace)" "$(lines 'posix|read|1|2' 'posix|write|3|28')"
    same "$(rows bins total_bytes trace)" "$(lines 2 5 23)"
}

@test "what is only peeked at is received once" {
    lines 'recvfrom(5, "abc", 9, MSG_PEEK, NULL, NULL) = 3' 'recvfrom(0x5, 0x7f00, 0x9, 0x2, 0, 0) = 0x3' \
        'recvmsg(5, {msg_iov=[{iov_base="abc", iov_len=9}], msg_flags=0}, MSG_PEEK|MSG_DONTWAIT) = 3' \
        'recvmsg(5, {msg_iov=[{iov_base="abc", iov_len=9}], msg_iovlen=1, msg_flags=0}, 0x2 /* MSG_PEEK */) = 3' \
        'recvfrom(5, "a, MSG_PEEK", 99, 0, NULL, NULL) = 11' >trace
    same "$(totals trace)" 'posix|recv|1|11'
}

@test "in raw mode the offset is the fourth register" {
    lines 'lseek(3, 7, SEEK_SET) = 7' 'preadv2(0x3, 0x7f00, 0x1, 0x65, 0, 0) = 0xa' 'preadv(0x3, 0x7f00, 0x1, 0x64, 0) = 0xa' \
        'pwritev2(0x3, 0x7f00, 0x1, 0xffffffffffffffff, 0, 0) = 0xa' >trace
    same "$(rows events offset trace)" "$(lines 101 100 7)"
}

@test "a position that the trace may not show is unknown" {
    trace -f -e trace=openat,read,write,close -o trace.txt
    same "$(rows events offset -p mesh.dat trace.txt | sort -u)" ''
    lines 'open("a", O_RDONLY) = 3' 'read(3, "x", 1) = 1' 'fork() = 9' 'read(3, "x", 1) = 1' >trace
    same "$(rows events bytes,offset trace)" "$(lines '1|0' '1|')"
}

@test "times in whole seconds do not make calls overlap" {
    lines '10:00:01 read(3, "x", 1) = 1 <0.100000>' '10:00:01 read(3, "x", 1) = 1 <0.100000>' >trace
    same "$(rows summary total_ns,busy_ns trace)" '200000000|'
    same "$(rows rates time_s,count trace)" '0|2'
    refused 'only to 1 s' -s rates --interval 10ms trace
}

@test "the same process at the same moment counts once, whatever its file is called" {
    cp "$FIXTURES/strace.txt" copy
    same "$(totals "$FIXTURES/strace.txt" copy)" "$(totals copy)"
    cat copy copy >both
    refused 'starts again' both
    lines 'read(3, "x", 1) = 1' | tee a >b
    same "$(totals a b)" 'posix|read|2|2'
}

@test "hosts and ranks in a prefix keep their descriptors apart" {
    lines 'n1: 7 open("/a", O_RDONLY) = 3' 'n2: 7 open("/b", O_RDONLY) = 3' 'n1: 7 read(3, "x", 1) = 1' \
        'n2: 7 read(3, "xy", 2) = 2' >trace
    same "$(rows summary host,file,total_bytes --by host,file trace)" "$(lines 'n2|/b|2' 'n1|/a|1')"
    same "$(rows events host trace)" "$(lines n1 n2)"
}

@test "20,000 children of a process with 1,000 descriptors fit in 64 MB, and each has its own" {
    awk 'BEGIN { for (fd = 3; fd < 1003; fd++) print "1 open(\"/f" fd "\", O_RDONLY) = " fd
        for (pid = 2; pid < 20002; pid++) print "1 fork() = " pid "\n" pid " close(900) = 0"
        print "2 read(900, \"x\", 1) = 1\n2 close_range(3, 500, 0) = 0\n2 read(500, \"x\", 1) = 1"
        print "2 read(501, \"x\", 1) = 1\n1 read(900, \"x\", 1) = 1\n1 read(500, \"x\", 1) = 1"
        print "2 exit_group(0) = ?\n1 fork() = 2\n2 read(900, \"x\", 1) = 1" }' >trace
    is_emulated || grep -q '__[at]san_init' "$BUILD/bin/iohist" || ulimit -v 64000
    same "$(rows events pid,file -j 1 trace)" "$(lines '2|' '2|' '2|/f501' '1|/f900' '1|/f500' '2|/f900')"
}
