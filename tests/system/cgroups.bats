# The default -j keeps within a cgroup's CPU quota. The files are mocks in a mount namespace.
load ../helpers

setup() {
    need strace unshare
    unshare -m true || skip "mounting needs root"
    [ "$(nproc)" -gt 1 ] || skip "there is only one CPU"
    cd "$BATS_TEST_TMPDIR" || return
    "$BUILD/bench/iohist/generate" csv 5000000 3 >long
}

# threads_in 'LINE OF /proc/self/cgroup' FILE=CONTENT...: "one" or "several".
threads_in() {
    local file
    rm -rf groups proc && mkdir -p groups proc/self
    echo "$1" >proc/self/cgroup
    for file in "${@:2}"; do
        mkdir -p "groups/$(dirname "${file%=*}")"
        echo "${file#*=}" >"groups/${file%=*}"
    done
    strace -f -qq -e trace=clone,clone3 -o trace unshare -m sh -c \
        'mount --bind groups /sys/fs/cgroup && mount -n --bind proc /proc && exec iohist long' >bins
    if [ ! -s bins ]; then
        echo none
    elif grep -q CLONE_THREAD trace; then
        echo several
    else
        echo one
    fi
}

@test "cgroups: version 2, the quota of our group or of one above" {
    same "$(threads_in 0::/job/step 'job/step/cpu.max=max 100000')" several
    same "$(threads_in 0::/job/step 'job/step/cpu.max=150000 100000')" several
    same "$(threads_in 0::/job/step 'job/step/cpu.max=100000 100000')" one
    same "$(threads_in 0::/job/step 'job/step/cpu.max=max 100000' 'job/cpu.max=5000 10000')" one
    same "$(threads_in 0::/ 'cpu.max=100000 100000')" one
}

@test "cgroups: version 1" {
    local period=cpu/job/cpu.cfs_period_us=100000
    same "$(threads_in 3:cpu,cpuacct:/job cpu/job/cpu.cfs_quota_us=-1 "$period")" several
    same "$(threads_in 3:cpu,cpuacct:/job cpu/job/cpu.cfs_quota_us=100000 "$period")" one
}
